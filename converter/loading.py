"""The first stages, which every command needs: analyse the files, merge copies, translate, redact, index."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from converter.analysis import FACTS, analyse_all
from converter.cache import Cache
from converter.config import Config
from converter.facts import TextFact
from converter.foundry.index import Index
from converter.foundry.languages import in_one_language
from converter.foundry.overlay import bind
from converter.lint.findings import file_of
from converter.model import CompendiumError, Fault, Package, Passage
from converter.profile import Profiles, read_profiles
from converter.read.inputs import ReadOptions, read_inputs
from converter.repair.audience import faults_for_players, hide_from_players
from converter.repair.copies import merge_copies
from converter.repair.private_fields import mark_gm_only
from converter.repair.warnings import require_readable_manifests, secrecy_warnings
from converter.systems import SYSTEMS
from converter.workers import Workers

if TYPE_CHECKING:
    from converter.sandbox.system import RunningSystem

AUDIENCES = ("gm", "players")

_LINKED_BY_NAME = [name for name, system in SYSTEMS.items() if system.links_by_name]
_REDIRECTS = {pack: stand_in for system in SYSTEMS.values() for pack, stand_in in system.redirects.items()}
_MOST_CAUSES = 10


@dataclass
class Input:
    """The packages at some paths, and the faults that reading them found."""

    packages: list[Package] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def unreadable(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.code == "input-unreadable"]


@dataclass
class Project:
    """What the later stages work on. For an audience of players it holds no secret."""

    main: Input
    """What the user asked about."""
    sources: list[Package]
    """What that is a translation of."""
    others: list[Package]
    """All that is only looked up in: the source, and the packages of `--with`."""
    other_faults: list[Fault]
    passages: list[Passage]
    """Those of the main input, in reading order."""
    index: Index
    profiles: Profiles
    withheld: int
    """How many secrets were taken out."""
    warnings: list[str]
    system: "RunningSystem | None"
    """With `--run-system`. Its process ends when it is closed or dropped."""


class Loader:
    """Reads inputs with the settings of one run."""

    def __init__(self, config: Config, workers: Workers, cache: Cache) -> None:
        self._config, self._workers, self._cache = config, workers, cache

    def load(self, audience: str) -> Project:
        config = self._config
        if not config.paths:
            raise CompendiumError("no input: give a PATH, or list paths in compendium.toml")
        if audience not in AUDIENCES:
            raise CompendiumError(f"there is no audience {audience}; choose {' or '.join(AUDIENCES)}")

        supplied = self.read([path for path in config.with_paths if path not in config.source])
        source = self.read(config.source, known=supplied.packages)
        others = [*source.packages, *supplied.packages]
        main = self.read(config.paths, _facts_for(audience), others, config.with_paths)
        _adopt_unreadable(main, [*source.unreadable(), *supplied.unreadable()])
        if config.language:
            main.packages, others = in_one_language(main.packages, others, config.language)
        packages = main.packages

        mark_gm_only([*packages, *others])
        bind(source.packages, supplied.packages)
        bind(packages, others)

        withheld, warnings = 0, []
        if audience == "players":
            require_readable_manifests(main.faults)
            main.faults = faults_for_players(main.faults)
            warnings = secrecy_warnings(packages, others)
            withheld = hide_from_players(packages, others)

        passages = [passage for package in packages for passage in package.passages()]
        index = index_of(packages, others)
        profiles = read_profiles([*packages, *others], config.language)
        other_faults = [*source.faults, *supplied.faults]
        system = None
        if config.run_system:
            from converter.sandbox.system import start_system

            system = start_system(
                [*packages, *others], config.entry, config.language, for_players=audience == "players"
            )
            system.fill(profiles.declare(system.id))
        return Project(
            main, source.packages, others, other_faults, passages, index, profiles, withheld, warnings, system
        )

    def read(
        self,
        paths: Sequence[str],
        fact_names: tuple[str, ...] = (),
        known: Sequence[Package] = (),
        with_paths: Sequence[str] = (),
    ) -> Input:
        """Analyses the files at some paths, and merges the copies among them."""
        if not paths:
            return Input()
        options = ReadOptions(self._config.exclude, self._config.packs, known)
        analyse = partial(analyse_all, self._workers, self._cache, fact_names)
        found = Input(*read_inputs(paths, with_paths, options, analyse))
        found.faults += merge_copies(found.packages)
        # A commit hook is handed whichever files of a package changed, and those may hold no content.
        may_be_empty = bool(with_paths) and not found.unreadable()
        has_code = self._config.run_system and any(package.kind == "system" for package in found.packages)
        if not _has_content(found) and not may_be_empty and not has_code:
            causes = [
                f"{_place(fault)}: {fault.message}" for fault in found.unreadable() or found.faults[:_MOST_CAUSES]
            ]
            raise CompendiumError("\n  ".join([f"nothing could be read from {', '.join(paths)}", *causes]))
        return found


def index_of(packages: Sequence[Package], others: Sequence[Package]) -> Index:
    return Index(packages, others, _LINKED_BY_NAME, _REDIRECTS)


def _facts_for(audience: str) -> tuple[str, ...]:
    """Names the facts to work out ahead. A fact about a document could hold a secret of one of its children."""
    return tuple(name for name, fact in FACTS.items() if audience == "gm" or isinstance(fact, TextFact))


def _has_content(found: Input) -> bool:
    if found.unreadable():
        return any(any(package.passages()) for package in found.packages)
    return any(any(package.documents()) or package.language_files for package in found.packages)


def _adopt_unreadable(main: Input, unreadable: list[Fault]) -> None:
    """Reports the unreadable files of other packages too, as a link's target may be in one of them."""
    reported = {_place(fault) for fault in main.faults}
    main.faults += [fault for fault in unreadable if _place(fault) not in reported]


def _place(fault: Fault) -> str:
    return ":".join(map(str, (file_of(fault).name, *(fault.position or ()))))
