"""Checks of a document's data, outside its prose."""

from converter.lint.checks.data import assets, formulas, ids, links, paths, prose, stale, tables, values

THEMES = (links, assets, ids, tables, formulas, paths, values, prose, stale)
