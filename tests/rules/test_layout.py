"""What headings, labels, lists and tables add to a formula."""

import pytest

from converter.markup.markdown import to_html
from converter.rules.reading import extract


def rules(markdown: str) -> list[str]:
    return [
        f"{rule.name}{f' [{rule.condition}]' if rule.condition else ''} = {rule.expression}"
        for rule in extract(to_html(markdown), "").statements
    ]


@pytest.mark.parametrize(
    "markdown",
    [
        "## Guard\n\nIt keeps you alive.\n\nFormula: 10 + Wits",
        "## 3. Calculate Guard\n\nThe score is 10 plus your Wits.",
        "## Guard\n\nA hero's starting guard is 10 + Wits.",
        "## Guard (10 + Wits)",
        "**Guard** 10 plus your Wits",
        "- **Guard** – 10 + Wits",
        "Guard: 10 + *Wits*",
        "Guard: 10 + [Wits](stats.md)",
        "Guard: 10 + @UUID[JournalEntry.a]{Wits}",
        "- Guard → 10 + Wits",
        "**Guard:** 10 + Wits vs. the attack",
        "## Guard\n\nTake 10, add your Wits, and write it on your sheet.",
        "- Guard — equal to 10 + Wits",
        "<dl><dt>Guard</dt><dd>10 + Wits</dd></dl>",
        "Your Guard is:\n\n10 + Wits",
        "Your Guard is the sum of:\n\n- 10\n- your Wits",
        "Guard = 10<br>+ Wits",
        "| Trait | Formula |\n|-|-|\n| Guard | 10 + Wits |",
        "Your Guard is 10 + Wits.\n\n## Guard\n\nGuard equals 10 plus Wits.",
    ],
)
def test_layouts_of_one_formula(markdown: str) -> None:
    assert rules(markdown) == ["Guard = 10 + wits"]


def test_lines_of_one_paragraph_are_read_apart() -> None:
    assert rules("Guard = 10 + Wits\nPace = 4 + Grace") == ["Guard = 10 + wits", "Pace = 4 + grace"]


def test_a_slash_may_stand_between_two_entries() -> None:
    assert rules("Guard: Wits + 20 / Pace: Grace + 8") == ["Guard = wits + 20", "Pace = grace + 8"]


def test_a_remark_in_italics_is_no_title() -> None:
    assert rules("## Stun Rod\n\n*Wand, rare*\n\nThe DC is 8 + Might.") == ["DC [Stun Rod] = 8 + might"]


def test_a_lone_name_counts_among_formulas_only() -> None:
    assert rules("- Guard: 10 + Wits\n- Notice: Wits") == ["Guard = 10 + wits", "Notice = wits"]
    assert rules("- Notice: Wits") == []


def test_an_abbreviation_becomes_an_alias() -> None:
    [rule] = extract("<p>Your Guard score (GRD) protects you. Your GRD is 10 + Wits.</p>", "").statements
    assert (rule.name, rule.aliases) == ("Guard", ("GRD",))


def test_a_column_names_the_value_and_its_rows_the_variants() -> None:
    table = "| Calling | Health (round up) |\n|-|-|\n| Knight | 9 + Vigor / 2 |\n| Sage | 4 + Vigor |"
    assert rules(table) == ["Health [Knight] = 9 + ceil(vigor / 2)", "Health [Sage] = 4 + vigor"]


def test_names_may_run_along_the_top() -> None:
    assert rules("| Guard | Pace |\n|-|-|\n| 10 + Wits | 4 + Grace |") == ["Guard = 10 + wits", "Pace = 4 + grace"]


def test_a_dash_in_a_list_item_sets_off_its_name() -> None:
    assert rules("## Traits\n\n- Guard – Wits + Grace") == ["Guard = wits + grace"]


def test_a_formula_may_come_before_what_it_is_for() -> None:
    table = "| Lore DC | Task |\n|-|-|\n| 8 + rune rank | Read a rune. Once a day. |\n| 12 + rune rank | Carve one |"
    assert rules(table) == ["Lore DC [Read a rune] = 8 + rune_rank", "Lore DC [Carve one] = 12 + rune_rank"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("Wits x 2 for elves; Wits x 3 for imps |", ["Guard [for elves] = wits * 2", "Guard [for imps] = wits * 3"]),
        ("Wits / 2 | Round up", ["Guard = ceil(wits / 2)"]),
        ("Wits x 20 gp<sup>2</sup> |", ["Guard = wits * 20"]),
        ("Wits + 2. Shields count too. |", ["Guard = wits + 2"]),
    ],
)
def test_cells_that_hold_more_than_a_formula(cells: str, expected: list[str]) -> None:
    assert rules(f"| Trait | Formula | Notes |\n|-|-|-|\n| Guard | {cells} |") == expected


def test_a_column_of_offsets_from_a_level() -> None:
    table = "| Crime | Fine |\n|-|-|\n| Theft | Town Level -2 |\n| Arson | Town Level +1 |"
    assert rules(table) == ["Fine [Theft] = town_level - 2", "Fine [Arson] = town_level + 1"]


