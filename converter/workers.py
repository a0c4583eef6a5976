"""Runs a pure function once for each distinct input, on several cores when there is enough to do."""

import gc
import os
import signal
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor
from typing import Self, TypeVar

Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Told the name of a step, how many of its items are done, and how many there are."""

# Below this, starting processes costs more than it saves.
POOL_THRESHOLD = 400
CHUNKS_PER_WORKER = 16
MOST_DEFAULT_JOBS = 8


class Workers:
    """`jobs` processes, started when first needed; 0 means one for each core."""

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._jobs = jobs or min(os.cpu_count() or 1, MOST_DEFAULT_JOBS)
        self._progress = progress
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def each(self, step: str, function: Callable[[Item], Result], items: Iterable[Item]) -> dict[Item, Result]:
        """`function` of each distinct item, in the items' order. Function, items and results must pickle."""
        distinct = list(dict.fromkeys(items))
        results = {}
        for item, result in zip(distinct, self._map(function, distinct), strict=True):
            results[item] = result
            if self._progress:
                self._progress(step, len(results), len(distinct))
        return results

    def _map(self, function: Callable[[Item], Result], items: list[Item]) -> Iterable[Result]:
        if self._jobs == 1 or len(items) < POOL_THRESHOLD:
            return map(function, items)
        if not self._pool:
            from concurrent.futures import ProcessPoolExecutor

            self._pool = ProcessPoolExecutor(self._jobs, initializer=_start_worker)
        return self._pool.map(function, items, chunksize=len(items) // (self._jobs * CHUNKS_PER_WORKER) + 1)


def collect_garbage_rarely() -> None:
    """Parsing makes millions of objects and few cycles; at the default rate, looking for those doubles its time."""
    gc.set_threshold(200_000, 20, 100)


def _start_worker() -> None:
    # Ctrl-C reaches every process; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()
