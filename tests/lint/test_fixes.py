import json
import shutil

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from converter import Compendium
from converter.fixing import fix_files
from converter.lint.findings import Patch
from converter.lint.fixes import patches_of, plan_rewrites
from converter.markup.browser import content
from converter.model import Document, File, Passage
from converter.offsets import Edit
from tests.builders import a_module, an_id, an_item, snapshot
from tests.repair.mending import repair_html

FOLDED = """\
# Mind the gap.
name:   Ferry
content: >-
  <p>The rope is old, and the water
  is cold.</p><h3>Fares</h43><p>Pay <b>first.</p>
flags: {a:  1}
"""


@pytest.mark.parametrize(
    ("name", "before", "changes"),
    [
        ("a.yml", FOLDED, {"</h43>": "</h3>", "first.": "first.</b>"}),
        ("a.yml", FOLDED.replace("\n", "\r\n"), {"</h43>": "</h3>", "first.": "first.</b>"}),
        ("a.yml", "name: A\ncontent: '<p>It''s <b><i>so</p>'", {"so": "so</i></b>"}),
        (
            "a.json",
            '\ufeff{"name":"\\u00e9","content":"<p class=“a”>\\ud83d\\ude00 <b>\\u00e9<\\/p>"}',
            {"“a”": '\\"a\\"', "e9<": "e9</b><"},
        ),
        ("a.html", "<p>One</p>\r\n<p></p><p>[[/r 1d6] days</p>", {"\r\n<p></p>": "", "6]": "6]]"}),
        ("a.md", "# *Trap*\n\nIt deals [[/r 1d6] harm & more.\n", {"6]": "6]]"}),
        ("a.txt", "Trap\n\n- It deals [[/r 1d6] harm & more.\n", {"6]": "6]]"}),
    ],
)
def test_a_fix_changes_the_fault_and_no_other_byte(run, write, name, before, changes):
    folder = write({name: before})
    assert run("lint", ".", "--diff", status=1).stdout.startswith(f"--- {name}")
    assert snapshot(folder) == {name: before.encode()}
    run("lint", ".", "--fix")
    for old, new in changes.items():
        before = before.replace(old, new)
    assert snapshot(folder) == {name: before.encode()}


def test_a_finding_points_into_folded_yaml(write):
    finding = Compendium(write({"a.yml": FOLDED})).lint()[0]
    assert FOLDED.split("\n")[finding.line - 1][finding.column - 1 :].startswith("</h43>")


def test_a_fix_that_would_change_another_field_is_not_made(run, write):
    before = "name: A\ncontent: &text <h3>A</h43><p>B\nflags: *text\n"
    folder = write({"a.yml": before})
    assert "1 finding could not be fixed" in run("lint", ".", "--fix", status=1).stderr
    assert (folder / "a.yml").read_text() == before


def test_guesses_need_to_be_asked_for(run, write):
    text = f"You recieve the @UUID[Compendium.demo.gears.Item.{an_id('oar')}]."
    file = write(a_module(gear=[an_item("Oar", text)])) / "packs/_source/gear/0.json"
    before = file.read_text()
    assert "2 findings can be fixed by a guess" in run("lint", ".", "--fix", status=1).stderr
    assert file.read_text() == before
    run("lint", ".", "--fix", "--unsafe-fixes")
    assert file.read_text() == before.replace("recieve", "receive").replace("gears", "gear")


def test_a_fixed_file_keeps_its_mode(run, write):
    file = write({"a.html": "<h3>A</h43><p>B"}) / "a.html"
    file.chmod(0o640)
    run("lint", ".", "--fix")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("<h3>A</h3><p>B", 0o640)


@pytest.mark.parametrize("path", ["a.zip", "in/a.db"])
def test_archives_and_databases_are_never_written(run, write, path):
    folder = write(
        {"in/a.html": "<h3>A</h43><p>B", "in/a.db": '{"_id": "a", "name": "A", "content": "<h3>A</h43><p>B"}'}
    )
    shutil.make_archive(folder / "a", "zip", folder / "in")
    before = snapshot(folder)
    assert "fvtt package unpack" in run("lint", path, "--fix", status=1).stderr
    assert snapshot(folder) == before


damaged = st.lists(
    st.sampled_from(["<p>", "</p>", "<b>", "</h43>", "<h3>", "</dl", "é'\" ", "some long words " * 3]),
    min_size=1,
    max_size=8,
)
writers = st.sampled_from(
    [("json", json.dumps), ("yml", yaml.safe_dump), ("yml", lambda data: yaml.safe_dump(data, default_style=">"))]
)


