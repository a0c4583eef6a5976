import errno
from pathlib import Path

import pytest

from converter import Compendium, CompendiumError
from converter.model import OUTPUT_RECORD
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
    with pytest.raises(CompendiumError, match=name):
        convert()
    assert snapshot(output) == {name: b"Mine"}


def test_a_record_cannot_point_outside(convert, write):
    write({f"out/{OUTPUT_RECORD}": {"files": ["../in/old.html"]}})
    with pytest.raises(CompendiumError, match="outside the folder"):
        convert()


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
    assert partial.items() < snapshot(tmp_path / "out").items()
