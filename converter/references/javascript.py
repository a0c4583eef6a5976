"""A JavaScript module as a reference, served by one Node process for as long as the reference is in use."""

import json
import subprocess
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from converter import limits
from converter.model import CompendiumError
from converter.references.reference import Failure, Function, Outcome, Point, Reference, declared_ranges, snake_case

_RUNNER = Path(__file__).with_name("runner.mjs")
_MARK = "compendium-reply:"


def load_javascript(path: Path, name: str) -> Reference:
    node = _Node(path, name)
    module = node.ask(None)
    functions = tuple(
        Function(snake_case(identifier), tuple(map(snake_case, parameters)), partial(_compute, node, identifier))
        for identifier, parameters in module["functions"].items()
    )
    superseded = module["superseded"]
    return Reference(name, functions, declared_ranges(name, module["ranges"]), str(superseded) if superseded else None)


class _Node:
    def __init__(self, path: Path, name: str) -> None:
        self._name = name
        self._seconds_left: float = limits.REFERENCE_SECONDS
        try:
            self._process = subprocess.Popen(
                ["node", _RUNNER, path.resolve(), _MARK],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise CompendiumError(
                f"{name}: a JavaScript reference needs Node.js, and `node` could not be started ({error.strerror}). "
                "Install it from https://nodejs.org, or write the reference in Python."
            ) from error
        weakref.finalize(self, _stop, self._process)

    def ask(self, request: object) -> Any:
        """The reply to `request` or, for None, the module's description. All requests share one time limit."""
        started = time.monotonic()
        watchdog = threading.Timer(self._seconds_left, self._process.kill)
        watchdog.start()
        try:
            reply = self._exchange(request)
        finally:
            watchdog.cancel()
            self._seconds_left -= time.monotonic() - started
        if reply is None and self._seconds_left <= 0:
            raise CompendiumError(f"{self._name}: the reference passed its time limit of {limits.REFERENCE_SECONDS} s")
        if reply is None:
            raise CompendiumError(f"{self._name}: Node ended before the reference had answered")
        if "error" in reply:
            raise CompendiumError(f"{self._name}: the reference could not be run: {reply['error']}")
        return reply

    def _exchange(self, request: object) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        if request is not None:
            with suppress(OSError):  # Node has ended; its last words, if any, are read below
                requests.write(json.dumps(request, default=float).encode() + b"\n")
                requests.flush()
        return next((json.loads(line[len(_MARK) :]) for line in replies if line.startswith(_MARK.encode())), None)


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _compute(node: _Node, identifier: str, points: Sequence[Point]) -> list[Outcome]:
    return [_outcome(value) for value in node.ask({"name": identifier, "points": points})["outcomes"]]


def _outcome(value: str | int | float) -> Outcome:
    if isinstance(value, str):
        return Failure(value)
    # Past 2**53 a JavaScript number is written as an integer but is no longer exact.
    return Fraction(value) if isinstance(value, int) and abs(value) < 2**53 else float(value)
