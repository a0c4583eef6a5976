"""Inputs that could not be read, or were not. The readers find these."""

from converter.lint.check import Code

_PAGE = {"inn.html": "<p>The hearth is warm.</p>"}

CODES = (
    Code(
        "input-unreadable",
        "error",
        "A file or record that could not be read.",
        "The message gives the cause. All other files are still read. This finding cannot be ignored or put in a "
        "baseline, since what was not read was not checked.",
        bad=_PAGE | {"road.json": '{"name": "Road", "content": "<p>It cli'},
        good=_PAGE | {"road.json": '{"name": "Road", "content": "<p>It climbs.</p>"}'},
    ),
    Code(
        "input-skipped",
        "note",
        "Something among the input that is not content.",
        "A data file with no document in it, a Handlebars template, a declared pack that is nowhere, a child record "
        "that no parent lists, HTML in a field that the system does not show, a link that leads out of the input, or "
        "lines of a paste that belong to no string.",
        bad=_PAGE | {"colours.json": '{"ink": "black"}'},
        good=_PAGE,
    ),
)

CHECKS = ()
"""The readers find these faults, so nothing is left to check afterwards."""
