"""Code that fails is named, and a result that cannot be trusted is unknown."""

import sys

import pytest

from converter.profile import Profile
from converter.sandbox import Unknown, process
from tests.sandbox.systems import deriving, found_by, packages_in, started, write_system


def only_fault(root, files):
    with started(write_system(root, files)) as system:
        profile = Profile("raft")
        system.fill(profile)
        assert not profile.running
        assert isinstance(found_by(system), Unknown)
        [fault] = system.faults
    assert (fault.code, fault.severity) == ("system-failed", "error")
    return fault


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ('\nthrow new Error("no rudder");', "Error: no rudder"),
        ('\nHooks.once("init", () => CONFIG.RAFT.oars);', "reading 'oars'"),
        ("\nconst = 1;", "SyntaxError"),
        ('\nimport "./lost.mjs";', '"lost.mjs"'),
    ],
)
def test_an_error_is_named_with_its_file_and_line(tmp_path, part, cause):
    fault = only_fault(tmp_path, {"raft.mjs": 'import "./a part.mjs";', "a part.mjs": part})
    assert (fault.where.name.rpartition("/")[2], fault.position[0]) == ("a part.mjs", 2)
    assert cause in fault.message
    assert "compendium-" not in fault.message


def test_code_that_never_returns_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS", 0.5)
    assert "did not finish in 0.5 seconds" in only_fault(tmp_path, {"raft.mjs": "while (true) {}"}).message


def test_code_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "MEMORY_MIB", 32)
    script = "const kept = []; while (true) kept.push(new Array(1e5).fill(0));"
    assert "more than 32 MiB" in only_fault(tmp_path, {"raft.mjs": script}).message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory outside the heap")
def test_code_cannot_take_more_memory_as_buffers(tmp_path):
    script = "const kept = Array.from({length: 6}, () => new ArrayBuffer(2 ** 30));"
    assert "allocation failed" in only_fault(tmp_path, {"raft.mjs": script}).message


def test_code_that_exits_is_named(tmp_path):
    script = "Deno.exit(3);"
    assert "exited with status 3" in only_fault(tmp_path, {"raft.mjs": script}).message


def test_code_that_waits_for_ever_is_named(tmp_path):
    assert "never" in only_fault(tmp_path, {"raft.mjs": "await new Promise(() => {});"}).message


def test_an_error_in_a_later_hook_is_a_note_and_the_system_runs(tmp_path):
    script = deriving("7", 'Hooks.once("setup", () => { throw new Error("no flag"); });')
    with started(write_system(tmp_path, {"raft.mjs": script})) as system:
        assert (found_by(system), [fault.severity for fault in system.faults]) == (7, ["note"])


def test_an_error_in_one_document_stops_no_other_and_is_a_note_unless_its_data_is_made_up(tmp_path):
    with started(write_system(tmp_path, {"raft.mjs": deriving("this.system.oars.length")})) as system:
        records = [{"type": "rower"}, {"type": "rower", "system": {"oars": [1, 2]}}, {"type": "rower"}]
        [[first], [second], _] = system.probe("Actor", records, ["system.found"])
        assert (type(first), second) == (Unknown, 2)
        assert system.faults == []
        assert isinstance(system.blank("Actor", "rower"), Unknown)
        assert [(fault.severity, fault.position[0]) for fault in system.faults] == [("note", 4)]


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("canvas.grid.size > 50 ? 1 : 2", "canvas.grid"),
        ("game.tooltip ? 1 : 2", "game.tooltip"),
        ("early", "foundry.canvas.size"),
        ("Math.random()", "chance"),
        ("0 / 0", "NaN"),
        ('fromUuidSync("Compendium.other.gear.Item.oar0000000000000")?.name ?? "none"', "not among the input"),
        ("(() => { try { return this.lacking(); } catch (error) { console.error(error); return 0; } })()", "lacking"),
    ],
)
def test_a_value_that_cannot_be_trusted_is_unknown(tmp_path, expression, reason):
    script = deriving(expression, "const early = `a ${foundry.canvas.size}`;")
    with started(write_system(tmp_path, {"raft.mjs": script})) as system:
        assert reason in found_by(system).reason


def test_an_enrichers_words_are_unknown_if_they_cannot_be_trusted(tmp_path):
    script = """
const WORDS = {
  sound: () => 'two <i aria-label="oars"></i><a aria-label="Row"></a>',
  symbols: () => '<b class="knot">k</b>',
  picture: () => "<img>",
  placeholder: () => canvas.grid.units,
  label: () => game.i18n.localize("CORE.Unknown"),
  absent: () => `${game.absent} oars`,
  waiting: () => new Promise(() => {}),
};
CONFIG.TextEditor.enrichers.push({pattern: /@Say\\[(\\w+)]/g, async enricher([, key]) {
  return Object.assign(document.createElement("span"), {innerHTML: await WORDS[key]()});
}});"""
    write_system(tmp_path / "raft", {"raft.mjs": script, "raft.css": ".sheet .knot { font-family: Raft Glyphs; }"})
    (tmp_path / "note.html").write_text("<p>A note.</p>")
    [note] = packages_in(tmp_path / "note.html")[0].documents()
    with started(tmp_path / "raft") as system:
        keys = ("sound", "symbols", "picture", "placeholder", "label", "absent", "waiting")
        sound, *others = system.enrich((f"@Say[{key}]", note) for key in keys).values()
    assert sound == "two oars"
    assert [type(words) for words in others] == [Unknown] * 6
