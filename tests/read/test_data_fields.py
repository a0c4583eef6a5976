"""A document keeps its data, and a fault in any field is traced to its line."""

import pytest

from converter.lint.findings import to_findings
from converter.lint.fixes import patches_of, plan_rewrites
from converter.model import DataField, Fault, Fix
from converter.offsets import Edit
from converter.read.inputs import read_inputs

CRAB = """\
_id: crab000000000000
name: Crab
type: npc
img: art/crab.png
items:
  - _id: claw000000000000
    name: Claw
    type: weapon
    KEY:
      reach: 5
      rolls:
        - 1d4
        - '2s6 + 1'
"""


def read_crab(tmp_path, key="system"):
    (tmp_path / "crab.yml").write_text(CRAB.replace("KEY", key))
    packages, _ = read_inputs([str(tmp_path)])
    return packages[0].packs[0].documents[0]


def test_a_document_keeps_all_but_its_children(tmp_path):
    crab = read_crab(tmp_path)
    assert crab.fields() == {"_id": "crab000000000000", "name": "Crab", "type": "npc", "img": "art/crab.png"}


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_part_of_a_string_is_traced_and_fixed(tmp_path, key):
    where = DataField(read_crab(tmp_path, key).children[0], ("system", "rolls", 1), 0, 3)
    [finding] = to_findings([Fault("data-formula", "error", "", where, fix=Fix((Edit(1, 2, "d"),)))])
    assert (finding.line, finding.column, finding.text, finding.fixable) == (13, 12, "2s6", True)
    assert finding.key == f"Actor.crab000000000000.Item.claw000000000000:{key}.rolls.1"
    [rewrite] = plan_rewrites(patches_of([finding], unsafe=False))
    assert rewrite.after == rewrite.before.replace(b"2s6", b"2d6")


@pytest.mark.parametrize(("pointer", "line", "text"), [(("system", "reach"), 10, "5"), (("_key",), 6, "")])
def test_a_number_and_a_missing_field_are_traced(tmp_path, pointer, line, text):
    where = DataField(read_crab(tmp_path).children[0], pointer)
    [finding] = to_findings([Fault("data-value", "error", "", where)])
    assert (finding.line, finding.text) == (line, text)
