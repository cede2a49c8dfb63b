"""A compressed body that stops early is kept, and marked."""

import asyncio
import gzip
import zlib

import pytest

from citeaudit.core.settings import Fetch
from citeaudit.ingest.web import guard
from citeaudit.ingest.web.download import Downloader
from tests.harness.servers import Response, serving

PAGE = " ".join(map(str, range(400_000))).encode()
PACKERS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
]


def download(body, encoding):
    with serving(lambda seen: Response(body, headers={"Content-Encoding": encoding})) as site:
        attempt = asyncio.run(Downloader(guard.GuardedTransport(allow_private=True), "bot", Fetch(), 9).get(site.url))
    with attempt.body as file:
        file.seek(0)
        return file.read(), attempt.is_cut_short


@pytest.mark.parametrize(("encoding", "pack"), PACKERS)
def test_a_stream_that_ends_early_keeps_what_arrived(encoding, pack):
    packed = pack(PAGE)
    assert download(packed, encoding) == (PAGE, False)
    start, is_cut_short = download(packed[: len(packed) // 2], encoding)
    assert (is_cut_short, PAGE.startswith(start), len(start) > len(PAGE) / 3) == (True, True, True)


def test_padding_and_an_empty_body_are_not_cuts_but_half_a_second_stream_is():
    packed = gzip.compress(b"Whole.")
    assert download(packed + b"\r\n", "gzip") == (b"Whole.", False)
    assert download(b"", "gzip") == (b"", False)
    assert download(packed + packed[:14], "gzip")[1]
