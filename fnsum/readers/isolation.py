"""Native parsers run in a child process, so that a crash or a hang costs only that file.

The child is kept for the next file. It reads one at a time, which PDFium needs in any case.
"""

import atexit
import faulthandler
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from fnsum.document import Document
from fnsum.errors import FnsumError, ReportError, Status
from fnsum.settings import Limits

_SERVE = "from fnsum.readers.isolation import serve; serve()"


class _Child:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: tuple[str, bytes, Limits]) -> Document | Exception:
        if self.process is None or self.process.poll() is not None:
            # The path is passed on because Spark may have added fnsum to it at run time.
            search = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": search},
            )
        assert self.process.stdin
        assert self.process.stdout
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except BaseException:  # its answer, if it came, would be taken for the next file's
            self.stop()
            raise

    def stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()
            self.process = None


_children: dict[int, _Child] = {}  # by process, since a fork must not share its parent's


def read_apart(reader: str, data: bytes, limits: Limits) -> Document:
    """`reader` names a module with a function `read(data, limits)`."""
    child = _children.setdefault(os.getpid(), _Child())
    with child.lock:
        started = time.monotonic()
        try:
            answer = child.ask((reader, data, limits))
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            if time.monotonic() - started >= limits.seconds:
                raise ReportError(
                    Status.TIMEOUT,
                    f"Reading took over {limits.seconds:g} seconds. "
                    "Raise seconds under [limits] in a --config file, or save the report afresh.",
                ) from error
            raise ReportError(
                Status.ERROR, "The parser crashed on this file. Fetch it again, or save it afresh."
            ) from error
    if isinstance(answer, Exception):
        raise answer
    return answer


@atexit.register
def _stop_child() -> None:
    if child := _children.get(os.getpid()):
        child.stop()


def serve() -> None:
    """The child keeps its own deadline, so a hung one ends even if its parent was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for an answer
    with open(os.devnull, "w") as nowhere, suppress(EOFError, BrokenPipeError):
        while True:
            reader, data, limits = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(limits.seconds, file=nowhere, exit=True)
            answer = _read(reader, data, limits)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, answers)
            answers.flush()
            del data, answer


def _read(reader: str, data: bytes, limits: Limits) -> Document | Exception:
    try:
        return importlib.import_module(reader).read(data, limits)
    except ReportError as error:
        return error
    except ModuleNotFoundError as error:
        return FnsumError(f"{error.name} is not installed. Install fnsum with its dependencies.")
    except Exception as error:  # a library's own exceptions need not survive pickling
        return RuntimeError(f"{type(error).__name__}: {error}")