@given(damaged.map(lambda parts: f"A{''.join(parts)}Z"), writers)
def test_fixing_a_file_gives_what_repair_gives(tmp_path, html, writer):
    ending, dump = writer
    file = tmp_path / f"a.{ending}"
    file.write_text(dump({"name": "A", "content": html}))
    patches = patches_of(Compendium(file).lint(select=["html-broken"]), unsafe=False)
    for rewrite in plan_rewrites(patches):
        fixed = yaml.safe_load(rewrite.after)
        assert fixed["name"] == "A"
        assert rewrite.fixed < len(patches) or fixed["content"] == repair_html(html)


@pytest.mark.parametrize(
    "html",
    [
        '<p>Calm.</p><script>var a = "<p></p>";</script><!-- <p></p> -->',
        '<input placeholder="{{localize "A.B"}}"><p></p>[[/r 1d6]',
        '<span data-visibility="gm">A clue.<p>The butler.</p>',
        "<p>One <!-- two</p>",
        "<div>One<p></p>two</div>",
    ],
)
def test_what_no_fix_touches(run, write, html):
    folder = write({"a.html": html})
    run("lint", ".", "--fix", "--unsafe-fixes", status=None)
    assert snapshot(folder) == {"a.html": html.encode()}


@pytest.mark.parametrize("html", ["<p>It deals <Damage Type> harm.</p>", "<p>One</p><p>&nbsp;</p><p>Two</p>"])
def test_a_fix_that_changes_what_a_browser_shows_is_unsafe(run, write, html):
    file = write({"a.html": html}) / "a.html"
    run("lint", ".", "--fix", status=None)
    assert file.read_text() == html
    run("lint", ".", "--fix", "--unsafe-fixes")
    assert file.read_text() != html


def test_a_read_only_file_is_not_written(run, write):
    file = write({"a.html": "<p><b>Open.</p>"}) / "a.html"
    file.chmod(0o444)
    assert "read-only" in run("lint", ".", "--fix", status=1).stderr
    assert file.read_text() == "<p><b>Open.</p>"


@pytest.mark.parametrize(
    ("old", "new", "safe", "is_written"),
    [
        ("Open", "Ajar", True, True),
        ("<p>", '<p class="a">', True, True),
        ("Open", "<!--Open-->", True, False),
        ("note", "memo", False, False),
        (' class="secret"', "", False, False),
    ],
)
def test_a_wrong_fix_from_any_check_is_refused(write, old, new, safe, is_written):
    html = '<p>Open.</p><!-- note --><section class="secret">Shut.</section>'
    file = File("a.html", str(write({"a.html": html}) / "a.html"))
    passage = Passage(Document("Text", "", "A", file), "text", html, html, file)
    edits = (Edit(html.index(old), html.index(old) + len(old), new),)
    assert bool(list(plan_rewrites([Patch(0, passage, edits, edits, safe)]))) is is_written


paragraphs = st.sampled_from(["<p></p>", "<p> </p>", f"<p>{'Some long words. ' * 6}</p>", "<p>A.</p>"])
gaps = st.sampled_from(["", " ", "\n", "\n\n"])


@given(st.lists(st.tuples(paragraphs, gaps), min_size=1, max_size=5), st.sampled_from([">", "|", "'", '"', None]))
def test_every_empty_paragraph_in_yaml_gets_fixed(tmp_path, parts, style):
    html = "".join(paragraph + gap for paragraph, gap in parts) + "<p>End.</p>"
    file = tmp_path / "a.yml"
    file.write_text(yaml.safe_dump({"name": "A", "content": html}, default_style=style))
    _, left = fix_files(lambda: Compendium(file).lint(select=["html"]), unsafe=False)
    assert left == []
    assert content(yaml.safe_load(file.read_text())["content"]) == content(html)


def test_a_diff_breaks_lines_only_where_the_file_does(run, write):
    write({"a.html": "<h3>A</h43><p>B\u2028C</p>\n"})
    diff = run("lint", ".", "--diff", status=1).stdout
    assert diff.split("\n")[3:] == ["-<h3>A</h43><p>B\u2028C</p>", "+<h3>A</h3><p>B\u2028C</p>", ""]


def test_a_fix_of_signs_leaves_a_rolls_flavour_alone(run, write):
    file = write({"a.html": "<p>[[/r 1d6[cold–wet] − 1]]</p>"}) / "a.html"
    run("lint", ".", "--fix")
    assert file.read_text("utf-8") == "<p>[[/r 1d6[cold–wet] - 1]]</p>"


def test_a_fix_of_a_path_keeps_its_query(run, write):
    oar = an_item("Oar", "Ash.", img="modules/demo/oar.svg?v=2")
    file = write(a_module(gear=[oar]) | {"Oar.svg": "<svg/>"}) / "packs/_source/gear/0.json"
    before = file.read_text()
    run("lint", ".", "--fix")
    assert file.read_text() == before.replace("oar.svg", "Oar.svg")
