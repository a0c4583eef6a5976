"""The checks that need only the text: enrichers, debris, repeated blocks and spelling."""

import pytest

from converter import Compendium
from tests.builders import a_module, an_item

LONG = "<p>Whoever rings the bell after dark owes the ferryman a story, and it had better be a true one.</p>"


@pytest.fixture
def found(write):
    def lint_text(html, system=None):
        findings = Compendium(write(a_module(system, gear=[an_item("Thow", html)]))).lint(ignore=["link"])
        return [(finding.code, finding.severity, finding.text) for finding in findings]

    return lint_text


@pytest.mark.parametrize(
    ("html", "system", "code", "severity"),
    [
        ("[[/r 2d6]", None, "enricher-malformed", "error"),
        ("[[/r 2dd6]]", "dnd5e", "enricher-malformed", "error"),
        ("[[/damage 2d fire]]", "dnd5e", "enricher-malformed", "error"),
        ("[[/r (1d6 + 2]]", None, "enricher-malformed", "warning"),
        ("[[/r 1d6 − 1]]", "dnd5e", "enricher-malformed", "error"),
        ("[[/r 1d6 +]]", "dnd5e", "enricher-malformed", "error"),
        ("[/r 1d6]", None, "enricher-malformed", "error"),
        ("@UUID[Item.a]{<em>x</em>}", None, "enricher-malformed", "error"),
        ("@Mood[glum}", None, "enricher-malformed", "warning"),
        ("@Ref[name]", "crucible", "enricher-unknown", "error"),
        ("&amp;Refrence[prone]", "dnd5e", "enricher-unknown", "error"),
        ("@Mood[glum]", "crucible", "enricher-unknown", "warning"),
        ("@uuid[Item.a]", None, "enricher-unknown", "error"),
        ("<p> </p>", None, "html-debris", "note"),
        ("\u200b", None, "html-debris", "note"),
        ("@Damage[2d[fire]]", "pf2e", "enricher-malformed", "error"),
        ("@Condition[prone]{down}", "crucible", "enricher-malformed", "note"),
        ("[[/r 1d4 rounds]]", "dnd5e", "enricher-malformed", "error"),
        ("[[/r 2s6]]", "dnd5e", "enricher-malformed", "error"),
        ("[[r/ 1d4]]", "dnd5e", "enricher-malformed", "error"),
        ("recieve", None, "spelling", "warning"),
    ],
)
def test_faults(found, html, system, code, severity):
    assert found(f"<div>It is the {html} of the day.</div>", system) == [(code, severity, html)]


@pytest.mark.parametrize(
    ("html", "system"),
    [
        ("@Mood[glum] [[/ponder 2]] [[a wiki page]] [[1, 2], [3]]", None),
        ("[[/r 4df]] [[/r (@level)d6[fire] # a - b]] [[/r 1d(@x)]] [[/damage]] [[LOOKUP @name]] [[/r 2d@x]]", "dnd5e"),
        ("@Damage[(2d4+1)[cold]|options:a-] @Check[reflex|dc:resolve(@x)]", "pf2e"),
        ("<script>'<p></p> @UUID [a]'</script><!-- <p></p> \u200b [/r 1d6] -->", None),
        ("<p>ภาษา\u200bไทย</p>", None),
        ("<table><tr><td><p></p></td></tr></table>", None),
        (f"<h2>By day</h2>{LONG}<h2>By night</h2>{LONG}", None),
        (f"<table><tr><td>{LONG}</td><td>{LONG}</td><td>{LONG}</td></tr></table>", None),
        ("<p>Roll the WIL die with Teh and the thow. @Mood[recieve]</p>", None),
        ("<p>Write to the recieve@example.org or to the www.recieve.org, and use the recieveGift of it.</p>", None),
        ('<p class="recieve">It is the <code>recieve</code> of the pre-recieve and the recieveé.</p>', None),
        ("<p>Son adresse est un exemple de langage et de connexion.</p>", None),
    ],
)
def test_no_false_alarm(found, html, system):
    assert found(html, system) == []


def test_a_double_paste(found):
    assert found(f"<p>Intro</p>{f'<h2>Bell</h2>{LONG}' * 2}") == [
        ("duplicate-block", "warning", f"<h2>Bell</h2>{LONG}")
    ]


