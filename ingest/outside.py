"""Where requests go and what time it is: the real world, or the example's recording of one."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import httpx

from citeaudit.core.ids import utc_now


@dataclass(frozen=True)
class Outside:
    replay: httpx.AsyncBaseTransport | None = None
    now: Callable[[], datetime] = utc_now