def test_a_plain_word_in_a_column_of_prices_is_no_formula() -> None:
    table = "| Item | Price |\n|-|-|\n| Rod | 5 + base cost |\n| Orb | 9 + base cost |\n| Crown | Unknown |"
    assert rules(table) == ["Price [Rod] = 5 + base_cost", "Price [Orb] = 9 + base_cost"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("- Guard: MGT + AGI\n- Mana: WIL", ["Guard = mgt + agi", "Mana = wil"]),
        ("## Jab\n\n7-9: 3 + Might damage", ["damage [7-9] = 3 + might"]),
        ("**Your Guard is** 10 + Wits.", ["Guard = 10 + wits"]),
        ("Your Mana is Wits x 2. Choose a calling:\n\n- Seers use Wits", ["Mana = wits * 2"]),
        ("Guard: 10 + Wits\n\nHeavy mail: -2 Pace", ["Guard = 10 + wits"]),
        ("Your Guard is the sum of:\n\n- 10\n- whatever the table allows", []),
    ],
)
def test_what_a_line_takes_from_its_neighbours(markdown: str, expected: list[str]) -> None:
    assert rules(markdown) == expected


def test_a_column_of_things_has_no_formulas() -> None:
    assert rules("| Rank | Features |\n|-|-|\n| 1 | Oath + Steed |\n| 2 | Banner + Squire |") == []


def test_a_table_of_numbers_and_dice_has_no_formulas() -> None:
    assert rules("| MGT+SIZ | Bonus | Gear |\n|-|-|-|\n| 2–9 | -1d4 | Club +1 |\n| 10+ | 1d4+1 | Darts x5 |") == []


def test_a_rule_in_terms_of_itself_is_a_variant() -> None:
    book = (
        "# Wards\n\n## Guard\n\nFormula: 12 + Wits\n\n- Full plate/overloaded: -3 Guard\n\n"
        "# Rolled wards\n\n## Guard\n\nFormula: Guard -10"
    )
    assert rules(book) == ["Guard = 12 + wits", "Guard [Full plate] = guard - 3", "Guard [Rolled] = guard - 10"]


def test_a_vague_name_is_tied_to_its_feature() -> None:
    book = "## Stun\n\nThe DC is 8 + Might.\n\n## Daze\n\nThe DC is 9 + Wits."
    assert rules(book) == ["DC [Stun] = 8 + might", "DC [Daze] = 9 + wits"]


def test_thresholds_listed_under_their_outcome() -> None:
    assert rules("You die if:\n\n- Your Vigor drops to -5\n- Your Nerve falls to -8") == [
        "Vigor [at death] = -5",
        "Nerve [at death] = -8",
    ]


def test_a_worked_example_is_passed_over() -> None:
    assert rules("**Example:** Ila is quick. Her Guard is 10 + Wits.") == []


def test_steps_may_be_the_items_of_a_list() -> None:
    steps = "To find your Guard:\n\n1. Take your Wits.\n2. Add your Grace.\n3. Divide by 2.\n4. Round up."
    assert rules(steps) == ["Guard = ceil((wits + grace) / 2)"]


def test_a_list_of_what_each_level_gives() -> None:
    book = "For each level, you gain:\n\n- 2 Skill Points\n- +3 Health\n- A new title"
    assert rules(book) == ["Skill Points = 2 * level", "Health = 3 * level"]


def test_a_list_of_the_cases_of_an_input() -> None:
    book = "Your Mana is twice your Key Stat:\n\n- Seers use Wits\n- Bards use Charm"
    assert rules(book) == ["Mana = 2 * key_stat", "Key Stat [Seers] = wits", "Key Stat [Bards] = charm"]


def test_a_threshold_is_named_after_its_outcome() -> None:
    assert rules("You fall unconscious when your Nerve reaches -3.") == ["Nerve [when unconscious] = -3"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("| Sail | Pace (10+ tons) |\n|-|-|\n| Lug | 30% of wind |", ["Pace [Lug] = 3 * wind / 10"]),
        ("| Oar | Cost |\n|-|-|\n| Ash | 3 × hull class |", ["Cost [Ash] = 3 * hull_class"]),
        (
            "<table><tr><th>Key stat</th><td>Wits</td></tr><tr><th>Health</th><td>1d8 per rank</td></tr></table>",
            ["Health = 1d8 * rank"],
        ),
        ("- Edge – add Wits and Grace", ["Edge = wits + grace"]),
        ("Pace 6; Guard 10 + Grace", ["Guard = 10 + grace"]),
        ("## Rally\n\nOn a hit, hold 1 + Charm.", ["Rally = 1 + charm"]),
        ("## Heft\n\nAverage your Might and Grit, then add 6.", ["Heft = (might + grit) / 2 + 6"]),
    ],
)
def test_a_cell_a_label_or_a_heading_names_what_has_no_name(markdown: str, expected: list[str]) -> None:
    assert rules(markdown) == expected
