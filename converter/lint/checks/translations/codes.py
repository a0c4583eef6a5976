"""The codes of the translation checks, with their examples."""

import json

from converter.lint.check import Code, Files

_ARGUMENTS = ("fr", "--source", "en")
_ROPE = {"name": "Rope"}


def _files(source: dict[str, object], translation: dict[str, object]) -> Files:
    sides = (("en", source), ("fr", translation))
    return {f"{code}/demo.gear.json": json.dumps({"entries": entries}, ensure_ascii=False) for code, entries in sides}


def _rope(source: str, translation: str) -> Files:
    return _files({"Rope": {"description": source}}, {"Rope": {"description": translation}})


def _formula(equation: str) -> str:
    return f'<section class="formula"><p>{equation}</p></section>'


_KNOTS: dict[str, object] = {
    "knotOne000000001": {"name": "Knot", "description": "<p>It holds.</p>"},
    "knotTwo000000002": {"name": "Knot", "description": "<p>It slips.</p>"},
}
_HOLDS, _SLIPS = ({"name": "Nœud", "description": f"<p>Il {verb}.</p>"} for verb in ("tient", "glisse"))
_SECRET = '<section class="secret"><p>{}</p></section>'

CODES = (
    Code(
        "translation-missing",
        "note",
        "A string of the source that has no translation.",
        "Needs `--source`. One note gives the coverage of each pack that is not complete and, once half of it is "
        "done, one more names each entry that lacks something. A string that equals its source counts as translated.",
        bad=_files({"Rope": _ROPE, "Tar": {"name": "Tar"}}, {"Rope": {"name": "Corde"}}),
        good=_files({"Rope": _ROPE}, {"Rope": {"name": "Corde"}}),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-orphan",
        "warning",
        "A translation of something that the source does not have.",
        "Babele never shows it. Most often the document was renamed, and then its new key is suggested. A key that is "
        "an id outlasts a change of name.",
        bad=_files({"Rope": _ROPE}, {"Old Rope": {"name": "Corde"}}),
        good=_files({"Rope": _ROPE}, {"Rope": {"name": "Corde"}}),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-ambiguous",
        "warning",
        "A name key that matches two pages or documents.",
        "Babele lays the one translation over both, so one of them shows the other's text. Key them by id. Namesakes "
        "with the same text are no fault.",
        bad=_files(_KNOTS, {"Knot": _HOLDS}),
        good=_files(_KNOTS, dict(zip(_KNOTS, (_HOLDS, _SLIPS), strict=True))),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-enricher",
        "warning",
        "A link or enricher that was lost, added or altered.",
        "What stands in the square brackets is code, and an altered one is an error. Labels, the flavour of a roll "
        "and word order are free, and so are the `enrichers` of compendium.toml. A second mention that was dropped "
        "from a paragraph is a note.",
        bad=_rope("<p>You fall @Condition[prone].</p>", "<p>Vous tombez.</p>"),
        good=_rope("<p>You fall @Condition[prone].</p>", "<p>Vous tombez @Condition[prone].</p>"),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-markup",
        "error",
        "A secret or other structure that was lost.",
        "A secret that players would now see is an error. A lost table, row, list, item, heading, image, callout or "
        "formula section is a warning. Paragraphs and emphasis are free.",
        bad=_rope(_SECRET.format("It frays."), "<p>Elle s'effiloche.</p>"),
        good=_rope(_SECRET.format("It frays."), _SECRET.format("Elle s'effiloche.")),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-number",
        "warning",
        "A number that differs from the source's.",
        "The sign of a translation that was made before the rules changed. Digit grouping, decimal commas, numbers in "
        "words, converted units and a number that moved into an enricher are no fault.",
        bad=_rope("<p>Holds 3 people over 30 feet.</p>", "<p>Porte 2 personnes sur 9 m.</p>"),
        good=_rope("<p>Holds 3 people over 30 feet.</p>", "<p>Porte trois personnes sur 9 m.</p>"),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-formula",
        "error",
        "A formula that computes something else than the source's.",
        "Both are computed under every fitting way to pair their variables, so names and the order of terms are free.",
        bad=_rope(_formula("Load = (Might + Size) / 2"), _formula("Charge = Force + Taille / 2")),
        good=_rope(_formula("Load = (Might + Size) / 2"), _formula("Charge = (Taille + Force) / 2")),
        arguments=_ARGUMENTS,
    ),
)
