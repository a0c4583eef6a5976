"""Convert, lint and validate Foundry VTT compendia. docs/getting-started.md describes what is exported here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from converter.api import Compendium, CompendiumError, Conversion, Finding, Result, Rule, Validation

__all__ = ["Compendium", "CompendiumError", "Conversion", "Finding", "Result", "Rule", "Validation"]


def __getattr__(name: str) -> object:
    # On first use, so that `compendium --help` need not load the parsers.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("converter.api"), name)
