"""One try at one URL."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any

from citeaudit.core.ids import utc_now


@dataclass
class Attempt:
    url: str
    fetched_at: datetime = field(default_factory=utc_now)
    seconds: float | None = None
    http_status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    redirects: list[dict[str, Any]] = field(default_factory=list)
    final_url: str | None = None
    retry_after_seconds: float | None = None
    error_kind: str | None = None
    error: str | None = None
    # Decoded, and on disk when large, so that many downloads at once do not fill the memory.
    body: IO[bytes] | None = None
    # The compressed stream stopped before its end, so the body is only the start of the page.
    is_cut_short: bool = False
    # Whether any server took a connection: evidence that our own network is up.
    has_connected: bool = False
    # Whether the last hop went through a proxy, whose failures are not the site's.
    is_proxied: bool = False


class FetchError(Exception):
    """A failure that we raise ourselves, with its `error_kind`."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind
