"""The stages in order: load, extract the rules, validate, lint, write. `loading.py` has the parts of the first."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from converter.aside import Aside
from converter.cache import NO_CACHE, Cache, cache_folder
from converter.config import Config
from converter.lint.check import Context
from converter.lint.checks import spelling
from converter.lint.engine import run_checks
from converter.lint.findings import Finding, to_findings
from converter.lint.selection import Selection
from converter.lint.stated import StatedRules
from converter.lint.translated.project import Translations
from converter.lint.translated.review import Review
from converter.loading import Loader, index_of
from converter.model import CompendiumError, Fault, File, Passage
from converter.profile import learn_from_data, learn_from_scripts
from converter.read.files import UnreadableError, read_text
from converter.read.glossary import read_glossary
from converter.read.locate import lines_of
from converter.references import Game, Validation, load_reference, require_validation
from converter.rules.records import Rule
from converter.systems.display import RenderContexts
from converter.workers import Workers

if TYPE_CHECKING:
    from converter.sheets import SheetOptions
    from converter.translate.entries import Options
    from converter.translate.folder import Extraction
    from converter.write.disk import Content
    from converter.write.omissions import Omission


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
    edited: tuple[str, ...] = ()
    """The output files that the user has edited, and that were therefore left as they are."""
    failures: tuple[str, ...] = ()
    """A message for each page that could not be converted."""


class Pipeline:
    """Loads the input at once, and runs each later stage when its result is first wanted."""

    def __init__(self, config: Config, workers: Workers, audience: str = "gm") -> None:
        self._config, self._workers = config, workers
        self._reference = load_reference(config.reference) if config.reference else None
        self._cache = Cache(cache_folder() if config.use_cache else None)
        self._loader = Loader(config, workers, self._cache)
        self._audience = audience
        self.project = self._loader.load(audience)
        self._stated = StatedRules(self.project.passages, self._reference, self._game)

    @cached_property
    def unreadable(self) -> list[Finding]:
        return to_findings(self.project.main.unreadable())

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules with their lines."""
        rules = self._stated.extracted.rules
        lines = lines_of([rule.span for rule in rules if rule.span], self._cache)
        return [replace(rule, source=replace(rule.source, line=line)) for rule, line in zip(rules, lines, strict=True)]

    @cached_property
    def unparsed(self) -> list[Finding]:
        """The formulas that gave no rule."""
        return to_findings(self._stated.extracted.faults)

    @cached_property
    def validation(self) -> Validation | None:
        validation = self._stated.validation
        return validation and validation.with_rules(self.rules)

    @property
    def _game(self) -> Game | None:
        system = self.project.system
        return Game(system, self.project.profiles.declare(system.id)) if system else None

    def stated_rules(self) -> list[Rule]:
        """Gives the rules, and fails if there are none."""
        if not self.rules:
            raise CompendiumError("the text states no rules")
        return self.rules

    def verdict(self) -> Validation:
        """Gives the validation, and fails if nothing could be validated."""
        self.stated_rules()
        return require_validation(self.validation, self._reference, self._game)

    def lint(self, selection: Selection) -> list[Finding]:
        config, project, wanted = self._config, self.project, selection.codes()
        if "spelling" in selection.select and not spelling.program():
            raise CompendiumError(
                'this needs the extra "spelling". In the tool\'s checkout, run: pip install ".[spelling]"'
            )
        context = Context(
            project.main.packages,
            project.passages,
            project.index,
            self._translations(),
            frozenset(config.enrichers),
            frozenset(config.words),
            profiles=project.profiles,
            system=project.system,
            wordings=config.wordings,
        )
        faults = [*project.main.faults, *run_checks(context, self._stated, wanted)]
        if project.system:
            faults += project.system.faults
        review = Review(list(selection.apply(faults)), context.translations)
        source_faults = self._lint_source(context, review.source_passages, review.source_codes)
        return to_findings(review.faults(source_faults), self._cache)

    def _translations(self) -> Translations:
        config, project = self._config, self.project
        if config.since and not config.source:
            raise CompendiumError("--since needs the present source too: give it with --source")
        # The older source has its secrets still, and a finding would quote them.
        is_compared = self._audience != "players"
        since = self._loader.read([config.since] if config.since and is_compared else []).packages
        glossary = read_glossary(config.glossary) if config.glossary else {}
        return Translations(project.main.packages, project.sources, since, glossary, config.wordings)

    def _lint_source(self, context: Context, passages: list[Passage], wanted: set[str]) -> list[Fault]:
        """Runs the same checks on what the input is a translation of, as if there were no translation."""
        if not wanted:
            return []
        project = self.project
        packages = list(dict.fromkeys(passage.document.pack.package for passage in passages))
        index = index_of(packages, [each for each in project.others if each not in packages])
        context = replace(
            context, packages=packages, passages=passages, index=index, translations=Translations(packages)
        )
        stated = StatedRules(passages, self._reference, self._game)
        return [*project.main.faults, *project.other_faults, *run_checks(context, stated, wanted)]

    def extract(self, output: Path, options: "Options") -> "Extraction":
        from converter.translate.folder import extract

        since = self._loader.read([self._config.since] if self._config.since else [])
        return extract(self.project.main.packages, output, options, since.packages)

    def convert(self, output: Path, flavor: str, one_file: bool, force: bool = False) -> Conversion:
        # The modules of write/ are imported late, since their libraries take a tenth of a second to load.
        from converter.write.disk import OutputFolder

        config, project = self._config, self.project
        if not config.with_paths and not any(any(package.documents()) for package in project.main.packages):
            raise CompendiumError(f"there are no documents to convert in {', '.join(config.paths)}")
        files, omissions, findings = self._output(flavor, one_file)
        edited = OutputFolder(output, files).write(self._workers, force)

        skipped: dict[str, int] = dict(Counter(omission.kind for omission in omissions))
        if project.withheld:
            skipped["secret"] = project.withheld
        pages = sum(path.endswith(".md") for path in files)
        failures = tuple(f"{each.file}: {each.reason}" for each in omissions if each.kind == "page")
        return Conversion(pages, findings, self.validation, skipped, tuple(project.warnings), tuple(edited), failures)

    def _output(self, flavor: str, one_file: bool) -> tuple[dict[str, "Content"], list["Omission"], list[Finding]]:
        """Makes the files of the output folder, and lints meanwhile. Gives them with the omissions and the findings."""
        config, project = self._config, self.project
        options = self._prepare_for_pages()
        rules, validation = self.rules, self.validation
        with Aside(self._plain_findings) as linting:
            # A running system and a reference have a process that can answer only this one.
            if not project.system and not self._reference:
                linting.hand_over(self._workers, len(project.passages))

            from converter.write.reports import pages_json, report_json, rules_json
            from converter.write.site import Site

            # What a running system answers depends on its code, which no key covers.
            cache = NO_CACHE if project.system else self._cache
            site = Site(project.main.packages, project.index, flavor, one_file, config.site, options, cache)
            site.start(self._workers)
            linting.do_unless_handed_over()
            reports = {"pages.json": pages_json(project.passages, site.paths)}
            reports["rules.json"] = rules_json(rules, self._cache)
            docs = site.finish(rules, validation)
            findings = linting.result()
        reports["report.json"] = report_json(findings, validation, site.omissions)
        return {**docs, **reports}, site.omissions, findings

    def _plain_findings(self) -> list[Finding]:
        """Gives copies of the findings without their fixes, which point into the model."""
        return [replace(finding) for finding in self.lint(self._config.selection)]

    def _prepare_for_pages(self) -> "SheetOptions":
        """Completes the game profiles and the names with what only pages need, and gives the user's choices."""
        from converter.sheets import SheetOptions, localize_names

        config, profiles, packages = self._config, self.project.profiles, self.project.index.packages
        learn_from_scripts(profiles, packages, _script_text)
        learn_from_data(profiles, packages, self._cache)
        for_players = self._audience == "players"
        options = SheetOptions(
            profiles, config.templates, config.properties, config.wordings, config.language, for_players
        )
        if self.project.system:
            options.answers.ask(self.project.system, self.project.main.packages)
        localize_names(self.project.main.packages, RenderContexts(self.project.index, config.language))
        return options


def _script_text(file: File) -> str:
    """Gives the text of a script, or nothing. It is only searched for labels, so an unreadable one is no fault."""
    try:
        return read_text(file)
    except (OSError, UnreadableError):
        return ""
