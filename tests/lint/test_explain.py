import json

import pytest

from converter.lint.checks import CODES
from converter.lint.explain import manual
from tests.builders import ROOT


def reported(run, code):
    result = run("lint", *code.arguments, "--format", "json", status=None)
    return [finding for finding in json.loads(result.stdout)["findings"] if finding["code"] == code.name]


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_the_bad_example_has_the_fault(run, write, code):
    write(code.bad)
    assert code.severity in [finding["severity"] for finding in reported(run, code)]


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_the_good_example_has_not(run, write, code):
    write(code.good)
    assert reported(run, code) == []


def test_the_page_of_checks_is_current():
    assert (ROOT / "docs/checks.md").read_text("utf-8") == manual(), "run `make docs`"


def test_explain(run):
    assert run("explain", "link-dead").stdout in manual()
    assert len(run("explain").stdout.splitlines()) == len(CODES)
    assert "link-dead" in run("explain", "link-ded", status=2).stderr
