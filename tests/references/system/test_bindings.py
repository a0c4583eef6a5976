import json

import pytest

from converter.model import CompendiumError
from converter.references import load_reference, validation_of
from tests.references.records import record

VIGOR = '[vigor]\nactor = "rower"\nvalue = "system.vigor"\ninputs = { might = "system.traits.mgt.value" }\n'


@pytest.fixture
def judged(game, tmp_path):
    def judge(toml, name="Vigor", expression="20 + 2 * might"):
        (tmp_path / "bindings.toml").write_text(toml, "utf-8")
        return validation_of([record(name, expression)], load_reference(str(tmp_path / "bindings.toml")), game).results

    return judge


def test_the_range_is_the_field_s_own_unless_one_is_given(judged):
    assert judged(VIGOR)[0].explanation == "equal at 13 points"
    assert judged(VIGOR + "ranges = { might = [2, 4] }")[0].explanation == "equal at 3 points"


def test_a_mismatch_has_the_smallest_counterexample(judged):
    [result] = judged(VIGOR, expression="20 + min(2 * might, 9)")
    assert result.to_json()["counterexample"] == {"inputs": {"might": 5}, "text": 29, "reference": 30}


@pytest.mark.parametrize("setting", ['"raft.grim" = true', "raft.grim = true"])
def test_settings_can_be_fixed(judged, setting):
    assert judged(f"{VIGOR}settings = {{ {setting} }}", expression="5 + 2 * might")[0].status == "match"
    assert judged(VIGOR)[0].status == "match"


def test_an_actor_can_wear_an_item_whose_field_is_an_input(judged):
    toml = """[guard]
        actor = "rower"
        value = "system.guard"
        inputs = { wits = "system.traits.wit.value", armor = "items.0.system.cover" }
        items = [{ type = "coat", system.worn = true }]"""
    assert judged(toml, "Guard", "10 + floor(wits / 4) + armor")[0].explanation == "equal at 91 points"
    assert judged(toml.replace("true", "false"), "Guard", "10 + floor(wits / 4) + armor")[0].status == "mismatch"


def test_the_range_of_a_derived_input_applies_to_its_own_values(judged):
    toml = """[initiative]
        actor = "rower"
        value = "system.init.total"
        inputs.knack = { path = "system.traits.grc.mod", moved_by = "system.traits.grc.value" }
        ranges.knack = [-1, 1]"""
    assert judged(toml, "Initiative", "knack")[0].explanation == "equal at 3 points"


def test_a_value_may_be_a_text_with_a_sign(judged):
    toml = VIGOR.replace("vigor", "knack").replace("mgt", "wit")
    assert judged(toml, "Knack", "might")[0].status == "match"


def test_a_value_may_have_the_minus_sign_that_foundry_writes(judged):
    toml = VIGOR.replace("vigor", "edge").replace("mgt", "wit")
    assert judged(toml, "Edge", "might - 3")[0].explanation == "equal at 13 points"


def test_other_variables_are_a_mismatch(judged):
    assert judged(VIGOR, expression="20 + 2 * wits")[0].explanation == "the text uses Wits where the binding uses Might"


@pytest.mark.parametrize(
    ("toml", "reason"),
    [
        (VIGOR.replace("system.vigor", "system.sight"), "canvas"),
        (VIGOR + "ranges = { might = [0, 99] }", "system.traits.mgt.value"),
    ],
)
def test_a_value_that_cannot_be_trusted_is_unchecked(judged, toml, reason):
    [result] = judged(toml)
    assert (result.status, result.is_paired) == ("unchecked", True)
    assert reason in result.explanation


def test_a_binding_of_a_rule_that_the_text_lacks_is_missing(judged):
    assert [result.status for result in judged(VIGOR, "Pace", "6")] == ["unchecked", "missing"]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (VIGOR.replace("system.vigor", "system.vigour"), "no number at system.vigour. Did you mean system.vigor?"),
        (VIGOR.replace("system.vigor", "system.build"), "no number at system.build"),
        (VIGOR.replace("mgt", "mig"), "no number at system.traits.mig.value"),
        (VIGOR.replace("rower", "rover"), "no actor type rover. It has rower, ghost."),
        (VIGOR.replace("[vigor]", "[vigro]"), "no rule with this id. Did you mean vigor?"),
        (VIGOR + 'items = [{ type = "hat" }]', "no item type hat"),
        (VIGOR + 'items = [{ type = "coat", system.wron = true }]', "no field items.0.system.wron"),
        (VIGOR + 'fixed = { system.biuld = "burly" }', "no field system.biuld"),
        (VIGOR + "settings = { raft.grin = true }", "no setting raft.grin"),
        (VIGOR.replace("inputs", "input"), "unknown key input. Did you mean inputs?"),
        (VIGOR.replace('actor = "rower"', ""), "needs one type of document"),
        (VIGOR.replace("[vigor]", ""), "must be under the id of a rule"),
        (VIGOR + "ranges = { wits = [1, 2] }", "not one of its inputs"),
        (VIGOR + "ranges = { might = [2, 1] }", "lowest value first"),
        (VIGOR + "ranges = { might = 3 }", "vigor.ranges.might"),
        (VIGOR + "fixed = { system.age = 1979-05-27 }", "Put it in quotes"),
        (VIGOR.replace("mgt", "*"), "a path with a * needs highest or lowest"),
        ("[vigor", "line 1|end of document"),
        ("", "binds no rules"),
        pytest.param("#" * (2 << 20), "over the limit of 1 MB", id="large"),
        pytest.param("".join(f"[r{n}]\n" for n in range(501)), "limit of 500 bindings", id="many"),
    ],
)
def test_a_mistake_is_an_error_that_names_the_file(judged, toml, message):
    with pytest.raises(CompendiumError, match=r"bindings\.toml: ") as raised:
        judged(toml)
    assert any(each in str(raised.value) for each in message.split("|"))


def test_the_command_saves_and_reads_bindings(run, write, raft):
    write({"rules.txt": "Your Vigor equals 21 plus twice your Might."})
    arguments = ("validate", "rules.txt", "--with", raft, "--run-system")
    report = run(*arguments, "--save-reference", "saved.toml", status=1).stdout
    assert "using system.vigor of the actor type rower, with might = system.traits.mgt.value" in report
    [result] = json.loads(run(*arguments, "--reference", "saved.toml", "--format", "json", status=1).stdout)["results"]
    assert result["binding"]["value"] == "system.vigor"
    assert "--run-system" in run("validate", "rules.txt", "--reference", "saved.toml", status=2).stderr
    assert "Give the text" in run("calc", "saved.toml", "might=1", status=2).stderr
