"""Timing a command, and printing a row."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

from tests.harness.lab import Lab


@dataclass(frozen=True)
class Timing:
    started: float
    ended: float
    peak_mb: float
    cpu_seconds: float

    @property
    def seconds(self) -> float:
        return self.ended - self.started


def timed(lab: Lab, *command: object) -> Timing:
    """The peak is of the command's largest process."""
    with tempfile.TemporaryFile() as output:
        started = time.time()
        process = subprocess.Popen(map(str, command), cwd=lab.root, env=lab.environment, stdout=output, stderr=output)  # type: ignore[call-overload]
        _, status, usage = os.wait4(process.pid, 0)
        ended, process.returncode = time.time(), os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read().decode()[-3000:]}")
    peak_mb = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Timing(started, ended, peak_mb, usage.ru_utime + usage.ru_stime)


def row(work: str, detail: str, figure: float, most: float, unit: str = "x") -> None:
    print(
        f"{'met' if figure <= most else 'MISSED':<7}{work}: {figure:,.2f}{unit} (at most {most:,g}{unit}); {detail}",
        flush=True,
    )
