import asyncio
import importlib
import os
import signal
import time

import pytest

from citeaudit.core.errors import UserError
from citeaudit.ingest.web.isolation import call


def test_a_hang_a_crash_and_an_error_each_cost_only_their_own_page():
    async def run():
        hung = await call(os.getpid, seconds=5)
        assert await call(time.sleep, 600, seconds=0.2) is None
        with pytest.raises(ProcessLookupError):
            os.kill(hung, 0)
        assert await call(os._exit, 1, seconds=5) is None
        assert await call(int, "x", seconds=5) is None
        assert await call(int, "7", seconds=5) == 7

    asyncio.run(run())


def test_neither_the_studys_scripts_nor_ctrl_c_nor_a_missing_library_is_blamed_on_a_page(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)

    async def run():
        worker = await call(os.getpid, seconds=5)
        os.kill(worker, signal.SIGINT)
        assert await call(os.getpid, seconds=5) == worker
        with pytest.raises(UserError, match="library that reads pages is missing"):
            await call(importlib.import_module, "no_such_parser", seconds=5)

    asyncio.run(run())
