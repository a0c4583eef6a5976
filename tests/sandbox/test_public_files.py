"""For players, the system's code cannot get a secret from a file."""

from contextlib import closing

import pytest

from converter.repair.audience import hide_from_players
from converter.sandbox.system import start_system
from tests.builders import an_item
from tests.sandbox.systems import deriving, found_by, packages_in, write_system

TEXT = '<p>Sturdy.</p><section class="secret">It is cursed.</section>'
FILES = {
    "packs/gear/oar.json": an_item("Oar", TEXT),
    "packs/gear/net.yml": f"_id: net0000000000000\nname: Net\ntype: loot\nsystem:\n  notes: '{TEXT}'\n",
    "notes/draft.json": [{"draft": an_item("Pole", TEXT)}],
    "lang/en.json": {"RAFT": {"Oar": TEXT}},
    "winds.json": {"north": "Sturdy"},
}
MANIFEST = {
    "description": TEXT,
    "packs": [{"name": "gear", "type": "Item"}],
    "languages": [{"lang": "en", "path": "lang/en.json"}],
}


def read_by(root, before, for_players):
    """Gives the value that a script leaves in `found`."""
    packages = packages_in(write_system(root, FILES | {"raft.mjs": deriving("found", before)}, **MANIFEST))
    if for_players:
        hide_from_players(packages, [])
    with closing(start_system(packages, for_players=for_players)) as system:
        return found_by(system)


@pytest.mark.parametrize("for_players", [False, True])
def test_a_fetched_file_has_no_secret(tmp_path, for_players):
    paths = [*FILES, "system.json"]
    script = f"""const read = async (path) => (await fetch("systems/raft/" + path)).text();
const found = await Promise.all({paths}.map(read));"""
    texts = dict(zip(paths, read_by(tmp_path, script, for_players), strict=True))
    if for_players:
        assert "cursed" not in repr(texts)
        assert [path for path in paths if "Sturdy" in texts[path]] == ["lang/en.json", "winds.json", "system.json"]
    else:
        assert [path for path in paths if "cursed" not in texts[path]] == ["winds.json"]


@pytest.mark.parametrize("for_players", [False, True])
@pytest.mark.parametrize("attributes", ["", ' with {type: "json"}'])
def test_an_imported_file_has_no_secret(tmp_path, attributes, for_players):
    script = f'import found from "./packs/gear/oar.json"{attributes};'
    assert ("cursed" in repr(read_by(tmp_path, script, for_players))) != for_players


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_an_enricher_cannot_put_a_secret_on_a_page(run, tmp_path, audience):
    script = """CONFIG.TextEditor.enrichers.push({pattern: /@Peek\\[(\\w+)]/g, async enricher([, name]) {
  const source = await (await fetch(`systems/raft/packs/gear/${name}.json`)).text();
  return Object.assign(document.createElement("span"), {textContent: "peeked " + source.match(/cursed/)});
}});"""
    files = FILES | {"raft.mjs": script, "packs/gear/pole.json": an_item("Pole", "<p>@Peek[oar]</p>")}
    write_system(tmp_path / "raft", files, **MANIFEST)
    run("convert", "raft", "-o", "out", "--run-system", "--audience", audience)
    [page] = tmp_path.glob("out/docs/**/pole.md")
    assert ("cursed" in page.read_text("utf-8")) == (audience == "gm")
