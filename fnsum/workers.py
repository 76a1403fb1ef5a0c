"""Running one function over many reports. Spark supplies the same interface for a cluster.

What a single report does not need is imported where it is used, to keep that case quick to start.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, Protocol, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item", bound=os.PathLike[str])
Result = TypeVar("Result")

_WORTH_A_POOL = 8


def one_thread() -> AbstractContextManager[Any]:
    """Hold BLAS to one thread: reports run one to a core, and sums then round alike everywhere."""
    return _thread_pools().limit(limits=1)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


class Workers(Protocol):
    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], label: str
    ) -> Iterator[Result]:
        """The function's result for each report, in the order given."""


class LocalWorkers:
    """This machine's cores, with a progress bar on a terminal."""

    def __init__(self, processes: int | None = None) -> None:
        self.processes = processes or _usable_cores()

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], label: str
    ) -> Iterator[Result]:
        if len(items) <= 1:
            yield from map(function, items)
        elif self.processes == 1 or len(items) < _WORTH_A_POOL:
            yield from _with_progress(map(function, items), len(items), label)
        else:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            # Forking a process that has loaded TensorFlow or onnxruntime can deadlock.
            pool = ProcessPoolExecutor(
                min(self.processes, len(items)),
                multiprocessing.get_context("spawn"),
                initializer=_start_worker,
                initargs=(function,),
            )
            try:
                yield from _with_progress(pool.map(_call, items), len(items), label)
            finally:
                pool.shutdown(cancel_futures=True)


def _with_progress(results: Iterator[Result], total: int, label: str) -> Iterator[Result]:
    from tqdm import tqdm

    yield from tqdm(results, label, total, leave=False, unit="report", disable=None)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_function: Callable[[Any], Any]


def _start_worker(function: Callable[[Any], Any]) -> None:
    """The function may carry a model, so it is sent once rather than with every item."""
    global _function
    _function = function
    os.environ["OMP_NUM_THREADS"] = "1"
    one_thread()


def _call(item: Any) -> Any:
    return _function(item)
