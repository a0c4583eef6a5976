import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converter.arithmetic.expression import FormulaError, format_expression
from converter.arithmetic.grammar import parse


@pytest.mark.parametrize(
    ("equation", "expression"),
    [
        ("(2 + Tier)^2 x List Price", "(2 + tier) ** 2 * list_price"),
        ("Min(Grace − Load, 4) × 3 ÷ 2", "min(grace - load, 4) * 3 / 2"),
        ("2d10[Luck,Doom] + (Sum of Wards / 3) (Round Down) + Lore", "2d10 + floor(sum_of_wards / 3) + lore"),
        ("Wits / 2 (Round Up) x 3", "ceil(wits / 2) * 3"),
        ("A / 2 + B / 2 (rounded down)", "floor(a / 2 + b / 2)"),
        ("Wits - 2 (minimum 1)", "max(wits - 2, 1)"),
        ("Allies\n- Foes\n+ 1", "allies - foes + 1"),
        ("2xVigor + GRTx3 + Rank²", "2 * vigor + grt * 3 + rank ** 2"),
        ("2(Wits + 1)", "2 * (wits + 1)"),
        ("[Might + Grace] / 2", "(might + grace) / 2"),
        ("Off-Hand Bonus + the Hero's Tier 2 Rank", "off_hand_bonus + hero_tier_2_rank"),
        ("MGT-GRC", "mgt - grc"),
        ("Might x 10 kg", "might * 10"),
        ("50% x Price + 1,000", "50 / 100 * price + 1000"),
        ("Notice (passive) + 1½", "notice + 1.5"),
        ("1,5 × Vigueur (arrondi à l'inférieur)", "floor(1.5 * vigueur)"),
        ("3 + arrondi supérieur((Force + Esprit) / 2)", "3 + ceil((force + esprit) / 2)"),
        ("Stärke / 2 (aufgerundet) + 2W6", "ceil(stärke / 2) + 2d6"),
        ("Fuerza / 2 (redondeando hacia arriba)", "ceil(fuerza / 2)"),
        ("max(1,5; Ruse)", "max(1.5, ruse)"),
        ("max(1,5)", "max(1, 5)"),
        ("（力量＋敏捷）÷２（向下取整）", "floor((力量 + 敏捷) / 2)"),
        ("Сила + शक्ति + Agilite\u0301", "сила + शक्ति + agilité"),
    ],
)
def test_equations_as_authors_write_them(equation: str, expression: str) -> None:
    assert format_expression(parse(equation)) == expression


@pytest.mark.parametrize(
    ("equation", "cause", "offset"),
    [
        ("", "it is empty", 0),
        ("2 x (Wits + (1)", r'"\(" is never closed', 4),
        ("Wits + 1)", r'"\)" closes nothing', 8),
        ("Wits + * 2", r'a value is missing before "\*"', 7),
        ("Wits +", r'a value is missing after "\+"', 5),
        ("12 Wits", 'an operator is missing before "Wits"', 3),
        ("Wits ? 2", "has no meaning", 5),
        ("1 + sqrt(Wits)", "not one of the functions", 4),
        ("max(Wits)", "two or more values", 0),
        ("1 + 9999d6", "dice are over the limit", 4),
        pytest.param("(" * 40 + "1" + ")" * 40, "nested over the limit", 30, id="deep"),
        pytest.param("1+" * 400 + "1", "operations", 0, id="many"),
        pytest.param("a" * 2000, "characters", 0, id="long"),
    ],
)
def test_an_error_gives_its_cause_and_place(equation: str, cause: str, offset: int) -> None:
    with pytest.raises(FormulaError, match=cause) as error:
        parse(equation)
    assert error.value.offset == offset


PIECES = [
    *"()[]+-*/^,;.x×%½²_'@ \n",
    "1",
    "2,5",
    "d6",
    "0d0",
    "Wits",
    "max",
    "floor",
    "(Round Up)",
    "(min 1)",
    "kg",
    "٣",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_gives_a_stable_formula(text: str) -> None:
    try:
        canonical = format_expression(parse(text))
    except FormulaError:
        return
    assert format_expression(parse(canonical)) == canonical
