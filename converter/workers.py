"""Runs a pure function once for each distinct input, on several cores when there is enough to do."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result")

Progress = Callable[[str, int, int], None]
"""Told the name of a step, how many of its items are done, and how many there are."""

# Below this, starting processes costs more than it saves.
POOL_THRESHOLD = 400
# Larger batches cost less to send, but leave cores idle while the last one is worked on.
BATCH = 64
MOST_DEFAULT_JOBS = 8

_prepared: list[Callable[[], Callable[..., Any]]] = []
"""In a worker of `start_shared`: what gives its function."""


class Workers:
    """`jobs` processes, started when first needed; 0 means one for each core."""

    def __init__(self, jobs: int = 1, progress: Progress | None = None) -> None:
        self._jobs = jobs or min(os.cpu_count() or 1, MOST_DEFAULT_JOBS)
        self._progress = progress
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Ends the processes. New ones are started if there is more to do."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def would_share(self, items: int) -> bool:
        """Whether work on so many items is worth starting processes for."""
        return self._jobs > 1 and items >= POOL_THRESHOLD

    def each(self, step: str, function: Callable[[Item], Result], items: Iterable[Item]) -> dict[Item, Result]:
        """Gives `function` of each distinct item, in the items' order. Function, items and results must pickle."""
        return dict(self.start(step, function, items))

    def start(
        self, step: str, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result]]:
        """Starts the work of `each` and returns at once. The iterator waits for each item's result in turn."""
        distinct = list(dict.fromkeys(items))
        is_enough = len(distinct) > BATCH if self._pool else self.would_share(len(distinct))
        pool = self._started() if is_enough else None
        return self._submit(step, pool, partial(_each, function), distinct)

    def start_shared(
        self, step: str, prepare: Callable[[], Callable[[list[Item]], list[Result]]], items: list[Item]
    ) -> Iterator[tuple[Item, Result]]:
        """Does as `start`, for work that needs a large model. `prepare` makes the function that works on a batch.

        New workers are started, and each calls it once. Where processes fork, they get the model without copying it.
        """
        self.stop()
        if not self.would_share(len(items)):
            return self._submit(step, None, prepare(), items)
        return self._submit(step, self._started(prepare), _call_prepared, items)

    def _submit(
        self, step: str, pool: Executor | None, function: Callable[[list[Item]], list[Result]], items: list[Item]
    ) -> Iterator[tuple[Item, Result]]:
        batches: deque[tuple[list[Item], Callable[[], list[Result]]]] = deque()
        for first in range(0, len(items), BATCH):
            batch = items[first : first + BATCH]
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

    def _started(self, prepare: Callable[[], Callable[..., Any]] | None = None) -> Executor:
        if not self._pool:
            from concurrent.futures import ProcessPoolExecutor

            self._pool = ProcessPoolExecutor(self._jobs, initializer=_start_worker, initargs=(prepare,))
        return self._pool


def _each(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))


def tune_interpreter() -> None:
    """Tunes Python for our work. It is only for processes of our own, and the API does not call it."""
    # Parsing makes millions of objects and few cycles; at the default rate, looking for those doubles its time.
    gc.set_threshold(2_000_000, 20, 100)
    # The pool's threads need a dozen turns to hand out one batch. At 5 ms for each, a busy parent starves the workers.
    sys.setswitchinterval(0.0005)


def _call_prepared(batch: list[Any]) -> Any:
    return _prepared[0]()(batch)


def _start_worker(prepare: Callable[[], Callable[..., Any]] | None) -> None:
    if prepare:
        # Not called yet, so that an error in it reaches the parent with the first batch.
        _prepared.append(cache(prepare))
    become_worker()


def become_worker() -> None:
    """Sets up a process that works for another."""
    # Ctrl-C reaches every process; only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # The parent does all that cannot be shared out, so it must not have to wait for a core.
    if sys.platform != "win32":
        os.nice(10)
    tune_interpreter()
    # A search for garbage among what a forked process has inherited would copy all of that memory.
    gc.freeze()


def _exit_with_parent() -> None:
    """Ends this worker if the parent is killed, which leaves it no chance to stop the pool."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
