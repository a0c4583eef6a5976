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
