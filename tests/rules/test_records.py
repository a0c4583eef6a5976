import json
from dataclasses import replace

import pytest

from converter.model import CompendiumError
from converter.rules.records import Rule, Source, rules_from_json, rules_to_json

GUARD = Rule(
    "guard", "formula", "Guard", ("GRD",), "10 + wits", ("wits",), None, None, None, "10 + Wits", Source("a.md", "a", 3)
)


def test_rules_survive_the_trip_through_json() -> None:
    rules = [GUARD, replace(GUARD, kind="limit", bound="max"), replace(GUARD, kind="influence", expression=None)]
    assert rules_from_json(json.loads(json.dumps(rules_to_json(rules)))) == rules


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "law"}, r"rules\[0\]\.kind"),
        ({"expression": None}, r"rules\[0\]\.expression"),
        ({"kind": "limit"}, r"rules\[0\]\.bound"),
        ({"expression": "10 +"}, "the expression of guard cannot be read"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change: dict[str, str | None], cause: str) -> None:
    with pytest.raises(CompendiumError, match=cause):
        rules_from_json({"schema_version": 1, "rules": [GUARD.to_json() | change]})


def test_other_json_is_refused() -> None:
    with pytest.raises(CompendiumError, match=r"not a rules\.json"):
        rules_from_json([1, 2])
