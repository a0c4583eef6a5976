"""Which codes a project wants, where, and how severe."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from os.path import relpath
from pathlib import Path
from posixpath import normpath

from converter.lint.checks import CODES
from converter.lint.findings import file_of
from converter.model import CompendiumError, Fault, Severity


def codes_meant(patterns: Iterable[str]) -> set[str]:
    """Gives the codes that patterns name. A pattern is a code or its first word (`link`, `link-*`), or several."""
    codes: set[str] = set()
    for pattern in filter(None, (part.strip() for each in patterns for part in each.split(","))):
        family = pattern.rstrip("-*")
        found = {code for code in CODES if family in ("", "all", code, code.partition("-")[0])}
        if not found:
            raise CompendiumError(f"there is no check called {pattern}; the codes are {', '.join(CODES)}")
        codes |= found
    return codes


@dataclass(frozen=True)
class Selection:
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    ignore_in: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The codes to ignore in some files, by a pattern for their paths from `root`."""
    severities: Mapping[str, Severity] = field(default_factory=dict)
    root: Path = Path()

    def overridden(self, select: Iterable[str], ignore: Iterable[str]) -> "Selection":
        """Applies the command line: `--select` replaces the project's choice, and `--ignore` adds to it."""
        if chosen := tuple(select):
            changed = replace(self, select=chosen, ignore=tuple(ignore))
        else:
            changed = replace(self, ignore=(*self.ignore, *ignore))
        changed.codes()  # so that a mistyped code fails before any work is done
        return changed

    def codes(self) -> set[str]:
        # What could not be read has not been checked, so that is always said.
        return (codes_meant(self.select or ("all",)) - codes_meant(self.ignore)) | {"input-unreadable"}

    def apply(self, faults: Iterable[Fault]) -> Iterator[Fault]:
        """Keeps the faults that are wanted, each with the severity that the project gives its code."""
        wanted = self.codes()
        ignored = {normpath(pattern): codes_meant(codes) for pattern, codes in self.ignore_in.items()}
        # The longer pattern is the more specific one.
        by_length = sorted(self.severities.items(), key=lambda pair: len(pair[0]))
        severities = {code: severity for pattern, severity in by_length for code in codes_meant([pattern])}
        for fault in faults:
            patterns = (pattern for pattern, codes in ignored.items() if fault.code in codes)
            if fault.code in wanted and not any(self._matches(file_of(fault).name, each) for each in patterns):
                yield replace(fault, severity=severities[fault.code]) if fault.code in severities else fault

    def _matches(self, name: str, pattern: str) -> bool:
        path = Path(relpath(name, self.root)).as_posix()
        return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")
