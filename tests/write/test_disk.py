import errno
import os
import re
import sys
from pathlib import Path

import pytest

from converter import Compendium, CompendiumError
from converter.model import OUTPUT_RECORD
from converter.workers import Workers
from converter.write.disk import OutputFolder, write_atomically
from tests.builders import snapshot


@pytest.fixture
def convert(write):
    folder = write({"in/old.html": "Old", "in/deep/er.html": "Deeper", "in/kept.html": "Kept"})
    return lambda: Compendium(folder / "in").convert(folder / "out")


def test_a_rerun_removes_only_its_own_stale_files(convert, write, tmp_path):
    convert()
    write({"out/docs/mine.md": "Mine"})
    for name in ("old.html", "deep/er.html"):
        (tmp_path / "in" / name).unlink()
    convert()
    assert sorted(path.name for path in (tmp_path / "out/docs").iterdir()) == [
        "formulas.md",
        "index.md",
        "kept.md",
        "mine.md",
    ]


@pytest.mark.parametrize("name", ["docs/kept.md", "docs/deep"])
def test_a_users_file_is_never_overwritten(convert, write, name):
    output = write({f"out/{name}": "Mine"}) / "out"
    with pytest.raises(CompendiumError, match=re.escape(str(Path(name)))):
        convert()
    assert snapshot(output) == {name: b"Mine"}


def test_a_record_cannot_point_outside(convert, write):
    write({f"out/{OUTPUT_RECORD}": {"files": ["../in/old.html"]}})
    with pytest.raises(CompendiumError, match="outside the folder"):
        convert()


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_link_cannot_lead_writing_outside(convert, write):
    folder = write({"out/x": "", "elsewhere/y": ""})
    (folder / "out/docs").symlink_to(folder / "elsewhere")
    with pytest.raises(CompendiumError, match="leads out of the output folder"):
        convert()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), CompendiumError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_run_that_is_cut_short_leaves_whole_files_and_can_be_repeated(
    convert, tmp_path, monkeypatch, failure, raised
):
    replace = Path.replace

    def fail_on_one(draft, target):
        if target.name == "old.md":
            raise failure
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_on_one)
        with pytest.raises(raised):
            convert()
    partial = snapshot(tmp_path / "out")
    convert()
    assert len(partial) > 1
    del partial[OUTPUT_RECORD]
    assert partial.items() < snapshot(tmp_path / "out").items()


def write_output(folder, force=False, **files):
    return OutputFolder(folder, files).write(Workers(), force)


def test_edited_files_are_kept_and_named_until_forced(tmp_path, write):
    write_output(tmp_path, changed="Old", dropped="Old", plain="Old")
    write({"changed": "Mine", "dropped": "Mine"})
    for _ in range(2):
        assert write_output(tmp_path, changed="New", plain="New") == ["changed", "dropped"]
        assert [(tmp_path / name).read_text() for name in ("changed", "dropped", "plain")] == ["Mine", "Mine", "New"]
    assert write_output(tmp_path, force=True, changed="New", plain="New") == []
    assert snapshot(tmp_path).keys() == {OUTPUT_RECORD, "changed", "plain"}
    assert (tmp_path / "changed").read_text() == "New"


def write_until_cut_short(folder, at, force=False, **files):
    """Writes the files that come before the one called `at`, and is then interrupted."""
    replace = Path.replace

    def fail_on_one(draft, target):
        if target.name == at:
            raise KeyboardInterrupt
        return replace(draft, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", fail_on_one)
        with pytest.raises(KeyboardInterrupt):
            write_output(folder, force, **files)


def test_what_interrupted_runs_wrote_is_no_edit(tmp_path):
    write_output(tmp_path, first="1", dropped="1", second="1", third="1")
    write_until_cut_short(tmp_path, "third", first="2", dropped="2", second="2", third="2")
    write_until_cut_short(tmp_path, "dropped", first="3", dropped="3", second="3", third="3")
    assert write_output(tmp_path, first="4", second="4", third="4") == []
    write_output(tmp_path / "fresh", first="4", second="4", third="4")
    fresh = snapshot(tmp_path / "fresh")
    assert {name: data for name, data in snapshot(tmp_path).items() if "/" not in name} == fresh


@pytest.mark.parametrize("force", [False, True])
def test_edits_before_and_after_an_interrupted_run_are_kept(tmp_path, write, force):
    write_output(tmp_path, written="1", stop="1", before="1")
    write({"before": "Mine"})
    write_until_cut_short(tmp_path, "stop", force, written="2", new="2", stop="2", before="2")
    write({"written": "Mine", "new": "Mine"})
    assert write_output(tmp_path, written="2", new="2", stop="2", before="2") == ["before", "new", "written"]
    assert [(tmp_path / name).read_text() for name in ("before", "new", "written", "stop")] == [*["Mine"] * 3, "2"]


def test_an_interrupted_update_of_a_record_without_hashes_can_be_repeated(tmp_path, write):
    write({OUTPUT_RECORD: {"schema_version": 1, "files": ["a", "b", "c"]}, "a": "0", "b": "0", "c": "0"})
    write_until_cut_short(tmp_path, "b", a="1", b="1", c="1")
    write({"c": "Mine"})
    assert write_output(tmp_path, a="2", b="2", c="2") == ["c"]


def test_the_draft_that_a_killed_run_left_is_removed(tmp_path, write):
    write_until_cut_short(tmp_path, "page", page="1")
    # In a container, the next run has the same process id.
    write({f".{os.getpid()}.compendium-tmp": "Half"})
    assert write_output(tmp_path, page="1") == []
    assert snapshot(tmp_path).keys() == {OUTPUT_RECORD, "page"}


def test_other_line_ends_and_a_deleted_file_are_no_edits(tmp_path, write):
    write_output(tmp_path, page="Old\n", gone="Old\n")
    write({"page": "Old\r\n"})
    (tmp_path / "gone").unlink()
    assert write_output(tmp_path, page="New\n", gone="Old\n") == []
    assert snapshot(tmp_path).items() > {("page", b"New\n"), ("gone", b"Old\n")}


def test_files_in_a_record_without_hashes_count_as_unedited(tmp_path, write):
    write({OUTPUT_RECORD: {"schema_version": 1, "files": ["page"]}, "page": "Whatever"})
    assert write_output(tmp_path, page="New") == []
    assert (tmp_path / "page").read_text() == "New"


def test_a_rerun_writes_only_what_changed(tmp_path):
    write_output(tmp_path, same="Old", changed="Old")
    before = {name: (tmp_path / name).stat().st_ino for name in ("same", "changed")}
    write_output(tmp_path, same="Old", changed="New")
    assert [name for name, inode in before.items() if (tmp_path / name).stat().st_ino != inode] == ["changed"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_that_root_rewrites_keeps_its_owner(tmp_path):
    path = tmp_path / "oar.json"
    path.write_text("old")
    os.chown(path, 1234, 5678)
    write_atomically(path, b"new", keep_mode=True)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
