"""Chooses how each document's sheet is made: by the user's template, by ours, or from the game profile."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from converter import systems
from converter.model import CompendiumError, Document
from converter.profile import Profiles
from converter.sheets.answers import SystemAnswers
from converter.sheets.builder import Builder
from converter.sheets.sheet import Sheet
from converter.sheets.subject import Subject
from converter.sheets.templates import CLASSES, ODD_SHAPE, TemplateFailedError, Templates
from converter.sheets.words import Language
from converter.systems.display import RenderContexts
from converter.systems.sheet_terms import sheet_terms_of
from converter.systems.wordings import Wordings


@dataclass(frozen=True)
class SheetOptions:
    """What a run says about how its pages show data and enrichers."""

    profiles: Profiles = field(default_factory=Profiles)
    templates: str | None = None
    """The folder of the user's templates."""
    properties: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    wordings: Wordings = field(default_factory=Wordings)
    language: str | None = None
    for_players: bool = False
    answers: SystemAnswers = field(default_factory=SystemAnswers)
    """Empty without `--run-system`."""


class Sheets:
    """Makes the sheet of any document. Raises `CompendiumError` for a fault in the user's templates or properties."""

    def __init__(self, contexts: RenderContexts, options: SheetOptions) -> None:
        for name in options.properties:
            if name.partition(".")[0] not in CLASSES:
                raise CompendiumError(f'[properties."{name}"] must start with a class, as in "Item.weapon" or "Actor"')
        self._contexts, self._options = contexts, options
        self._users = Templates(Path(options.templates), is_users=True) if options.templates else None
        self._ours: dict[str, Templates] = {}
        self._shared: dict[tuple[str, str, str, Language], dict[bytes, Any]] = {}
        self._languages: dict[str, Language] = {}

    def _page_language(self, document: Document) -> Language:
        code = self._contexts.label_language(document)
        if code not in self._languages:
            self._languages[code] = Language(self._contexts.labels(code), self._contexts.labels("en"))
        return self._languages[code]

    def of(self, document: Document) -> Sheet:
        subject = self._subject(document)
        source = subject.source
        tables = self._options.properties
        chosen = tables.get(f"{source.kind}.{source.subtype}", tables.get(source.kind))
        if self._users and (name := self._users.name_for(source.kind, source.subtype)):
            try:
                return self._users.render(name, Builder(subject, chosen))
            except TemplateFailedError as error:
                raise CompendiumError(f'{error} (for "{document.name}" in {document.file.name})') from error
        return self._usual(subject) if chosen is None else Builder(subject, chosen).default()

    def _subject(self, document: Document) -> Subject:
        source, options = document.untranslated, self._options
        context, language = self._contexts.of(document), self._page_language(document)
        return Subject(
            context=context,
            profile=options.profiles.type_of(source),
            terms=sheet_terms_of(source.system),
            tables=options.profiles.of(source).tables,
            language=language,
            values=options.answers.with_results(source, context.data_of(document)),
            derived=options.answers.derived(source),
            for_players=options.for_players,
            shared=self._shared.setdefault((source.system, source.kind, source.subtype, language), {}),
        )

    def _usual(self, subject: Subject) -> Sheet:
        """Gives the sheet from our template for the type, or else the general one."""
        source = subject.source
        ours = self._templates_of(source.system)
        name = ours.name_for(source.kind, source.subtype) if ours else None
        if not ours or not name or not source.packed or source.pack.form == "translation":
            return Builder(subject).default() if _has_mechanics(subject) else Builder(subject).plain()
        try:
            return ours.render(name, Builder(subject))
        except TemplateFailedError:
            return replace(Builder(subject).default(), problem=ODD_SHAPE)

    def _templates_of(self, system: str) -> Templates | None:
        folder = systems.system_named(system).sheets
        if folder and folder not in self._ours:
            self._ours[folder] = Templates(Path(systems.__file__).parent / folder, is_users=False)
        return self._ours.get(folder)


def _has_mechanics(subject: Subject) -> bool:
    source = subject.source
    if source.kind == "JournalEntryPage":
        return "text.content" not in subject.text_paths and bool(subject.data)
    return source.kind in ("Item", "Actor") or (source.kind == "ActiveEffect" and not source.parent)
