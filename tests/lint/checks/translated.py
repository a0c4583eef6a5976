"""Pairs of a source and its translation, for the tests of the translation checks."""

from converter import Compendium


def a_formula(equation):
    return f'<section class="formula"><p class="value">X</p><p class="equation">{equation}</p></section>'


def coded(findings, code):
    return [finding for finding in findings if finding.code == f"translation-{code}"]


def linted(write, source, translation, language="fr", pack="demo.gear", **options):
    """The findings on two sets of entries."""
    root = write({f"en/{pack}.json": {"entries": source}, f"{language}/{pack}.json": {"entries": translation}})
    return Compendium(root / language, source=[root / "en"], **options).lint()


def compared(write, source, translation, language="fr", pack="demo.gear", **options):
    """The findings on two texts."""
    entries = ({"Rope": {"description": html if "<" in html else f"<p>{html}</p>"}} for html in (source, translation))
    return linted(write, *entries, language, pack, **options)
