"""Loads a folder of Jinja templates, and renders them in a sandbox."""

import traceback
from collections.abc import Callable, Mapping, MutableMapping
from functools import wraps
from pathlib import Path
from typing import Any

from jinja2 import (
    ChainableUndefined,
    DictLoader,
    TemplateError,
    TemplateNotFound,
    TemplateRuntimeError,
    TemplateSyntaxError,
    nodes,
)
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from converter.foundry.classes import EMBEDDED_CLASSES, PACK_CLASSES
from converter.model import CompendiumError
from converter.sheets.builder import Builder
from converter.sheets.metering import CALL, FILTER, FLAT_FILTER, metered
from converter.sheets.sheet import SLOT_MARK, Sheet, value_words
from converter.sheets.subject import Subject
from converter.sheets.vocabulary import FILTERS, FUNCTIONS, JINJA_FILTERS, RENDERING, DocumentView, Rendering
from converter.systems import PARTS, system_named
from converter.systems.base import ODD_DATA, Data

ENDING = ".jinja"
TEMPLATE_BYTES = 100_000
MOST_TEMPLATES = 500
CLASSES = PACK_CLASSES | EMBEDDED_CLASSES | set(PARTS.values())
"""The classes of document that can have a template or chosen properties."""
ODD_SHAPE = "its data has a shape that its system does not write"

_LOOP_ATTRIBUTES = ("index", "index0", "first", "last", "length")
_FAILURES = (TemplateError, TypeError, AttributeError, ValueError, ArithmeticError, LookupError, RecursionError)


class TemplateFailedError(Exception):
    """A template could not be rendered for one document. The message has its file, its line and the cause."""


class _Environment(SandboxedEnvironment):
    """A template reads data only. It reaches no attribute or method of a Python object."""

    intercepted_binops = frozenset(("*", "%", "**"))

    def __init__(self, sources: Mapping[str, str]) -> None:
        super().__init__(
            loader=DictLoader(sources),
            autoescape=True,
            auto_reload=False,
            undefined=ChainableUndefined,
            finalize=_printed,
        )
        self.filters = {name: self.filters[name] for name in JINJA_FILTERS} | FILTERS
        self.globals = dict(FUNCTIONS)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Gives a plain dict, which each rendering copies much faster than Jinja's chain of maps."""
        return {**self.globals, **(d or {})}

    def getitem(self, obj: Any, argument: Any) -> Any:
        value = None
        if isinstance(obj, dict | DocumentView):
            value = obj.get(argument) if isinstance(argument, str | int | float) else None  # type: ignore[arg-type]
        elif isinstance(obj, list | tuple) and isinstance(argument, int):
            value = obj[argument] if -len(obj) <= argument < len(obj) else None
        elif isinstance(obj, LoopContext) and argument in _LOOP_ATTRIBUTES:
            value = getattr(obj, argument)
        return self.undefined(name=argument) if value is None else value

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Nearly all are keys of the data, which need none of the tests of `getitem`.
        value = obj.get(attribute) if type(obj) is dict else self.getitem(obj, attribute)
        return self.undefined(name=attribute) if value is None else value

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not isinstance(left, int | float) or not isinstance(right, int | float):
            raise TemplateRuntimeError("** is not allowed" if operator == "**" else f"{operator} takes two numbers")
        return super().call_binop(context, operator, left, right)


