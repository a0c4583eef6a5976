import pytest

from converter.profile import Profile, TypeProfile
from converter.references.system.names import PathIndex, Vocabulary

PATHS = "hp.max hp.value abilities.str.value abilities.str.mod skills.prc.passive recoveries.recoveryValue luck.bonus"
PROFILE = Profile(
    "raft",
    tables={"skills": {"prc": "Perception"}, "other": {"hp": "Harpoon Damage"}},
    english={"RAFT.Ability.str.label": "Strength"},
    strings={"RAFT.Ability.str.label": "Force"},
)
INDEX = PathIndex([f"system.{path}" for path in PATHS.split()], TypeProfile("Actor", "rower"), Vocabulary(PROFILE))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("maximum_hit_points", "hp.max"),
        ("hit_points", "hp.value"),
        ("your Force score", "abilities.str.value"),
        ("str_modifier", "abilities.str.mod"),
        ("Passive Perception", "skills.prc.passive"),
        ("recovery_value", "recoveries.recoveryValue"),
    ],
)
def test_a_name_finds_its_path_exactly(name, path):
    assert INDEX.candidates(name)[0][::2] == (0, f"system.{path}")


def test_a_path_that_says_more_is_doubtful():
    assert INDEX.candidates("luck")[0].doubt > 0


@pytest.mark.parametrize("name", ["stride", "harpoon_damage", "enemy_luck", "value", "bonus_dice"])
def test_a_name_that_only_resembles_a_path_finds_nothing(name):
    assert INDEX.candidates(name) == []
