from converter.arithmetic.names import variable_name
from converter.rules.names import match_key, rule_id


def test_an_id_drops_a_trailing_score_and_adds_what_makes_a_variant() -> None:
    assert rule_id("Soak Value") == "soak"
    assert rule_id("Score") == "score"
    assert rule_id("Guard", "Heavy armor") == "guard-heavy-armor"
    assert rule_id("Action Points", bound="min") == "action-points-min"
    assert rule_id("Défense physique") == "défense-physique"
    assert rule_id("?!") == "rule"


def test_a_variable_is_the_words_without_determiners() -> None:
    assert variable_name("your Shield Bonus") == "shield_bonus"
    assert variable_name("the spell’s level") == "spell_level"
    assert variable_name("शक्ति स्तर") == "शक्ति_स्तर"


def test_names_match_across_case_separators_and_trailing_words() -> None:
    assert len({match_key(name) for name in ("Shield Bonus", "shield_bonus_rating", "shieldBonusScore")}) == 1
    assert match_key("Shield Bonus") != match_key("Shield")
