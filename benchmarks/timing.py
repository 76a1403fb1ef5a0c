"""Running a command, and what it and its children took."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
PEERS, PAPER = (HERE.parent / f".venv-{name}/bin/python" for name in ("peers", "paper"))
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_POLL_SECONDS = 0.02


class Run(NamedTuple):
    last_line: str
    wall: float
    megabytes: float  # at the peak, of all its processes together, if they were watched


def run(*command: object, env: dict[str, str] | None = None, watches: bool = False) -> Run:
    """Watching memory takes time of its own. Exit code 1 only says that some report was refused."""
    peak, started = 0, time.perf_counter()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        words = list(map(str, command))
        process = subprocess.Popen(words, stdout=out, stderr=errors, env=os.environ | (env or {}))
        while watches and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in family(process.pid)))
            time.sleep(_POLL_SECONDS)
        code = process.wait()
        wall = time.perf_counter() - started
        out.seek(0)
        errors.seek(0)
        if "Traceback" in (messages := errors.read()) or code not in (0, 1):
            raise SystemExit(f"{words[:4]} failed:\n{messages[-3000:]}")
        return Run(["", *out][-1], wall, peak / 1e6)


def trial(*arguments: object, python: object = sys.executable) -> Any:
    """A step of trials.py, or of peers.py in the peers' environment."""
    script = HERE / ("peers.py" if python == PEERS else "trials.py")
    return json.loads(run(python, script, *arguments, env=ONE_THREAD).last_line)


def family(process: int | None = None) -> list[psutil.Process]:
    own = psutil.Process(process)
    return [own, *own.children(recursive=True)]
