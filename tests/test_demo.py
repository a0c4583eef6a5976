import re

from converter import Compendium
from tests.builders import ROOT, snapshot


def test_the_committed_output_is_current(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    inputs = re.search(r"^DEMO := (.*)", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)[1].split()
    Compendium(*inputs).convert(tmp_path)
    assert snapshot(tmp_path) == snapshot(ROOT / "output"), "run `make demo`"
