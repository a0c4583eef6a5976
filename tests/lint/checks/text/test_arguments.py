import pytest

from converter import Compendium
from tests.builders import a_module, an_item


@pytest.fixture
def lint(write):
    def lint_text(html, system):
        return Compendium(write(a_module(system, gear=[an_item("Oar", html)]))).lint(select=["enricher-argument"])

    return lint_text


@pytest.mark.parametrize(
    ("system", "token", "typed", "meant"),
    [
        ("dnd5e", "&amp;Reference[{}]", "blindded", "blinded"),
        ("dnd5e", "[[/save {} 12]]", "wsi", "wis"),
        ("dnd5e", "[[/damage 1d6 {}]]", "fier", "fire"),
        ("crucible", "@Condition[{}]", "Prone", "prone"),
        ("pf2e", "@Check[{}|dc:15]", "reflx", "reflex"),
    ],
)
def test_a_slip_inside_an_enricher(lint, system, token, typed, meant):
    assert lint(token.format(meant), system) == []
    [finding] = lint(token.format(typed), system)
    assert (finding.severity, finding.suggestion) == ("warning", f'Did you mean "{meant}"?')
    assert finding.fixable == (typed.lower() == meant)


def test_a_word_that_a_module_may_add_is_a_note(lint):
    assert [finding.severity for finding in lint("@Condition[seasick]", "crucible")] == ["note"]


def test_a_system_that_is_not_known_goes_by_the_words_that_it_uses_often(lint):
    [finding] = lint("[[/douse brine]] " * 5 + "[[/douse brien]] [[/douse brines]] [[/douse tar]] [[/sip brian]]", None)
    assert finding.text == "[[/douse brien]]"
