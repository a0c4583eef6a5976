"""Starts a system's code in the sandbox, and turns whatever goes wrong in it into faults."""

import os
import re
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from converter.model import Fault, File, Package, Severity, dig
from converter.read.files import UnreadableError, read_text
from converter.sandbox.answers import Data, Unknown
from converter.sandbox.layout import Layout, MissingEntryError
from converter.sandbox.library import Library
from converter.sandbox.process import Process, ProcessError, find_deno
from converter.sandbox.staging import Stage

OLDEST_FOUNDRY, USUAL_FOUNDRY = 10, 13
LONGEST_CAUSE = 300

_ESSENTIAL_STAGES = ("modules", "init")
"""If one of these fails, the system has registered only a part of itself, and its answers would mislead."""


class Session:
    """One process, from the start of the system until `close`, or until the code stops it."""

    def __init__(self, package: Package, packages: Sequence[Package], entry: str | None, language: str | None) -> None:
        deno = find_deno()
        self._package, self.layout, self._library = package, Layout(package), Library(packages)
        self._faults: dict[object, Fault] = {}
        self._process: Process | None = None
        self._entry_file = package.manifest_file or File(package.id)
        self._resources = ExitStack()
        weakref.finalize(self, self._resources.close)
        scratch = Path(self._resources.enter_context(tempfile.TemporaryDirectory(prefix="compendium-"))).resolve()
        self._stage = Stage(self.layout, self._aliases(), scratch / "code")
        try:
            self._start(deno, scratch, entry, language or "en")
        except MissingEntryError as error:
            self._report(f"the system did not start: {error}", "error", self._entry_file)
        except UnreadableError as error:
            self._report(f"the system did not start: {error}", "error", error.file or self._entry_file, error.position)

    @property
    def faults(self) -> list[Fault]:
        return list(self._faults.values())

    def close(self) -> None:
        self._process = None
        self._resources.close()

    def request(self, name: str, details: Data) -> Any:
        """Gives the answer to a request, or `Unknown` if the system is not running."""
        if self._process:
            try:
                return self._process.request(name, details)
            except ProcessError as error:
                self._report(f"the system's code was stopped: {self._tidied(str(error))}", "error", self._entry_file)
                self.close()
        return Unknown("the system is not running")

    def results(self, answer: Any, count: int, report: bool = True) -> list[Any]:
        """Gives the result of each outcome in an answer."""
        if isinstance(answer, Unknown):
            return [answer] * count
        return [self.result(outcome, report) for outcome in answer]

    def result(self, outcome: Data, report: bool = True) -> Any:
        """Gives an outcome's value, or `Unknown` if it is in doubt. With `report`, an error becomes a fault."""
        doubt = outcome.get("doubt")
        if not doubt:
            return outcome.get("value")
        if report and "stack" in doubt:
            self._report_error(doubt, "a part of the system's code failed", "note")
        return Unknown(self._tidied(doubt["reason"]))

    def _aliases(self) -> dict[str, str]:
        try:
            return self.layout.aliases()
        except UnreadableError as error:
            self._report(f"import aliases could not be read: {error}", "note", error.file or self._entry_file)
            return {}

    def _start(self, deno: str, scratch: Path, entry: str | None, language: str) -> None:
        files, stage = self.layout.files, self._stage
        modules, scripts = self.layout.modules(entry), self.layout.scripts()
        if modules or scripts:
            self._entry_file = files[(modules or scripts)[-1]]
        for module in modules:
            stage.add(module)
        details = {
            "system": self._described(),
            "language": language if language in self._package.languages else "en",
            "labels": self._package.languages.get(language, {}),
            "fallback": self._package.languages.get("en", {}),
            "scripts": [{"url": stage.url_of(path), "text": read_text(files[path])} for path in scripts],
            "modules": [stage.url_of(path) for path in modules],
        }
        self._process = Process(deno, stage.folder, stage.write_import_map(), scratch, self._reply)
        self._resources.callback(self._process.stop)
        failures = self.request("start", details)
        if not isinstance(failures, Unknown):
            self._report_start(failures, has_modules=bool(modules))

    def _described(self) -> Data:
        manifest, packs = self._package.manifest, self._library.metadata()
        return {
            "manifest": manifest,
            "template": self._package.template,
            "packs": packs,
            "generation": generation(manifest),
            "baseClasses": sorted(self._stage.base_classes),
        }

    def _report_start(self, failures: list[Data], has_modules: bool) -> None:
        # Beside modules, classic scripts are libraries for the sheets.
        essential = _ESSENTIAL_STAGES if has_modules else (*_ESSENTIAL_STAGES, "scripts")
        for failure in failures:
            if failure["stage"] in essential:
                self._report_error(failure, "the system did not start", "error")
                self.close()
                return
            self._report_error(failure, "a part of the system's start failed", "note")

    def _reply(self, question: Data) -> Any:
        """Answers what the system's code asks for while it runs."""
        name = str(question["name"])
        if question["ask"] == "document":
            return self._library.record(name)
        if question["ask"] == "pack":
            return self._library.index(name, [str(path) for path in question["fields"]])
        path = self.layout.served(name)
        try:
            return read_text(self.layout.files[path]) if path else None
        except UnreadableError:
            return None

    def _report_error(self, error: Data, summary: str, severity: Severity) -> None:
        """Reports an error at the innermost line of the system's own code that it came through."""
        places = re.findall(rf"{re.escape(self._stage.url_of(''))}/([^\n:]+):(\d+)(?::(\d+))?", error["stack"])
        file, position = self._entry_file, None
        for path, line, column in places:
            if unquote(path) in self.layout.files:
                file, position = self.layout.files[unquote(path)], (int(line), int(column or 1))
                break
        self._report(f"{summary}: {self._tidied(error['reason'])}", severity, file, position)

    def _report(self, message: str, severity: Severity, file: File, position: tuple[int, int] | None = None) -> None:
        fault = Fault("system-failed", severity, message, file, position=position)
        self._faults.setdefault((file.name, position or message), fault)

    def _tidied(self, cause: str) -> str:
        """Shortens a cause to one line, without the name of the temporary folder."""
        first_line = cause.strip().partition("\n")[0]
        for prefix in (self._stage.url_of("") + "/", f"{self._stage.folder}{os.sep}"):
            first_line = first_line.replace(prefix, "")
        return first_line[:LONGEST_CAUSE]


def generation(manifest: Data) -> int:
    """Chooses the version of Foundry to act as: the usual one, or else the nearest that the system was made for."""

    def stated(*paths: str) -> int | None:
        found = (re.match(r"\d{1,3}", str(dig(manifest, path))) for path in paths)
        return next((int(each[0]) for each in found if each), None)

    newest = stated("compatibility.verified", "compatibility.maximum", "compatibleCoreVersion") or USUAL_FOUNDRY
    oldest = stated("compatibility.minimum") or OLDEST_FOUNDRY
    return max(min(newest, USUAL_FOUNDRY), oldest, OLDEST_FOUNDRY)
