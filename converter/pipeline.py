"""The stages in order: read, repair, deduplicate, index, extract, validate, lint, write."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from converter.config import Config
from converter.foundry.index import Index
from converter.foundry.overlay import bind
from converter.lint.check import Pair, RulesContext
from converter.lint.checks import spelling
from converter.lint.checks.translations.inherited import blame_source
from converter.lint.checks.translations.pairs import paired_packs
from converter.lint.engine import check_content, check_rules, needs_rules
from converter.lint.findings import Finding, file_of, to_findings
from converter.lint.selection import Selection
from converter.model import CompendiumError, Fault, Package, Passage
from converter.profile import read_profiles
from converter.read.inputs import read_packages
from converter.read.locate import lines_of
from converter.references import BUILT_IN, Validation, choose_reference, load_reference, validate
from converter.repair.audience import faults_for_players, hide_from_players
from converter.repair.copies import merge_copies
from converter.repair.passages import repair_passage
from converter.repair.private_fields import mark_gm_only
from converter.repair.warnings import secrecy_warnings
from converter.rules.extract import start_extraction
from converter.rules.records import Rule
from converter.systems import SYSTEMS
from converter.workers import Workers

AUDIENCES = ("gm", "players")

_LINKED_BY_NAME = [name for name, system in SYSTEMS.items() if system.links_by_name]


@dataclass(frozen=True)
class Conversion:
    """What `convert` did."""

    pages: int
    """The number of Markdown files."""
    findings: list[Finding]
    validation: Validation | None
    skipped: dict[str, int]
    """How many things of each kind were left out. report.json lists them."""
    warnings: tuple[str, ...] = ()
    """For players: what was not supplied, and might have said that more is secret."""


class Pipeline:
    """Reads at once, and runs each later stage when its result is first wanted."""

    def __init__(self, config: Config, workers: Workers, audience: str = "gm") -> None:
        if not config.paths:
            raise CompendiumError("no input: give a PATH, or list paths in compendium.toml")
        if audience not in AUDIENCES:
            raise CompendiumError(f"there is no audience {audience}; choose {' or '.join(AUDIENCES)}")
        self._config, self._workers = config, workers
        self._reference = load_reference(config.reference) if config.reference else None
        self._packages, self._faults = self._prepared(config.paths, wholes=config.with_paths)
        self._source_faults: list[Fault] = []
        self._sources = self._supplied(config.source)
        others = [*self._sources, *self._supplied([path for path in config.with_paths if path not in config.source])]
        mark_gm_only([*self._packages, *others])
        bind(self._sources, others[len(self._sources) :])
        bind(self._packages, others)
        self._withheld = 0
        self.warnings: list[str] = []
        if audience == "players":
            self._faults = faults_for_players(self._faults)
            self.warnings = secrecy_warnings(self._packages, others)
            self._withheld = hide_from_players(self._packages, others)
        self._passages = [passage for package in self._packages for passage in package.passages()]
        self._others = others
        self._index = Index(self._packages, others, _LINKED_BY_NAME)
        self._profiles = read_profiles([*self._packages, *others], config.language)

    def _prepared(self, paths: Sequence[str], wholes: Sequence[str] = ()) -> tuple[list[Package], list[Fault]]:
        packages, faults = read_packages(paths, self._workers, wholes)
        passages = [passage for package in packages for passage in package.passages()]
        faults += [fault for passage in passages for fault in repair_passage(passage)]
        faults += merge_copies(packages)
        unreadable = [fault for fault in faults if fault.code == "input-unreadable"]
        has_content = any(any(package.passages() if unreadable else package.documents()) for package in packages)
        # A commit hook is handed whichever files changed, and those may hold no content.
        if not has_content and (unreadable or not wholes):
            causes = [f"{_place(fault)}: {fault.message}" for fault in unreadable or faults[:10]]
            raise CompendiumError("\n  ".join([f"nothing could be read from {', '.join(paths)}", *causes]))
        return packages, faults

    def _supplied(self, paths: Sequence[str]) -> list[Package]:
        """Packages that are only looked up in. Their faults are not ours, unless one hides a part of them."""
        if not paths:
            return []
        packages, faults = self._prepared(paths)
        self._source_faults += faults
        known = {_place(fault) for fault in self._faults}
        self._faults += [fault for fault in faults if fault.code == "input-unreadable" and _place(fault) not in known]
        return packages

    @cached_property
    def unreadable(self) -> list[Finding]:
        return to_findings([fault for fault in self._faults if fault.code == "input-unreadable"])

    @cached_property
    def _extraction(self) -> Callable[[], tuple[list[Rule], list[Fault]]]:
        return start_extraction([each for each in self._passages if each.role == "body"], self._workers)

    @cached_property
    def _extracted(self) -> tuple[list[Rule], list[Fault]]:
        return self._extraction()

    @cached_property
    def rules(self) -> list[Rule]:
        """With their lines, which the checks do without."""
        rules = self._extracted[0]
        lines = lines_of([rule.span for rule in rules if rule.span])
        return [replace(rule, source=replace(rule.source, line=line)) for rule, line in zip(rules, lines, strict=True)]

    @cached_property
    def unparsed(self) -> list[Finding]:
        """The formulas that gave no rule."""
        return to_findings(self._extracted[1])

    @cached_property
    def validation(self) -> Validation | None:
        reference = self._reference or choose_reference(self._extracted[0])
        return validate(self.rules, reference) if reference else None

    def stated_rules(self) -> list[Rule]:
        """The rules, where a run without any is an error."""
        if not self.rules:
            raise CompendiumError("the text states no rules")
        return self.rules

    def verdict(self) -> Validation:
        """The validation, where a run without one is an error."""
        self.stated_rules()
        if not self.validation:
            raise CompendiumError(
                "no built-in reference fits these rules. Give one with --reference: a .py or .mjs module, an earlier "
                f"rules.json, or one of {', '.join(BUILT_IN)}"
            )
        if not self.validation.compared:
            raise CompendiumError(f"nothing to validate: {self.validation.reference} has none of the text's rules")
        return self.validation

    def lint(self, selection: Selection) -> list[Finding]:
        config, wanted = self._config, selection.codes()
        if "spelling" in selection.select and not spelling.program():
            raise CompendiumError('the spelling check needs its extra: install "compendium-converter[spelling]"')
        about_rules = needs_rules(wanted)
        if about_rules:
            _ = self._extraction  # the workers extract while the other checks run
        context = RulesContext(
            self._packages,
            self._passages,
            self._index,
            [],
            None,
            self._sources,
            frozenset(config.enrichers),
            frozenset(config.words),
            self._workers,
            profiles=self._profiles,
            since=self._prepared([config.since])[0] if config.since else [],
            wordings=config.wordings,
            glossary=config.glossary,
        )
        if self._sources:
            context.pairs = [Pair(*pair) for pack in paired_packs(context) for pair in pack.pairs]
        faults = [*self._faults, *check_content(context, wanted)]
        if about_rules:
            context = replace(context, rules=self._extracted[0], validation=self.validation)
            faults += [*self._extracted[1], *check_rules(context, wanted)]
        judged = blame_source(list(selection.apply(faults)), context, partial(self._lint_source, context))
        return to_findings(judged)

    def _lint_source(self, context: RulesContext, passages: list[Passage], wanted: set[str]) -> list[Fault]:
        """The same checks on what the input is a translation of, as if there were no translation."""
        texts = [each for each in passages if each.role == "body" and needs_rules(wanted)]
        rules, unparsed = start_extraction(texts, self._workers)()
        reference = self._reference or choose_reference(rules)
        packages = list(dict.fromkeys(passage.document.pack.package for passage in passages))
        context = replace(
            context,
            packages=packages,
            passages=passages,
            index=Index(packages, [each for each in self._others if each not in packages], _LINKED_BY_NAME),
            rules=rules,
            validation=validate(rules, reference) if reference and "formula-mismatch" in wanted else None,
            sources=[],
            pairs=(),
        )
        return [
            *self._faults,
            *self._source_faults,
            *unparsed,
            *check_content(context, wanted),
            *check_rules(context, wanted),
        ]

    def convert(self, output: Path, flavor: str, one_file: bool) -> Conversion:
        # Imported here, since the Markdown libraries are a tenth of a second that no other command needs.
        from converter.write.disk import OutputFolder
        from converter.write.reports import reports
        from converter.write.site import Site

        # The workers extract and convert while this process composes pages and lints.
        _ = self._extraction
        site = Site(self._packages, self._index, self._workers, flavor, one_file)
        findings = self.lint(self._config.selection)
        beside = reports(site, self._passages, self.rules, self.validation, [each.to_json() for each in findings])
        files = {**beside, **site.files(self.rules, self.validation)}
        OutputFolder(output, files).write(self._workers)
        skipped: dict[str, int] = dict(Counter(omission.kind for omission in site.omissions))
        skipped |= {"secret": self._withheld} if self._withheld else {}
        pages = sum(path.endswith(".md") for path in files)
        return Conversion(pages, findings, self.validation, skipped, tuple(self.warnings))


def _place(fault: Fault) -> str:
    return ":".join(map(str, (file_of(fault).name, *(fault.position or ()))))
