"""Checks of a document's data, outside its prose."""

from converter.lint.checks.data import assets, formulas, ids, links, paths, prose, stale, tables

THEMES = (links, assets, ids, tables, formulas, paths, prose, stale)
