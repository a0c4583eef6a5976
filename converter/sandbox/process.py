"""The Deno process: how it is confined, and how it is spoken to."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from converter.model import CompendiumError
from converter.programs import installed_program
from converter.sandbox.answers import Data

SECONDS = 30
"""The longest time for one request."""
MEMORY_MIB = 1024
"""The largest size of JavaScript's heap."""
ALL_MEMORY_MIB = 4096
ANSWER_BYTES = 256 << 20

MAIN = Path(__file__).parent / "js" / "main.js"

# Deno allows nothing that is not listed. These stop it from fetching code, and from obeying files that it finds.
_CLOSED = ("--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--deny-import", "--no-code-cache")


class ProcessError(Exception):
    """The process has ended, or had to be stopped. The message gives the cause."""


def find_deno() -> str:
    if program := installed_program("deno"):
        return program
    raise CompendiumError(
        '--run-system needs the extra "system". In the tool\'s checkout, run: pip install ".[system]"'
    )


class Process:
    """One Deno process, which can read the folder `code` and nothing else. Deno keeps its own files in `scratch`."""

    def __init__(self, deno: str, code: Path, import_map: Path, scratch: Path, reply: Callable[[Data], Any]) -> None:
        """Starts the process. `reply` answers the questions that it asks while it works on a request."""
        self._reply = reply
        self._log = scratch / "stderr.txt"
        self._timed_out = False
        # The path is relative because Deno would split a path with a comma in it.
        options = ("--allow-read=.", f"--import-map={import_map}", f"--v8-flags=--max-old-space-size={MEMORY_MIB}")
        environment = {"DENO_DIR": str(scratch / "deno"), "DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1"}
        environment |= {"NO_COLOR": "1", "TZ": "UTC", "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        # Deno asks no permission for the stores of web APIs, and keeps some of them in the temporary folder.
        environment |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))
        with self._log.open("wb") as log:
            self._child = subprocess.Popen(
                [deno, "run", "--quiet", *_CLOSED, *options, str(MAIN)],
                cwd=code,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        _limit_buffers(self._child.pid)
        self._input, self._output = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)

    def request(self, name: str, details: Data) -> Any:
        """Sends a request, and waits for its answer."""
        timer = threading.Timer(SECONDS, self._time_out)
        timer.start()
        try:
            message = self._exchange({"request": name, **details})
            while "ask" in message:
                message = self._exchange(self._reply(message))
            if "error" in message:
                raise ProcessError(message["error"])
            return message["answer"]
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise ProcessError(self._cause_of_end()) from error
        finally:
            timer.cancel()
            timer.join()

    def stop(self) -> None:
        self._child.kill()
        self._child.wait()
        self._output.close()
        with suppress(OSError):  # A broken pipe, which Windows reports as an invalid argument.
            self._input.close()

    def _exchange(self, message: object) -> Any:
        self._input.write(_encode(message) + b"\n")
        self._input.flush()
        return json.loads(self._output.readline(ANSWER_BYTES))

    def _time_out(self) -> None:
        self._timed_out = True
        self._child.kill()

    def _cause_of_end(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout=1)
        status = self._child.poll()
        self.stop()
        with self._log.open(encoding="utf-8", errors="replace") as log:
            complaint = log.read(4096).strip()
        if self._timed_out:
            return f"it did not finish in {SECONDS} seconds"
        if "out of memory" in complaint.lower():
            return f"it used more than {MEMORY_MIB} MiB of memory"
        if status is None:
            return "it wrote something that could not be read as an answer"
        return complaint.splitlines()[0].removeprefix("error: ") if complaint else f"it exited with status {status}"


def _limit_buffers(pid: int) -> None:
    """Limits the memory outside JavaScript's heap too. Only Linux has such a limit for one process."""
    if sys.platform == "linux":
        import resource

        # This fails if the process has ended already, or if a lower limit is in force.
        with suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_DATA, (ALL_MEMORY_MIB << 20, ALL_MEMORY_MIB << 20))


def _encode(message: object) -> bytes:
    """Writes JSON. YAML sources can hold dates and infinite numbers, which become text and null."""
    try:
        return json.dumps(message, allow_nan=False, default=str).encode()
    except ValueError:
        return _encode(json.loads(json.dumps(message, default=str), parse_constant=lambda _: None))
