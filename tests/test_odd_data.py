"""Packs are written by many tools and by hand, so any field may hold anything."""

import copy
import json
import shutil

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from converter import Compendium
from tests.builders import FIXTURES

MODULE = FIXTURES / "saltmere"
FILES = {
    path.relative_to(MODULE).with_suffix(".json"): yaml.safe_load(path.read_text("utf-8"))
    for path in sorted(MODULE.rglob("*.*"))
    if path.suffix != ".svg"
}
ODD = [None, True, -1, 1e308, float("nan"), "", "x", "..", "\0\ud800", "<b>@UUID[.x]", [], [None], [[]], {}, {"": {}}]


def pointers(data, above=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*above, key)
        yield from pointers(value, (*above, key))


@settings(max_examples=settings().max_examples // 2)
@given(st.dictionaries(st.sampled_from(list(pointers(FILES))), st.sampled_from(ODD), min_size=1, max_size=6))
def test_whatever_a_field_holds_the_other_files_convert(tmp_path, changes):
    files = copy.deepcopy(FILES)
    for pointer in sorted(changes, key=len, reverse=True):
        holder = files
        for step in pointer[:-1]:
            holder = holder[step]
        holder[pointer[-1]] = changes[pointer]
    shutil.rmtree(tmp_path / "in", ignore_errors=True)
    for name, data in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(json.dumps(data))
    (tmp_path / "good.html").write_text("<p>Still afloat.</p>")
    assert Compendium(tmp_path / "in", tmp_path / "good.html").convert(tmp_path / "out").failures == ()
    assert "Still afloat." in (tmp_path / "out/docs/good.md").read_text()
