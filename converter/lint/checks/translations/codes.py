"""The codes of the translation checks, with their examples."""

import json

from converter.lint.check import Code, Files

_ARGUMENTS = ("fr", "--source", "en")
_ROPE = {"name": "Rope"}


def _files(source: dict[str, object], translation: dict[str, object]) -> dict[str, str]:
    sides = (("en", source), ("fr", translation))
    return {f"{code}/demo.gear.json": json.dumps({"entries": entries}, ensure_ascii=False) for code, entries in sides}


def _rope(source: str, translation: str) -> dict[str, str]:
    return _files({"Rope": {"description": source}}, {"Rope": {"description": translation}})


def _formula(equation: str) -> str:
    return f'<section class="formula"><p>{equation}</p></section>'


def _labels(source: str, translation: str) -> Files:
    sides = (("en", source), ("fr", translation))
    return {f"{code}.json": json.dumps({"DEMO.Greeting": text}) for code, text in sides}


def _since(old: str, new: str, translation: str) -> Files:
    return _rope(new, translation) | {"old/demo.gear.json": json.dumps({"entries": {"Rope": {"description": old}}})}


def _with_terms(translation: str) -> Files:
    return _rope("<p>It needs a Knot.</p>", translation) | {"terms.csv": "source,target\nKnot,Nœud"}


def _repeating(entries: str) -> Files:
    return {"fr/demo.gear.json": f'{{"entries": {{{entries}}}}}'}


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
        "done, one more names each entry that lacks something. A text that is still in the language of the source does "
        "not count as translated. A package's own language files get one note each, without `--source`.",
        bad=_files({"Rope": _ROPE, "Tar": {"name": "Tar"}}, {"Rope": {"name": "Corde"}}),
        good=_files({"Rope": _ROPE}, {"Rope": {"name": "Corde"}}),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-untranslated",
        "note",
        "A text, paragraph or link label that is still in the language of the source.",
        "Names, titles and lists of names are left alone, since projects keep some on purpose. While less than half of "
        "a pack is done, one note stands for all its texts.",
        bad=_rope("<p>It holds a heavy load.</p>", "<p>It holds a heavy load.</p>"),
        good=_rope("<p>It holds a heavy load.</p>", "<p>Elle porte une lourde charge.</p>"),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-stale",
        "warning",
        "A string whose source has changed since an older revision.",
        "Needs `--since`, and quotes the words that changed. A change of only tags, case, punctuation or one letter is "
        "a note. A changed number or enricher that the translation has already is no fault.",
        bad=_since("<p>It holds.</p>", "<p>It slips.</p>", "<p>Elle tient.</p>"),
        good=_since("<p>It holds.</p>", "<p>It holds.</p>", "<p>Elle tient.</p>"),
        arguments=(*_ARGUMENTS, "--since", "old"),
    ),
    Code(
        "translation-term",
        "note",
        "A term that is not translated as the glossary says, or a name that is translated in two ways.",
        "Endings, accents and compounds are allowed for. A term with a capital is found only with its capital, and "
        "one word is not looked for inside a title. Names are compared without a glossary too.",
        bad=_with_terms("<p>Il faut une boucle.</p>"),
        good=_with_terms("<p>Il faut des nœuds.</p>"),
        arguments=(*_ARGUMENTS, "--glossary", "terms.csv"),
    ),
    Code(
        "translation-placeholder",
        "error",
        "A `{placeholder}` that a language file lost or altered.",
        "Foundry fills a placeholder by its name, and shows `undefined` for a name that it was not given. A lost one "
        "is a warning. A plural form such as `one` may leave out its number.",
        bad=_labels("Hello {name}", "Bonjour {nom}"),
        good=_labels("Hello {name}", "Bonjour {name}"),
        arguments=("fr.json", "--source", "en.json"),
    ),
    Code(
        "translation-duplicate",
        "warning",
        "A key that is repeated in one object of a translation or a language file.",
        "Only the last is used, and an editor that saves the file again drops the first. With equal values it is a "
        "note.",
        bad=_repeating('"Rope": {"name": "Corde"}, "Rope": {"name": "Câble"}'),
        good=_repeating('"Rope": {"name": "Corde"}'),
        arguments=("fr",),
    ),
    Code(
        "translation-orphan",
        "warning",
        "A translation of something that the source does not have.",
        "Babele never shows it. Most often the document was renamed, and then its new key is suggested. A key that is "
        "an id outlasts a change of name. A text whose field is empty in the source is a note, and so is a key in one "
        "of a package's own language files.",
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
        "A link or enricher that was lost or altered, or two labels that changed places.",
        "What is in the square brackets is code, and a translated word there is an error. You may add an enricher, "
        "spell one in an equal way or mend one. Labels, the flavour of a roll and word order are free, and so are the "
        "`enrichers` of compendium.toml. A second mention that was dropped from a paragraph is a note.",
        bad=_rope("<p>You fall @Condition[prone].</p>", "<p>Vous tombez.</p>"),
        good=_rope("<p>You fall @Condition[prone].</p>", "<p>Vous tombez @Condition[prone].</p>"),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-markup",
        "error",
        "A secret or other structure that was lost.",
        "A secret that players would now see is an error. A lost table, row, list, item, heading, image, formula "
        "section or class of a box is a warning. Paragraphs and emphasis are free, and a secret may be left out.",
        bad=_rope(_SECRET.format("It frays."), "<p>Elle s'effiloche.</p>"),
        good=_rope(_SECRET.format("It frays."), _SECRET.format("Elle s'effiloche.")),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-number",
        "warning",
        "A number that differs from the source's.",
        "Most often the translation was made before the rules changed. Digit grouping, decimal commas, numbers in "
        "words, local dice, converted units and a number that moved into an enricher are no fault.",
        bad=_rope("<p>Holds 3 people over 30 feet.</p>", "<p>Porte 2 personnes sur 9 m.</p>"),
        good=_rope("<p>Holds 3 people over 30 feet.</p>", "<p>Porte trois personnes sur 9 m.</p>"),
        arguments=_ARGUMENTS,
    ),
    Code(
        "translation-formula",
        "error",
        "A formula that computes something other than the source's.",
        "Both are computed under every fitting way to pair their variables, so names and the order of terms are free.",
        bad=_rope(_formula("Load = (Might + Size) / 2"), _formula("Charge = Force + Taille / 2")),
        good=_rope(_formula("Load = (Might + Size) / 2"), _formula("Charge = (Taille + Force) / 2")),
        arguments=_ARGUMENTS,
    ),
)
