"""A process that runs parsers, and that can be killed when one hangs. Run as a module, this file is that process."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from citeaudit.core.errors import UserError

_PIPE_BYTES = 4_000_000


def _framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(8) + data


class IsolatedProcess:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        """A failure to start is ours, and must never be taken for a page that cannot be read."""
        if self._process:
            return
        # In its own session Ctrl-C does not reach it; it ends when its input does.
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            limit=_PIPE_BYTES,
            start_new_session=True,
        )
        try:
            await self._receive()
        except asyncio.IncompleteReadError:
            raise UserError(
                f"The page reader did not start. Run `{sys.executable} -m {__name__}` to see why."
            ) from None

    async def call(self, function: Callable[..., Any], arguments: tuple[object, ...], seconds: float) -> Any:
        """None if the function fails, crashes or takes too long."""
        await self.start()
        assert self._process and self._process.stdin
        try:
            async with asyncio.timeout(seconds):
                self._process.stdin.write(_framed((function, arguments)))
                result = await self._receive()
        except (TimeoutError, asyncio.IncompleteReadError):
            await self.stop()
            return None
        if isinstance(result, UserError):
            raise result
        return result

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    async def _receive(self) -> Any:
        assert self._process and self._process.stdout
        size = int.from_bytes(await self._process.stdout.readexactly(8))
        return pickle.loads(await self._process.stdout.readexactly(size))


def _serve() -> None:
    import citeaudit.ingest.web.content  # noqa: F401 (so that a broken installation fails here, and not on a page)

    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    result = None
    while True:
        replies.write(_framed(result))
        replies.flush()
        if not (size := int.from_bytes(requests.read(8))):
            return
        function, arguments = pickle.loads(requests.read(size))
        try:
            result = function(*arguments)
        except ImportError:
            result = UserError("A library that reads pages is missing. Install citeaudit again.")
        except Exception:
            result = None


if __name__ == "__main__":
    _serve()
