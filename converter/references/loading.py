"""Turns what the user typed after `--reference` into a reference."""

from collections.abc import Callable, Mapping
from pathlib import Path

from converter.model import CompendiumError
from converter.references.binding import Bindings
from converter.references.bindings_file import read_bindings
from converter.references.games import GAMES
from converter.references.modules import from_module, load_javascript, load_python
from converter.references.reference import Reference
from converter.references.release import is_release, load_release

BUILT_IN: Mapping[str, Reference] = {name: from_module(module, name) for name, module in GAMES.items()}

_LOADERS: Mapping[str, Callable[[Path, str], Reference | Bindings]] = {
    ".py": load_python,
    ".mjs": load_javascript,
    ".json": load_release,
    ".toml": read_bindings,
}


def is_reference(argument: str) -> bool:
    """Whether an argument that could also be a text names a reference."""
    path = Path(argument)
    suffix = path.suffix.lower()
    return argument.lower() in BUILT_IN or (is_release(path) if suffix == ".json" else suffix in _LOADERS)


def load_reference(ref: str) -> Reference | Bindings:
    """Loads a built-in by its name, or the user's own by its path. A `.py` or `.mjs` file is run."""
    if ref.lower() in BUILT_IN:
        return BUILT_IN[ref.lower()]
    path = Path(ref)
    loader = _LOADERS.get(path.suffix.lower())
    try:
        if loader and path.is_file():
            return loader(path, ref)
    except OSError as error:
        raise CompendiumError(f"{ref}: the reference could not be read: {error.strerror}") from error
    raise CompendiumError(
        f"{ref}: {'no such file' if loader else 'not a reference'}. A reference is one of {', '.join(BUILT_IN)}, "
        "or the path of a .py module, a .mjs module, a .toml file of bindings or an earlier rules.json."
    )
