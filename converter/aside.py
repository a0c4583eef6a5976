"""Runs one long task beside the main process."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from multiprocessing.connection import Connection
from typing import Generic, Self, TypeVar

from converter.workers import Workers, become_worker

Result = TypeVar("Result")


class Aside(Generic[Result]):
    """A task that needs all that this process knows. It must change nothing, and its result must pickle.

    A copy of the process is only cheap where processes fork. Elsewhere, the task is done in this one.
    """

    def __init__(self, task: Callable[[], Result]) -> None:
        self._task = task
        self._results: list[Result] = []
        self._receiver: Connection | None = None
        self._process: multiprocessing.Process | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def hand_over(self, workers: Workers, items: int) -> None:
        """Starts the task in a copy of this process, if that pays for work on so many items."""
        if workers.would_share(items) and multiprocessing.get_start_method() == "fork":
            workers.stop()  # Forking is not safe beside the pool's threads.
            self._receiver, sender = multiprocessing.Pipe(duplex=False)
            self._process = multiprocessing.Process(target=_work, args=(self._task, sender))
            with sender:
                self._process.start()

    def do_unless_handed_over(self) -> None:
        """Does the task now, unless a copy has it or it is done."""
        if not self._receiver and not self._results:
            self._results.append(self._task())

    def result(self) -> Result:
        """Waits for the result. If the task raised an error, so does this."""
        if not self._receiver:
            self.do_unless_handed_over()
            return self._results[0]
        try:
            with self._receiver:
                outcome: Result | Exception = self._receiver.recv()
        except EOFError:
            raise BrokenExecutor("a worker process ended before its work was done") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _work(task: Callable[[], object], sender: Connection) -> None:
    become_worker()
    try:
        sender.send(task())
    except Exception as error:
        sender.send(error)