def test_a_name_that_is_used_again_and_again_is_reported_once(found):
    assert found("@Mood[glum] " * 5, "crucible") == [("enricher-unknown", "warning", "@Mood[glum]")]


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f", "&nbsp;"])
def test_any_space_inside_an_enricher(found, space):
    faults = found(f"@UUID[Item.a]{space}{{Oar}} @Condition{space}[prone] @Harbour{space}[1]", "crucible")
    assert [text for *_, text in faults] == [f"@UUID[Item.a]{space}", f"@Condition{space}["]


def test_several_spaces_before_a_bracket(found):
    assert found("@UUID  [Item.a]") == [("enricher-malformed", "error", "@UUID  [")]


def test_a_link_that_lacks_its_bracket_leaves_the_next_roll_alone(found):
    assert found("@UUID[Item.a{Oar} and [[/r 1d6[cold]]]") == [("enricher-malformed", "error", "@UUID[Item.a{Oar}")]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("[/r 1d100]", "Write [[/r 1d100]]"),
        ("[[/r 1d4 rounds]]", "Write [[/r 1d4]] rounds"),
        ("[[/r 3d8 × 2]]{harm}", "Write [[/r 3d8 * 2]]{harm}"),
        ("[[/r 3d8 +]]", 'Correct the formula "3d8 +".'),
        ("@UUID(Item.oar)", "Write @UUID[Item.oar]"),
        ("@UUID[Item.oar]Oar}", "Write {Oar}"),
        ("@Mood[glum", "Write @Mood[glum]"),
    ],
)
def test_advice_quotes_the_text(write, typed, advice):
    [finding] = Compendium(write({"a.html": f"<p>Then {typed} follows.</p>"})).lint(select=["enricher"])
    assert finding.suggestion == advice


def test_a_rare_name_beside_a_common_one_in_a_system_that_is_not_known(found):
    common = "[[/ponder a]] " * 10
    assert found(f"{common} [[/pondre a]] [[/Ponder a]] [[/sulk a]]") == [
        ("enricher-unknown", "warning", "[[/pondre a]]")
    ]


@pytest.mark.parametrize(
    ("html", "severities"),
    [
        ("<table><colgroup><col></col></colgroup><tr><td>Oil</td></tr></table>", ["note"]),
        ("<p><p>Wick</p></p>", ["note"]),
        ('<div class="box"><p>Wick</p>', ["note"]),
        ("<p><b>Wick</p>", ["error"]),
        ("<p>Oil</span> and <b>wick</p>", ["note", "error"]),
        ('<input {{#if lit}}checked{{/if}} title="{{localize "A.B"}}">', []),
    ],
)
def test_damage_that_a_browser_shows_as_meant_is_a_note(found, html, severities):
    assert [severity for code, severity, _ in found(html) if code == "html-broken"] == severities


def test_spelling_in_a_name(write):
    gear = [an_item("Essense", "It is the soul of the sea."), an_item("Architech", "The Architech is in the yard.")]
    [finding] = Compendium(write(a_module(gear=gear))).lint(select=["spelling"])
    assert (finding.text, finding.line) == ("Essense", 3)


@pytest.mark.parametrize(
    ("typed", "severity", "meant"),
    [
        ("in shore", None, None),
        ("harbourmas ter", "warning", "harbourmaster"),
        ("harbour- master", "warning", "harbourmaster"),
        ("Anchorand", "warning", "Anchor and"),
        ("theanchor", "warning", "the anchor"),
        ("harbuormaster", "warning", "harbourmaster"),
        ("harbormaster", "note", "harbourmaster"),
    ],
)
def test_slips_of_the_words_that_a_package_uses_often(write, typed, severity, meant):
    usual = [
        an_item(f"Buoy{letter}", f"The harbourmaster and the anchor lie inshore, {letter}.") for letter in "BCDEFGHIJK"
    ]
    gear = [*usual, an_item("Oar", f"It is the {typed} of the day.")]
    findings = Compendium(write(a_module(gear=gear))).lint(select=["spelling"])
    assert [(each.severity, each.suggestion.split(",")[0]) for each in findings] == [
        (severity, f"Write {meant}")
    ] * bool(meant)
