"""The process in which a user's `.py` or `.mjs` reference runs, for as long as the reference is in use."""

import json
import subprocess
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from converter import limits
from converter.model import CompendiumError

_MARK = "compendium-reply:"


class ReferenceProcess:
    """Starts a runner and exchanges messages with it. The runner ends by itself when its standard input closes."""

    def __init__(self, name: str, command: Sequence[str], shows_output: bool) -> None:
        self._name = name
        self._seconds_left: float = limits.REFERENCE_SECONDS
        self._process = subprocess.Popen(
            [*command, _MARK],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if shows_output else subprocess.DEVNULL,
        )
        weakref.finalize(self, _stop, self._process)

    def ask(self, request: dict[str, Any] | None) -> dict[str, Any]:
        """Gives the reply to a request, or for None the module's description. All requests share one time limit."""
        started = time.monotonic()
        watchdog = threading.Timer(self._seconds_left, self._process.kill)
        watchdog.start()
        try:
            reply = self._exchange(request)
        finally:
            watchdog.cancel()
            self._seconds_left -= time.monotonic() - started
        if reply is not None:
            return reply
        doing = f"in {request['name']}" if request else "while loading"
        if self._seconds_left <= 0:
            raise CompendiumError(
                f"{self._name}: the reference passed its time limit of {limits.REFERENCE_SECONDS} s {doing}"
            )
        raise CompendiumError(f"{self._name}: the reference ended its process {doing}")

    def _exchange(self, request: dict[str, Any] | None) -> dict[str, Any] | None:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        if request is not None:
            with suppress(OSError):  # The process has ended. Its last reply, if there is one, is read below.
                requests.write(json.dumps(request).encode() + b"\n")
                requests.flush()
        for line in replies:
            if line.startswith(_MARK.encode()):
                return dict(json.loads(line[len(_MARK) :]))
        return None


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
