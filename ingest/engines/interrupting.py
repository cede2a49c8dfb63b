"""Ctrl-C while calls are being paid for."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_first_ctrl_c(wind_down: Callable[[], None]) -> Iterator[None]:
    """Inside a running loop. A second Ctrl-C does what it did before, which is to cancel everything."""
    loop, usual = asyncio.get_running_loop(), signal.getsignal(signal.SIGINT)

    def handle(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        loop.call_soon_threadsafe(wind_down)

    # A job in a script's background is told to ignore Ctrl-C.
    if usual is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
