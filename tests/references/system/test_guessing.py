from dataclasses import replace

import pytest

from converter import schemas
from converter.model import CompendiumError
from converter.references import load_reference, validation_of
from converter.references.bindings_file import save_bindings
from tests.references.records import record


def guessed(game, name, expression, **details):
    [result] = validation_of([record(name, expression, **details)], None, game).results
    return result


BOUND = [
    ("Vigor", "20 + 2 * might", "system.vigor"),
    ("Guard", "10 + floor(wits / 4) + shield_bonus", "system.guard"),
    ("Initiative", "grace_modifier", "system.init.total"),
    ("Passive Initiative", "10 + grace_modifier", "system.init.passive"),
    ("Trait Modifier", "floor(trait_score / 2) - 2", "system.traits.grc.mod"),
    ("Weak Sway", "highest_trait - 1", "system.sway.weak"),
    ("Winded Value", "floor(stamina_maximum / 2)", "system.stamina.winded"),
    ("Load (Burly)", "15 * might", "system.load"),
    ("Renown", "3 * level", "system.renown"),
    ("Bait", "8 + luring_trait_modifier", "system.bait"),
    ("Bulk", "2 * cover", "system.bulk"),
]


@pytest.mark.parametrize(("name", "expression", "path"), BOUND)
def test_a_rule_is_bound_and_a_wrong_number_in_it_is_found(game, name, expression, path):
    right, wrong = guessed(game, name, expression), guessed(game, name, f"{expression} + 2")
    assert (right.status, right.binding.value) == ("match", path)
    assert (wrong.status, wrong.binding.value) == ("mismatch", path)
    assert wrong.counterexample.text == wrong.counterexample.reference + 2


def test_a_trait_may_stand_for_its_modifier(game):
    assert guessed(game, "Initiative", "grace").binding.inputs["grace"].path == "system.traits.grc.mod"


def test_an_input_whose_source_is_far_away_is_moved(game):
    result = guessed(game, "Wisdom", "age / 5")
    assert (result.status, result.rounding) == ("match", "floor")


@pytest.mark.parametrize(
    ("name", "expression", "reason"),
    [
        ("Luck", "2 * wits", "no value of the system has this name"),
        ("Vigor", "20 + 2 * wits", "it may be system.vigor, but moving the inputs did not confirm that"),
        ("Vigor", "20 + 2 * charm", "no field was found for Charm"),
        ("Vigor", "1d6 + might", "it rolls dice"),
        ("Pace", "grace", "the game never goes above 8"),
        ("Hit Points", "8 + might", "an item of the type trade raises this value"),
        ("Load (when swimming)", "5 * might", "did not confirm"),
        ("Guard", "8 + floor(wits / 4) + shield_bonus", "no field was found for Shield Bonus, which may not be 0"),
        ("Wisdom", "age_modifier", "did not confirm"),
        ("Old Poise", "3 * grace", "no value of the system has this name"),
        ("Sight", "wits", "no value of the system has this name"),
    ],
)
def test_a_doubtful_guess_gives_no_verdict(game, name, expression, reason):
    result = guessed(game, name, expression)
    assert result.status == "unchecked"
    assert reason in result.explanation


def test_a_limit_that_the_rule_states_must_be_the_game_s(game):
    assert [guessed(game, "Pace", f"min(grace, {most})").status for most in (8, 10)] == ["match", "mismatch"]


def test_two_inputs_may_come_from_one_field(game):
    assert guessed(game, "Reach", "2 * might + vigor").status == "match"


@pytest.mark.parametrize(("text", "status"), [("A ghost's Pace is", "match"), ("Your Pace is", "unchecked")])
def test_a_match_in_another_type_does_not_vouch_for_the_player_s(game, text, status):
    [result] = validation_of([replace(record("Pace", "2 * grace"), text=text)], None, game).results
    assert result.status == status


def test_the_rule_of_one_item_is_not_taken_for_the_game_s(game):
    assert guessed(game, "Vigor", "30 + might", key="Compendium.raft.gear.Item.a:text").status == "unchecked"


def test_a_second_formula_for_a_value_that_matches_is_no_mismatch(game):
    rules = [record("Vigor", "25 + 2 * might", suffix="-2"), record("Vigor", "20 + 2 * might")]
    assert [result.status for result in validation_of(rules, None, game).results] == ["unchecked", "match"]


def test_saved_bindings_give_the_same_verdicts(game, tmp_path):
    rules = [record(name, expression) for name, expression, _ in BOUND]
    rules += [record("Pace", "grace"), replace(record("Strong Sway", "highest_trait"), id="强-sway")]
    first = validation_of(rules, None, game)
    assert schemas.violation("validation", first.to_json()) is None
    save_bindings(first.results, tmp_path / "saved.toml")
    second = validation_of(rules, load_reference(str(tmp_path / "saved.toml")), game)
    assert [each.status for each in second.results] == ["match"] * len(BOUND) + ["unchecked", "mismatch"]
    assert [each.binding for each in second.results[: len(BOUND)]] == [
        each.binding for each in first.results[: len(BOUND)]
    ]
    assert "# [pace]" in (tmp_path / "saved.toml").read_text("utf-8")


def test_saving_keeps_a_file_that_was_edited(game, tmp_path):
    results, path = [guessed(game, "Vigor", "20 + 2 * might")], tmp_path / "saved.toml"
    save_bindings(results, path)
    save_bindings(results, path)
    path.write_text("# mine")
    with pytest.raises(CompendiumError, match="was not overwritten"):
        save_bindings(results, path)
    assert path.read_text() == "# mine"
