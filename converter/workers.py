"""Runs a pure function once for each distinct input, on several cores when there is enough to do."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain, islice
from typing import Self, TypeVar

Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Told the name of a step, how many of its items are done, and how many there are."""

# Below this, starting processes costs more than it saves.
POOL_THRESHOLD = 400
# Larger batches cost less to send, but leave cores idle while the last one is worked on.
BATCH = 64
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
        """Gives `function` of each distinct item, in the items' order. Function, items and results must pickle."""
        return dict(self.start(step, function, items))

    def start(
        self, step: str, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result]]:
        """Starts the work of `each` and returns at once. The iterator waits for each item's result in turn."""
        return self.start_batches(step, partial(_each, function), items)

    def start_batches(
        self, step: str, function: Callable[[list[Item]], list[Result]], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result]]:
        """Does as `start`, with a function that takes many items at once. Each batch goes out when it is full."""
        distinct = _distinct(items)
        first = list(islice(distinct, POOL_THRESHOLD))
        is_enough = len(first) > BATCH if self._pool else len(first) == POOL_THRESHOLD
        pool = self._started() if self._jobs > 1 and is_enough else None
        batches: deque[tuple[list[Item], Callable[[], list[Result]]]] = deque()
        remaining = chain(first, distinct)
        while batch := list(islice(remaining, BATCH)):
            batches.append((batch, pool.submit(function, batch).result if pool else partial(function, batch)))
        return self._results(step, batches)

    def _results(
        self, step: str, batches: deque[tuple[list[Item], Callable[[], list[Result]]]]
    ) -> Iterator[tuple[Item, Result]]:
        total = sum(len(batch) for batch, _ in batches)
        done = 0
        while batches:
            batch, wait_for_results = batches.popleft()
            yield from zip(batch, wait_for_results(), strict=True)
            done += len(batch)
            if self._progress:
                self._progress(step, done, total)

    def _started(self) -> Executor:
        if not self._pool:
            from concurrent.futures import ProcessPoolExecutor

            self._pool = ProcessPoolExecutor(self._jobs, initializer=_start_worker)
        return self._pool


def _each(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))


def _distinct(items: Iterable[Item]) -> Iterator[Item]:
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item


def tune_interpreter() -> None:
    """For a process of our own. The API leaves its caller's as it is."""
    # Parsing makes millions of objects and few cycles; at the default rate, looking for those doubles its time.
    gc.set_threshold(2_000_000, 20, 100)
    # The pool's threads need a dozen turns to hand out one batch. At 5 ms for each, a busy parent starves the workers.
    sys.setswitchinterval(0.0005)


def _start_worker() -> None:
    # Ctrl-C reaches every process; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The parent does all that cannot be shared out, so it must not have to wait for a core.
    if sys.platform != "win32":
        os.nice(10)
    tune_interpreter()
