"""With the patterns and tables of a running system, the checks of enrichers are exact."""

from converter import Compendium
from converter.lint.checks.text.patterns import registered_patterns
from converter.profile import EnricherPattern, Profile
from tests.builders import a_module, an_item

CODE = r"""
Hooks.once("init", () => {
  CONFIG.statusEffects = [{id: "seasick", name: "Seasick"}, {id: "soaked", name: "Soaked"}];
  CONFIG.TextEditor.enrichers.push(
    {pattern: /\[\[\/(?<type>ponder|sulk)(?<config> [^]*?)?]]/gi, enricher: () => null},
    {pattern: /&Mood\[(\w+)]/g, enricher: () => null},
  );
});
"""
SOUND = "[[/PONDER a]] [[/sulk]] &amp;Mood[soaked] [[/r 1d6]]"
FAULTY = "[[/pondre a]] &amp;Mood[very glum] [[/dance a]] &amp;Mood[seasik]"


def test_the_running_system_decides(write):
    files = a_module("demo", gear=[an_item("Oar", f"{SOUND} {FAULTY}")])
    files |= {"system.json": files.pop("module.json") | {"esmodules": ["main.mjs"]}, "main.mjs": CODE}
    folder = write(files)
    assert Compendium(folder).lint(select=["enricher"]) == []
    findings = Compendium(folder, run_system=True).lint(select=["enricher"])
    assert [(finding.severity, finding.suggestion.split(",")[0]) for finding in findings] == [
        ("error", "Did you mean [[/ponder]]?"),
        ("error", "Check its brackets"),
        ("warning", "If a module registers it"),
        ("warning", 'Did you mean "seasick"?'),
    ]


def test_a_pattern_that_python_cannot_read_proves_nothing():
    profile = Profile("demo", enrichers=[EnricherPattern("@Mood"), EnricherPattern(r"\p{L}+", "u")], running=True)
    assert registered_patterns(profile) is None
