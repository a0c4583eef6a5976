import pickle
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from converter import analysis, cache
from converter.cache import Cache
from converter.foundry.index import Index
from converter.write import drafts
from converter.write.watched_index import WatchedIndex
from tests.builders import FIXTURES, a_module, an_id, an_item, snapshot

SECRET = '<section class="secret"><p>The cook did it.</p></section>'


def a_store(oar="<p>An <b>oar.</p>"):
    return a_module(root="mod/", gear=[an_item("Oar", oar + SECRET), an_item("Net", "<p>A net.</p>")])


@pytest.fixture
def files_read(monkeypatch):
    names, analyse = [], analysis.analyse

    def recording(job, facts):
        names.append(job.file.name.rpartition("/")[2])
        return analyse(job, facts)

    monkeypatch.setattr(analysis, "analyse", recording)
    return names


def test_only_a_changed_file_is_read_again(run, write, files_read):
    write(a_store())
    first = run("lint", "mod", status=1).stdout
    assert (run("lint", "mod", status=1).stdout, files_read) == (first, ["0.json", "1.json"])
    write(a_store("<p>An oar.</p>"))
    run("lint", "mod")
    assert files_read[2:] == ["0.json"]


def test_other_code_reads_everything_again(run, write, files_read, monkeypatch):
    write(a_store())
    run("lint", "mod", status=1)
    monkeypatch.setattr(cache, "_program_digest", lambda: b"another release")
    run("lint", "mod", status=1)
    assert len(files_read) == 4


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_the_output_is_the_same_with_and_without_it(run, write, cache_folder, audience):
    folder = write(a_store())
    run("convert", "mod", "-o", "none", "--audience", audience, "--no-cache")
    assert not snapshot(cache_folder)
    run("convert", "mod", "-o", "cold")
    for output in ("first", "second"):
        run("convert", "mod", "-o", output, "--audience", audience)
        assert snapshot(folder / output) == snapshot(folder / "none")


def pickled(**values):
    return {key.encode(): pickle.dumps(value) for key, value in values.items()}


def test_what_was_used_longest_ago_is_dropped(tmp_path):
    kept = Cache(tmp_path, most_bytes=2_500)
    kept.store(pickled(a=bytes(1_000)))
    kept.store(pickled(b=bytes(1_000)))
    kept.load([b"a"])
    kept.store(pickled(c=bytes(1_000)))
    assert list(kept.load([b"a", b"b", b"c"])) == [b"a", b"c"]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"no database" * 20])
def test_a_damaged_file_is_a_miss_and_is_replaced(tmp_path, damage):
    kept = Cache(tmp_path)
    kept.store(pickled(a=b"tide" * 50_000))
    [path] = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert kept.load([b"a"]) == {}
    kept.store(pickled(a=b"ebb"))
    assert kept.load([b"a"]) == {b"a": b"ebb"}


def test_a_damaged_value_is_a_miss(tmp_path):
    Cache(tmp_path).store(pickled(a=b"tide", b=b"wind"))
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes().replace(b"tide", b"tidy"))
    assert Cache(tmp_path).load([b"a", b"b"]) == {b"b": b"wind"}


def test_a_folder_that_cannot_be_made_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    kept = Cache(tmp_path / "file" / "cache")
    kept.store(pickled(a=b"tide"))
    assert kept.load([b"a"]) == {}


def test_runs_at_the_same_time_get_their_own_values(tmp_path):
    def use(number):
        values = {bytes([number, each]): bytes([number]) * 1_000 for each in range(50)}
        Cache(tmp_path).store({key: pickle.dumps(value) for key, value in values.items()})
        return Cache(tmp_path).load(values).items() <= values.items()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, range(8)))
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.fixture
def drafted(monkeypatch):
    titles, compose = [], drafts.compose

    def recording(page, enrichment):
        titles.append(page.title)
        return compose(page, enrichment)

    monkeypatch.setattr(drafts, "compose", recording)
    return titles


def a_chain(knot):
    """Net embeds Rope, which embeds Knot. Oar has nothing to do with them."""
    embeds = {name: f"<p>@Embed[Compendium.demo.gear.Item.{an_id(name)}]</p>" for name in ("rope", "knot")}
    gear = [an_item("Net", embeds["rope"]), an_item("Rope", embeds["knot"]), an_item("Knot", knot)]
    return a_module(root="mod/", gear=[*gear, an_item("Oar", "<p>Long.</p>", type="weapon")])


def test_an_edit_drafts_only_the_pages_that_show_it(run, write, drafted):
    folder = write(a_chain("<p>Loose.</p>"))
    run("convert", "mod", "-o", "out")
    drafted.clear()
    write(a_chain("<p>Tight.</p>"))
    run("convert", "mod", "-o", "out")
    assert sorted(drafted) == ["Knot", "Net", "Rope"]
    assert "Tight." in (folder / "out/docs/gear/net.md").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("packs/_source/gear/whale-oil.json", "Whale Oil", "Seal Oil"),
        ("packs/_source/gear/storm-lantern.json", "No wind", "No gale"),
        ("packs/_source/tables/flotsam.json", "1d", "2d"),
        ("packs/_source/crew/wrecker.yml", "value: 14", "value: 18"),
        ("module.json", '"label": "', '"label": "Old '),
        ("compendium.toml", "Tide", "Ebb"),
        ("compendium.toml", "system.weight", "system.price"),
        ("templates/Actor.jinja", "Ahoy", "Avast"),
    ],
)
def test_after_any_edit_the_pages_are_those_of_a_first_run(run, tmp_path, write, file, old, new):
    shutil.copytree(FIXTURES / "saltmere", tmp_path / "mod")
    settings = '[properties."Item.weapon"]\nTide = "system.weight"\n'
    has_template = file.startswith("templates")
    write({"mod/compendium.toml": f'templates = "templates"\n{settings}' if has_template else settings})
    write({"mod/templates/Actor.jinja": "<p>Ahoy</p>"})
    run("convert", "mod", "-o", "before")
    write({f"mod/{file}": (tmp_path / "mod" / file).read_text("utf-8").replace(old, new)})
    run("convert", "mod", "-o", "warm")
    run("convert", "mod", "-o", "cold", "--no-cache")
    assert snapshot(tmp_path / "warm") == snapshot(tmp_path / "cold") != snapshot(tmp_path / "before")


def test_every_way_to_a_document_through_the_index_is_watched():
    # A draft that found a document by an unwatched method would not be drafted again when that document changes.
    methods = {name for name, member in vars(Index).items() if callable(member) and not name.startswith("_")}
    assert methods - set(vars(WatchedIndex)) == {"find", "translated_target", "is_withheld"}
