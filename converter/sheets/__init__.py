"""Sheets: what the page of an item or a creature shows from its data, for any game."""

from converter.sheets.answers import SystemAnswers
from converter.sheets.library import SheetOptions, Sheets
from converter.sheets.names import localize_names
from converter.sheets.sheet import Placed, Property, Sheet

__all__ = ["Placed", "Property", "Sheet", "SheetOptions", "Sheets", "SystemAnswers", "localize_names"]
