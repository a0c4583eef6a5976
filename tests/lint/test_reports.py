import json
import re
import shutil

import pytest
import yaml_rs

from converter import schemas
from tests.builders import ROOT, a_module, an_id, an_item


def test_text_shows_the_place_an_excerpt_what_to_do_and_counts(run, write):
    write({"a.html": "<p>剣</p>\n  <p>剣<b>Open</p>"})
    assert run("lint", "a.html", status=1).stdout == (
        "a.html:2:7: error[html-broken] <b> is never closed\n"
        "  2 | <p>剣<b>Open</p>\n"
        "    |      ^^^\n"
        "  help: Add </b>, then check that the text reads as meant. [--fix]\n"
        "\n"
        "     1  error    html-broken\n"
    )


def test_a_fault_in_an_item_that_actors_copy_is_shown_once(run, write):
    oar = an_item("Oar", "<b>Open")
    crew = [{"_id": an_id(f"hand{n}"), "name": "Hand", "type": "npc", "items": [oar]} for n in range(3)]
    write(a_module(gear=[oar], crew=crew))
    report = run("lint", ".", status=1).stdout
    assert report.count("never closed") == 1
    assert report.startswith("packs/_source/gear/0.json")
    assert "4 times in all" in report
    assert report.count("  Hand > Oar\n") == 3


def test_formats_for_programs(run, write):
    write({"a, b.html": "\n<p>A <b>Open</p>"})
    assert schemas.violation("findings", json.loads(run("lint", ".", "--format", "json", status=1).stdout)) is None
    [sarif] = json.loads(run("lint", ".", "--format", "sarif", status=1).stdout)["runs"]
    assert sarif["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b.html"},
        "region": {"startLine": 2, "startColumn": 6, "endLine": 2, "endColumn": 9},
    }
    assert "html-broken" in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    [annotation] = run("lint", ".", "--format", "github", status=1).stdout.splitlines()
    assert annotation.startswith("::error file=a%2C b.html,line=2,col=6,title=html-broken::<b> is")


@pytest.mark.parametrize("form", ["text", "github"])
def test_an_input_cannot_steer_the_terminal(run, write, form):
    oars = [an_item(f"{n}\x1b[2J\x9b\u202e\n::error::", "<b>\x1b[2J", _id=an_id(f"oar{n}")) for n in range(2)]
    write(a_module(gear=oars))
    report = run("lint", ".", "--format", form, "--select", "html-broken", status=1).stdout
    assert "[2J" in report
    assert not re.search("[\x1b\x9b\u202e]|\n::error::", report)


def test_places_are_cut_short_unless_the_code_is_selected(run, write):
    link = f"<p>@UUID[Compendium.demo.gear.Item.{an_id('gone')}]{{it}}</p>"
    write(a_module(gear=[an_item(f"Winch{n}x", link) for n in range(14)]))
    assert "and 3 more, which --select link-dead lists" in run("lint", ".", status=1).stdout
    assert run("lint", ".", "--select", "link-dead", status=1).stdout.count("  Winch") == 13


@pytest.mark.parametrize(("options", "listed"), [((), False), (("--notes",), True), (("--select", "input"), True)])
def test_notes_are_counted_and_listed_on_request(run, write, options, listed):
    write({"a.html": "<p>Calm.</p>", "colours.json": {"ink": "black"}})
    done = run("lint", ".", *options)
    assert done.stdout.endswith("     1  note     input-skipped\n")
    assert ("colours.json" in done.stdout, "--notes" not in done.stderr) == (listed, listed)


@pytest.mark.parametrize("form", ["text", "github", "sarif"])
def test_a_finding_in_a_database_names_its_document(run, write, form):
    write(
        {"gear.db": json.dumps({"_id": an_id("hand"), "name": "Hand", "type": "npc", "items": [an_item("Oar", "<b>")]})}
    )
    assert "Hand > Oar" in run("lint", "gear.db", "--format", form, status=None).stdout


def test_sarif_has_what_code_scanning_requires(run, write, tmp_path):
    def results(html):
        write({"in/a.html": html, "in/b.json": {}})
        [log] = json.loads(run("lint", tmp_path / "in", "--format", "sarif", status=1).stdout)["runs"]
        assert all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in log["tool"]["driver"]["rules"])
        return log["results"]

    before, after = results("<p><b>A</p><p><b>B</p>"), results("<p>Moved.</p>\n<p><b>A</p><p><b>B</p>")
    fingerprints = [each["partialFingerprints"]["primaryLocationLineHash"] for each in before + after]
    assert len(set(fingerprints)) == len(before) == 3
    assert after[-1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "in/b.json"},
        "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 2},
    }


def test_the_commit_hook_notices_a_changed_leveldb_file(run, write, tmp_path):
    [hook] = yaml_rs.loads((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    write({"module.json": {"id": "saltmere", "packs": [{"name": "gear", "type": "Item"}]}})
    shutil.copytree(ROOT / "tests/data/packs/gear", tmp_path / "packs/gear")
    changed = "packs/gear/000005.ldb"
    assert re.search(hook["files"], changed)
    report = run(*hook["entry"].split()[1:], changed, "--format", "github", status=1).stdout
    assert "::error file=packs/gear/CURRENT,title=link-dead::" in report
