"""With the patterns of a running system, `enricher-unknown` is exact."""

import pytest

from converter.foundry.index import Index
from converter.lint.check import Context
from converter.lint.checks.text import unknown_enrichers
from converter.profile import EnricherPattern, Profiles
from converter.read.inputs import read_inputs
from tests.builders import a_module, an_item

PATTERNS = [
    EnricherPattern(r"\[\[\/(?<type>ponder|sulk)(?<config> [^]*?)?]]", "gi"),
    EnricherPattern(r"&Mood\[(\w+)]", "g"),
]


@pytest.fixture
def judged(write):
    def judge(html, patterns=PATTERNS):
        packages, _ = read_inputs([str(write(a_module("skiff", gear=[an_item("Oar", html)])))])
        profiles = Profiles()
        profile = profiles.declare("skiff")
        profile.running, profile.enrichers = True, patterns
        context = Context(packages, list(packages[0].passages()), Index(packages), profiles=profiles)
        return [(fault.severity, fault.suggestion) for fault in unknown_enrichers.CHECK.find(context)]

    return judge


def test_what_a_pattern_or_foundry_reads_is_known(judged):
    assert judged("[[/PONDER a]] [[/sulk]] &amp;Mood[glum] [[/r 1d6]] @UUID[Item.a]") == []


@pytest.mark.parametrize(
    ("html", "severity", "advice"),
    [
        ("[[/pondre a]]", "error", "Did you mean [[/ponder]]?"),
        ("&amp;Mood[very glum]", "error", "Check its brackets"),
        ("[[/dance a]]", "warning", "If a module registers it"),
    ],
)
def test_what_no_pattern_reads(judged, html, severity, advice):
    [fault] = judged(html)
    assert fault[0] == severity
    assert fault[1].startswith(advice)


def test_a_pattern_that_python_cannot_read_proves_nothing(judged):
    assert judged("[[/dance a]]", [*PATTERNS, EnricherPattern(r"\p{L}+", "u")]) == []