class _UsersEnvironment(_Environment):
    """Also bounds a template's work, and keeps it from turning off escaping or sharing results between pages."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        super().__init__(sources)
        for name in self.filters.keys() - {FILTER, FLAT_FILTER, "default"}:
            self.filters[name] = _charged_per_member(self.filters[name], splits_texts=name in JINJA_FILTERS)

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        parsed = super()._parse(source, name, filename)
        if switch := parsed.find(nodes.ScopedEvalContextModifier):
            raise TemplateSyntaxError("autoescape is not allowed, as values always stay text", switch.lineno)
        # Without its context, Jinja runs a file once and gives the first page's results to all other pages.
        for node in parsed.find_all((nodes.Import, nodes.FromImport, nodes.Include)):
            node.with_context = True  # type: ignore[attr-defined]
        return metered(parsed)

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        RENDERING.get().meter.spend(CALL)
        return super().call(context, function, *arguments, **keywords)


def _charged_per_member(function: Callable[..., object], splits_texts: bool) -> Callable[..., object]:
    """Makes a filter pay for its arguments once for each member of its value, as it may use them that often."""
    value_at = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def apply(*arguments: object, **keywords: object) -> object:
        value, *rest = arguments[value_at:]
        if isinstance(value, list | tuple | dict) or (splits_texts and isinstance(value, str)):
            for argument in (*rest, *keywords.values()):
                RENDERING.get().meter.charged(argument, times=len(value))
        return function(*arguments, **keywords)

    return apply


def _printed(value: object) -> object:
    if isinstance(value, Markup):
        return value
    return "" if value is None else value_words(value).replace(SLOT_MARK, "")


class Templates:
    """The templates of one folder. `Item.weapon.jinja` is for one type, and `Item.jinja` for the rest of a class."""

    def __init__(self, folder: Path, is_users: bool) -> None:
        self._folder, self._is_users = folder, is_users
        self._sources = _read_folder(folder)
        self._environment = _UsersEnvironment(self._sources) if is_users else _Environment(self._sources)
        if is_users:
            for name in self._sources:
                self._check(name)

    def name_for(self, kind: str, subtype: str) -> str | None:
        return next((name for name in (f"{kind}.{subtype}{ENDING}", f"{kind}{ENDING}") if name in self._sources), None)

    def render(self, name: str, builder: Builder) -> Sheet:
        subject = builder.subject
        variables = {"document": DocumentView(subject.document), "system": subject.data, "derived": subject.derived}
        token = RENDERING.set(Rendering(builder))
        try:
            game, problem = self._computed(subject)
            sheet = builder.finish(self._environment.get_template(name).render(variables, game=game))
            sheet.problem = problem
            return sheet
        except _FAILURES as error:
            raise TemplateFailedError(f"{self._place(name, error)}: {_cause(error)}") from error
        finally:
            RENDERING.reset(token)

    def _computed(self, subject: Subject) -> tuple[Data, str]:
        """Gives a template's `game`, and why it is empty if the data is odd. That is no fault of a user's template."""
        try:
            return system_named(subject.source.system).computed(subject.context), ""
        except ODD_DATA:
            if not self._is_users:
                raise
            return {}, ODD_SHAPE

    def _check(self, name: str) -> None:
        if not name.startswith("_") and name.partition(".")[0] not in CLASSES:
            example = f"Item.weapon{ENDING} or Actor{ENDING}"
            raise CompendiumError(
                f"{self._folder / name}: name it like {example}, or start it with _ if it only has macros"
            )
        try:
            self._environment.get_template(name)
        except TemplateSyntaxError as error:
            raise CompendiumError(f"{self._folder / name}:{error.lineno}: {error.message}") from error
        except (RecursionError, SyntaxError, MemoryError, ValueError) as error:
            raise CompendiumError(f"{self._folder / name}: it is nested too deeply or has too long a number") from error

    def _place(self, name: str, error: Exception) -> str:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        return f"{self._folder / name}:{lines[0]}" if lines else str(self._folder / name)


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it calls itself without end"
    return f"there is no template {error.name}" if isinstance(error, TemplateNotFound) else str(error)


def _read_folder(folder: Path) -> dict[str, str]:
    files = sorted(folder.glob(f"*{ENDING}"))
    if not files:
        raise CompendiumError(f"templates: {folder} is not a folder with *{ENDING} files")
    if len(files) > MOST_TEMPLATES:
        raise CompendiumError(f"templates: {folder} has more than {MOST_TEMPLATES} templates")
    return {file.name: _read(file) for file in files}


def _read(file: Path) -> str:
    if file.resolve().parent != file.parent.resolve() or not file.is_file():
        raise CompendiumError(f"{file}: a template must be a file in its folder, and not a link to another place")
    if file.stat().st_size > TEMPLATE_BYTES:
        raise CompendiumError(f"{file}: it is over the limit of {TEMPLATE_BYTES:,} bytes")
    try:
        return file.read_text("utf-8-sig").replace(SLOT_MARK, "")
    except OSError as error:
        raise CompendiumError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CompendiumError(f"{file}: it is not UTF-8. Save it as UTF-8.") from error
