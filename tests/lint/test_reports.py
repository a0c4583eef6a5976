import json

from converter import schemas
from tests.builders import a_module, an_id, an_item


def test_text_shows_the_place_an_excerpt_what_to_do_and_counts(run, write):
    write({"a.html": "<p>剣</p>\n  <h3>剣</h43>"})
    assert run("lint", "a.html", status=1).stdout == (
        "a.html:2:8: error[html-broken] </h43> is a mangled </h3>\n"
        "  2 | <h3>剣</h43>\n"
        "    |       ^^^^^^\n"
        "  help: Write </h3>, then check that the text reads as meant. [--fix]\n"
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
    assert "in 3 copies" in report


def test_formats_for_programs(run, write):
    write({"a, b.html": "\n<h3>A</h43>"})
    assert schemas.violation("findings", json.loads(run("lint", ".", "--format", "json", status=1).stdout)) is None
    [sarif] = json.loads(run("lint", ".", "--format", "sarif", status=1).stdout)["runs"]
    assert sarif["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b.html"},
        "region": {"startLine": 2, "startColumn": 6},
    }
    assert "html-broken" in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    [annotation] = run("lint", ".", "--format", "github", status=1).stdout.splitlines()
    assert annotation.startswith("::error file=a%2C b.html,line=2,col=6,title=html-broken::</h43> is")


def test_an_input_cannot_steer_the_terminal(run, write):
    write({"a.html": "<b>\x1b[2J"})
    assert "\x1b" not in run("lint", ".", status=1).stdout
