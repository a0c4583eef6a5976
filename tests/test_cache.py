import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from converter import analysis, cache
from converter.cache import Cache
from tests.builders import a_module, an_item, snapshot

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


def test_what_was_used_longest_ago_is_dropped(tmp_path):
    kept = Cache(tmp_path, most_bytes=25)
    kept.store({b"a": bytes(10)})
    kept.store({b"b": bytes(10)})
    kept.load([b"a"])
    kept.store({b"c": bytes(10)})
    assert list(kept.load([b"a", b"b", b"c"])) == [b"a", b"c"]


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"no database" * 20])
def test_a_damaged_file_is_a_miss_and_is_replaced(tmp_path, damage):
    kept = Cache(tmp_path)
    kept.store({b"a": b"tide" * 50_000})
    [path] = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert kept.load([b"a"]) == {}
    kept.store({b"a": b"ebb"})
    assert kept.load([b"a"]) == {b"a": b"ebb"}


def test_a_damaged_value_is_a_miss(tmp_path):
    Cache(tmp_path).store({b"a": b"tide", b"b": b"wind"})
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes().replace(b"tide", b"tidy"))
    assert Cache(tmp_path).load([b"a", b"b"]) == {b"b": b"wind"}


def test_a_folder_that_cannot_be_made_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    kept = Cache(tmp_path / "file" / "cache")
    kept.store({b"a": b"tide"})
    assert kept.load([b"a"]) == {}


def test_runs_at_the_same_time_get_their_own_values(tmp_path):
    def use(number):
        values = {bytes([number, each]): bytes([number]) * 1_000 for each in range(50)}
        Cache(tmp_path).store(values)
        return Cache(tmp_path).load(values).items() <= values.items()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, range(8)))
    with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
