"""Sentences, each standing for one kind of wording."""

import pytest

from converter.rules.prose.lexicon import AGGREGATES
from converter.rules.reading import extract
from converter.rules.statements import Statement


def read(text: str) -> tuple[Statement, ...]:
    return extract(f"<p>{text}</p>", "").statements


def formulas(text: str) -> list[str]:
    return [f"{rule.name} = {rule.expression}" for rule in read(text) if rule.kind == "formula"]


@pytest.mark.parametrize(
    ("words", "expression"),
    [
        ("your Wits", "wits"),
        ("10 plus half your Wits (rounded down) plus your shield bonus", "10 + floor(wits / 2) + shield_bonus"),
        ("twice your level minus one", "2 * level - 1"),
        ("1-1/2 × the beast's rank", "1.5 * beast_rank"),
        ("4 + 2xVigor", "4 + 2 * vigor"),
        ("two-thirds of your Wits, rounding up", "ceil(2 * wits / 3)"),
        ("20% of your Wits", "wits / 5"),
        ("your rank squared", "rank ** 2"),
        ("the average of Wits, Grace and Might", "(wits + grace + might) / 3"),
        ("half the sum of Wits and Grace, plus 1", "(wits + grace) / 2 + 1"),
        ("the lower of your Wits or Grace score", "min(wits_score, grace_score)"),
        ("the difference between your Wits and your Load", "wits - load"),
        ("the amount by which your Wits exceeds your Load", "wits - load"),
        ("the tens digit of your Wits", "floor(wits / 10)"),
        ("8 plus your Wits and Grace modifiers", "8 + wits_modifier + grace_modifier"),
        ("8 plus your level and Grace modifier", "8 + level + grace_modifier"),
        ("8 + your Wits or Grace modifier", "8 + wits_or_grace_modifier"),
        ("8 + Wits or Grace (whichever is higher)", "8 + max(wits, grace)"),
        ("your Wits, or 3, whichever is lower", "min(wits, 3)"),
        ("Wits plus Grace divided by 2", "(wits + grace) / 2"),
        ("10 plus your level divided by 2", "10 + level / 2"),
        ("Wits + Grace, multiplied by 3", "(wits + grace) * 3"),
        ("your Wits - 2 (minimum of 1)", "max(wits - 2, 1)"),
        ("your Wits, but never more than 9", "min(wits, 9)"),
        ("12 + your Grace (max 3)", "12 + min(grace, 3)"),
        ("Wits x 3, rounded down to the nearest 5", "floor(wits * 3 / 5) * 5"),
        ("2 + 1 for every 4 full points of Wits", "2 + floor(wits / 4)"),
        ("6 plus 2 for each level beyond the first", "6 + 2 * (level - 1)"),
        ("the rank of the ward that you wear + 2", "rank_of_ward + 2"),
        ("Wits + 3, plus 2 if you are mounted", "wits + 3"),
        ("Wits and Grace added together", "wits + grace"),
        ("Wits and Grace averaged, rounding up", "ceil((wits + grace) / 2)"),
        ("2 less than your Wits", "wits - 2"),
        ("one higher than your rank", "rank + 1"),
        ("6 + Wits (or Grace, if higher)", "6 + max(wits, grace)"),
        ("6 + a modifier based on your Size + rank", "6 + modifier_on_size + rank"),
        ("your rank, +1 per additional ally", "rank + 1 * additional_ally"),
        ("half your Wits plus half your Grace, each rounded up", "ceil(wits / 2) + ceil(grace / 2)"),
        ("the average of your two wards (Body and Mind)", "(body + mind) / 2"),
        ("the number of skills with at least one rank", "number_of_skills"),
        ("9 +/- your Wits modifier", "9 + wits_modifier"),
        ("9 + # of allies", "9 + number_of_allies"),
        ("Wits / 3, rounded", "round(wits / 3)"),
        ("rank squared x 50", "rank ** 2 * 50"),
        ("Wits minus 10 divided by 2", "(wits - 10) / 2"),
        ("Wits + Grace divided by 4", "(wits + grace) / 4"),
        ("Wits plus Grace divided by 4", "wits + grace / 4"),
        ("2 + 1 for every third level", "2 + level / 3"),
        ("Wits / 3, rounded up to the nearest tenth", "ceil(wits / 3 / 0.1) * 0.1"),
        ("50 times your rank squared", "50 * rank ** 2"),
        ("2 x rank²", "2 * rank ** 2"),
        ("1/40 of your Wits", "wits / 40"),
        ("the best of Wits/Grace + 1", "max(wits, grace) + 1"),
        ("4 + Wits/Grace modifier", "4 + wits_or_grace_modifier"),
        ("a third of your combined Wits and Grace, the total being rounded up", "ceil((wits + grace) / 3)"),
        ("9 + Grace (up to your Load cap) + rank", "9 + min(grace, load_cap) + rank"),
        ("9 + rank (minimum 1) + Grace", "9 + max(rank, 1) + grace"),
        ("your rank, up to +6", "min(rank, 6)"),
        ("Wits x 4, doubled for giants", "wits * 4"),
        ("7 + Wits, modified by weather", "7 + wits"),
        ("1 for every 5 points, or part thereof, of your Wits", "ceil(wits / 5)"),
        ("3 for each of your ranks", "3 * ranks"),
        ("20' + 5'/rank", "20 + 5 * rank"),
        ("the absolute value of your Wits", "abs(wits)"),
        ("1 for every 20% of your Lore, rounded up", "ceil(lore / 20)"),
        ("the number of dice in Wits, divided by 2", "number_of_dice_in_wits / 2"),
        ("【Rank × 3】", "rank * 3"),
        ("30 coins times your rank", "30 * rank"),
        (r"$\lfloor \frac{\text{Wits}}{2} \rfloor \times 3$", "floor(wits / 2) * 3"),
    ],
)
def test_values(words: str, expression: str) -> None:
    assert formulas(f"Your Guard equals {words}.") == [f"Guard = {expression}"]


@pytest.mark.parametrize(
    "text",
    [
        "Guard = Wits + 4",
        "Wits + 4 = Guard",
        "A hero's Guard is Wits + 4.",
        "Your Guard, the number that foes must beat, is your Wits plus four.",
        "Your Guard keeps you alive and is equal to Wits + 4.",
        "Your Guard is a shield against harm. It equals Wits + 4.",
        "Your Guard is a shield against harm. It’s equal to Wits + 4.",
        "Everyone has a Guard, which is simply Wits + 4.",
        "Everyone has a Guard of Wits + 4.",
        "Note your Guard (Wits + 4) on the sheet.",
        "Set your Guard to your Wits + 4.",
        "Guard is determined by adding your Wits to 4.",
        "To find your Guard, take your Wits and add 4.",
        "Add Wits and 4 to get your Guard.",
        "Add your Wits to 4. The result is your Guard.",
        "The sum of Wits and 4 gives your Guard.",
        "You start with (Wits + 4) Guard.",
        "Guard is formed by adding Wits and 4.",
        "Your Guard is 4 more than your Wits.",
        "When you are hidden your Guard is Wits + 4.",
        "Your Guard is the sum of Wits and 4 and refreshes daily.",
        "A scout has Guard of Wits + 4.",
        "Guard = Wits + 4 (That is, take your Wits. Add 4 to the total.)",
        "Use this to calculate your Guard: Wits + 4.",
    ],
)
def test_ways_to_state_one_formula(text: str) -> None:
    assert formulas(text) == ["Guard = wits + 4"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("To get your Edge, subtract 6 from your Wits, then halve the result.", ["Edge = (wits - 6) / 2"]),
        ("Edge is found by dividing Wits by four, dropping fractions, and adding 1.", ["Edge = floor(wits / 4) + 1"]),
        ("Your Edge is a third of your Wits. Round fractions up.", ["Edge = ceil(wits / 3)"]),
        (
            "Your Edge is Wits / 2. Your Luck is Charm / 3. (In both cases, round up.)",
            ["Edge = ceil(wits / 2)", "Luck = ceil(charm / 3)"],
        ),
        ("Your Edge is Wits / 2. Your Luck is Charm / 3. Round up.", ["Edge = wits / 2", "Luck = ceil(charm / 3)"]),
        ("Your Edge is Wits x 2. Your Clan bonus is added to this base.", ["Edge = wits * 2 + clan_bonus"]),
        ("Your Edge is Wits x 2. If you are hidden, add 2 to this total.", ["Edge = wits * 2"]),
        ("You gain Edge equal to your Wits and Luck equal to your rank.", ["Edge = wits", "Luck = rank"]),
        ("Body and Mind Guard are each equal to 9 + rank.", ["Body Guard = 9 + rank", "Mind Guard = 9 + rank"]),
        ("The foe must save (DC 9 plus your Wits modifier) or flee.", ["DC = 9 + wits_modifier"]),
        ("A wagon has one Axle Point per 3 tons, rounded up.", ["Axle Point = ceil(tons / 3)"]),
        ("For every 2 points of Wits, you gain 1 language.", ["language = wits / 2"]),
        ("The salve restores 1d6 + your Lore modifier hit points.", ["hit points = 1d6 + lore_modifier"]),
        ("You can use this a number of times equal to your rank.", ["number of uses = rank"]),
        ("To make a leap check, roll 2d6 and add your Grace.", ["leap check = 2d6 + grace"]),
        ("Your Edge is rank + 1. When hidden, it equals rank + 3.", ["Edge = rank + 1", "Edge = rank + 3"]),
        ("Halve your Wits to find your Edge (minimum 1).", ["Edge = max(wits / 2, 1)"]),
        ("You regain 1d4 + VIG HP.", ["HP = 1d4 + vig"]),
        ("Might + rank - Armor = harm done", ["harm done = might + rank - armor"]),
        ("You can leap up to twice your Grace.", ["jump distance = 2 * grace"]),
        ("The DC to open it is 8 + the lock's rank.", ["DC = 8 + lock_rank"]),
        ("A light pack is up to Might x 2.", ["light pack = might * 2"]),
        ("Crafts start at a value equal to your Lore.", ["Crafts = lore"]),
        ("Add Body and Mind for your Grit score.", ["Grit score = body + mind"]),
        ("To strike, subtract Guard from Aim. That's the margin.", ["margin = aim - guard"]),
        ("Your leap is Grace x 2 horizontally and half of that vertically.", ["leap = grace * 2"]),
        ("Lore (any field) (Wits x 2)", ["Lore = wits * 2"]),
        ("The hex affects one foe per two ranks.", ["foe = ranks / 2"]),
        ("You have 6 + VIG pack slots.", ["pack slots = 6 + vig"]),
        ("You recover twice your hero level in Vigor points.", ["Vigor points = 2 * hero_level"]),
        ("The salve heals 1d4 points of damage plus your Lore.", ["damage healed = 1d4 + lore"]),
        ("Mending costs half the listed price.", ["Mending cost = listed_price / 2"]),
        ("Forging takes one day for each 20 gp in its price.", ["Forging time = gp_in_price / 20"]),
        ("You can hold your pose for Vigor x 3 seconds.", ["duration = vigor * 3"]),
        ("You keep a number of hounds no greater than your rank + 1.", ["number of hounds = rank + 1"]),
        ("A barge needs one oar per 2 tons, one cook per 9 guests.", ["oar = tons / 2", "cook = guests / 9"]),
        ("When you rest, your Health increases by 2 + your rank.", ["Health increase = 2 + rank"]),
    ],
)
def test_other_sentences(text: str, expected: list[str]) -> None:
    assert formulas(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "If your roll equals or exceeds the foe's Guard, you hit.",
        "You fall when your damage is equal to twice your Vigor.",
        "A roll equal to your Wits is a triumph.",
        "You need a rank equal to your level or higher.",
        "A shield grants a +2 bonus to Guard.",
        "Add your Might to damage.",
        "The blast deals 3d6 + 2 fire damage, or half as much on a save.",
        "You can move up to half your Pace.",
        "One crown equals 12 shillings.",
        "For example, Ila's Guard is 10 + Wits = 13.",
        "Her Guard is 10 + 3 (Wits) = 13.",
        "Skills: Stealth +4",
        "Gear: Arrows x20",
        "Resists: Fire/Cold",
        "With speed or cunning: Roll +grace",
        "The Warden (MK-2) is an old design.",
        "The year is divided into four seasons.",
        "GRD = Guard",
        "Rnk = Rank",
        "Weapon (Half Moon Blade)",
        "To strike, subtract Guard from Aim.",
        "Bread - 2 days",
        "Starting gear: Lantern + rope",
        "To aim: Ctrl + Click",
        "The barn is twice the size of the mill.",
        "Your Heft is based on the sum of Might and Size, as the table shows.",
        "Should your Dread ever equal your Nerve x 2, you flee.",
        "A die that is equal to your rank + 1 is a graze.",
        "Your Luck is 5 minus the number of oaths beyond the second.",
        "Your Guard equals 10 + Wits + .",
    ],
)
def test_look_alikes_are_not_formulas(text: str) -> None:
    assert formulas(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Every scout has a base Pace of 7.", [("constant", "Pace", "7", None)]),
        ("Your default rating in each ward is zero.", [("constant", "ward", "0", None)]),
        ("You die if your Vigor drops to -5.", [("constant", "Vigor", "-5", None)]),
        ("Your Vigor can never exceed twice your Health.", [("limit", "Vigor", "2 * health", "max")]),
        ("Pace can't go higher than 9.", [("limit", "Pace", "9", "max")]),
        ("Your Luck starts at 3.", [("constant", "Luck", "3", None)]),
        ("A mule has a base Pace of 4 or 5.", []),
        ("Each point of Load lowers your Pace by 2.", [("influence", "Pace", "-2 * load", None)]),
        ("Each rank in Lore adds +2 to Guard.", [("influence", "Guard", "2 * lore", None)]),
        ("Pace must be at least 1.", [("limit", "Pace", "1", "min")]),
        ("Your Load must be no more than twice your Might.", [("limit", "Load", "2 * might", "max")]),
        ("Your Might must be at least 4 to draw this bow.", []),
        ("You may not reduce your Pace below 1.", [("limit", "Pace", "1", "min")]),
        (
            "Your Pace is Grace - Load and cannot fall below zero. If the result is negative, treat it as 2.",
            [("formula", "Pace", "grace - load", None), ("limit", "Pace", "0", "min"), ("limit", "Pace", "2", "min")],
        ),
        ("Each point of Might raises your Health by 3.", [("influence", "Health", "3 * might", None)]),
        (
            "Might affects Guard, the use of Heavy weapons, and the size of your Stamina pool.",
            [("influence", "Guard", None, None), ("influence", "Stamina pool", None, None)],
        ),
    ],
)
def test_constants_limits_and_influences(text: str, expected: list[tuple[str, str, str | None, str | None]]) -> None:
    assert [(rule.kind, rule.name, rule.expression, rule.bound) for rule in read(text)] == expected


@pytest.mark.parametrize("stat", ["Mind", "Wits", "Heal", "Per", "Will"])
def test_a_stat_may_look_like_another_kind_of_word(stat: str) -> None:
    assert formulas(f"Guard: {stat} x 5") == [f"Guard = {stat.lower()} * 5"]
    assert formulas(f"Guard is the sum of Grace and {stat}.") == [f"Guard = grace + {stat.lower()}"]
    assert formulas(f"{stat} = Grace x 2") == [f"{stat} = grace * 2"]


def test_an_influence_names_its_cause() -> None:
    assert [rule.variables for rule in read("Guard is modified by Wits and Grace.")] == [("wits",), ("grace",)]


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Your Haul is (Might + Grit) x5kg.", "kg"),
        ("You can dive for a number of minutes equal to your Vigor.", "minutes"),
        ("Your Hull is 1 per 20 tons.", None),
    ],
)
def test_units(text: str, unit: str | None) -> None:
    assert [rule.unit for rule in read(text)] == [unit]


def test_variants_have_conditions() -> None:
    cases = read("Pace is Grace x 2 for elves and Grace x 3 for centaurs. While prone, your Guard equals 5 + Wits.")
    assert [rule.condition for rule in cases] == ["for elves", "for centaurs", "while prone"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Your Soak equals your Brawn over 2.", "Soak = brawn / 2"),
        ("Your Poise is the greatest of Wits and Grace.", "Poise = max(wits, grace)"),
        ("Your Reﬂex equals 5 plus your Proﬁ- ciency.", "Reflex = 5 + proficiency"),
        ("The toll equals 2,000c times your rank.", "toll = 2000 * rank"),
        ("The toll equals two percent (2%) of the cargo's value.", "toll = cargo_value / 50"),
        ("The toll is 1/25 the cargo's value.", "toll = cargo_value / 25"),
        ("The toll equals the cargo's value x 50%.", "toll = cargo_value * 0.5"),
        (
            "You can dive for a number of minutes equal to your Vigor (minimum 30 seconds).",
            "duration = max(vigor, 0.5)",
        ),
        ("Your Guard starts at 7 and is modified by your Wits.", "Guard = 7 + wits"),
        ("Your Guard is assumed to be 75% of your Wits.", "Guard = 3 * wits / 4"),
        ("Your Guard is half of your total Wits and Grace ratings.", "Guard = (wits_rating + grace_rating) / 2"),
        ("Your Guard is the difference between your Wits and the toll.", "Guard = wits - toll"),
        (
            "Your Guard equals your Wits plus a bonus from mail or hide minus your Load.",
            "Guard = wits + bonus_from_mail - load",
        ),
        ("Your Guard equals a third of your Wits score at level -2.", "Guard = wits_score / 3"),
        ("To find your Guard, average your Wits and Grace.", "Guard = (wits + grace) / 2"),
        ("To find your Guard, take your Wits and Grace and add them together.", "Guard = wits + grace"),
        ("Subtract your Ward from the blow, then take the remainder as harm.", "harm = blow - ward"),
        ("The range is 1 for every point your Might exceeds its Size.", "range = 1 * (might - size)"),
        ("You need a Wits score equal to at least 9 + the rune's rank.", "minimum Wits score = 9 + rune_rank"),
        ("You can keep as many hounds as your Charm.", "hounds = charm"),
        ("The toll comes to 5% of the cargo's price.", "toll = cargo_price / 20"),
        ("Once you know the total load, divide that number by 9 to get the fee.", "fee = total_load / 9"),
        ("The bonus to Lore, Craft, and Trade is twice your rank.", "bonus = 2 * rank"),
        ("You gain heat and frost resistance equal to your rank.", "heat and frost resistance = rank"),
        ("You may raise your Ward to 9 + your rank.", "Ward = 9 + rank"),
        ("The fog lasts up to Wits×10 minutes.", "fog duration = wits * 10"),
        ("Your Guard is Wits plus 1d6.", "Guard = wits + 1d6"),
        ("Your Guard is 3 times a scout's Wits.", "Guard = 3 * scout_wits"),
        ("A scout's Pace is 9 less her armor penalty.", "Pace = 9 - armor_penalty"),
        ("Use the higher of Wits or Grace as your Guard.", "Guard = max(wits, grace)"),
        ("Your guard bonus is your wits modifier.", "guard bonus = wits_modifier"),
        ("For your Grit, add Body and Mind.", "Grit = body + mind"),
        ("Your Guard is HD-1.", "Guard = hd - 1"),
        ("Your Guard equals 100/Load.", "Guard = 100 / load"),
        ("The foe slides a distance away from you equal to your Might.", "distance = might"),
        ("Your Guard equals Wits to the power of 2.", "Guard = wits ** 2"),
        ("Your Guard equals 10 plus your Wits (plus your shield bonus).", "Guard = 10 + wits + shield_bonus"),
        ("You regain Vigor equal to 1 rest die plus your Grit.", "Vigor = rest_die + grit"),
        ("You regain Vigor equal to your Grit + 1, up to your maximum.", "Vigor = grit + 1"),
        ("The charm gives ward rating of 4 + the bearer's rank.", "ward rating = 4 + bearer_rank"),
        ("The DC is 12 for one lock, plus 3 more for each further lock.", "DC = 12 + 3 * further_lock"),
        ("The fee is 1 coin plus another for every guest.", "fee = 1 + 1 * guest"),
        ("Range: 20 ft./Rank", "Range = 20 * rank"),
        ("Cost: 2, +1/extra Rank, +3 XP", "Cost = 2 + 1 * extra_rank"),
        ("The fog lasts for 2 minutes per level.", "fog duration = 2 * level"),
        ("You recover half (round up) of the bolts fired.", "bolts fired = ceil(bolts_fired / 2)"),
        ("You can add half your rank, rounded down, to any climb.", "bonus to climb = floor(rank / 2)"),
        ("You gain +2 per rank to Stealth.", "bonus to Stealth = 2 * rank"),
        ("You take harm equal to the amount you missed by.", "harm = amount"),
        ("Your hound has a Speed equal to half your own.", "Speed = speed / 2"),
        ("You gain a bonus equal to half your rank to Lore and Craft (minimum 1).", "bonus = max(rank / 2, 1)"),
        ("You gain a bonus equal to half your rank for 3 rounds (round up).", "bonus = ceil(rank / 2)"),
        ("You deal damage equal to your Might to the foe or its mount.", "damage = might"),
        ("Roll a number of d6s equal to your Wits (minimum of 1d6).", "number of dice = max(wits, 1)"),
        ("Take your Might. Divide by 2, and round up. This is your Heft.", "Heft = ceil(might / 2)"),
        ("Your Edge is Wits + 1. The total is then multiplied by 3.", "Edge = (wits + 1) * 3"),
        (
            "Your Ward is subtracted from the harm dealt. Any remaining harm becomes scars.",
            "scars = max(harm_dealt - ward, 0)",
        ),
        (
            "You pull a foe a distance equal to your Might, Wits, or Grace score.",
            "distance = might_wits_or_grace_score",
        ),
        (
            "Hit: 1d6 plus the rune's level of Fire (Imp), Cold (Wight), or Acid (Ooze) damage.",
            "Hit = 1d6 + rune_level",
        ),
        ("Your Health equals one roll of your class die plus your Grit.", "Health = class_die + grit"),
        ("The toll is the square of your rank.", "toll = rank ** 2"),
        ("Your Luck refreshes to 3 + Charm each dawn.", "Luck = 3 + charm"),
        ("You heal 1d3 wounds per day plus your Grit.", "wounds per day = 1d3 + grit"),
        ("The beast gets +1 to Guard per Hit Die, to a maximum of +6.", "Guard = min(1 * hit_die, 6)"),
        ("The DC is 12 + 1 per target.", "DC = 12 + 1 * target"),
        ("Your Edge equals your rank / 3 (+2 at 6th rank).", "Edge = rank / 3"),
        ("To find your Edge, divide your Wits in half.", "Edge = wits / 2"),
        ("Your Edge equals the rank of the character times 2 and add your Wits.", "Edge = rank * 2 + wits"),
        ("You can do so a number of times equal to your Wits (minimum of once).", "number of uses = max(wits, 1)"),
        ("Roll against 8 + the foe's Grace.", "difficulty = 8 + foe_grace"),
        ("To hit, roll 2d6 and add your Aim.", "hit roll = 2d6 + aim"),
        ("The foe takes 3 + M fire damage.", "fire damage = 3 + m"),
        ("The harm is 1 for each point by which the roll exceeds your Guard.", "harm = 1 * (roll - guard)"),
        ("The number rolled multiplied by 5 represents the percentage lost.", "percentage lost = number_rolled * 5"),
        ("Your Pool is your rank plus extra dice equal to your Wits.", "Pool = rank + wits"),
        ("You may sew a number of charms into your cloak equal to your rank.", "number of charms = rank"),
        ("The mould creeps to a number of rooms, per day, equal to its Vigor.", "number of rooms = vigor"),
        ("You have resistance to heat, frost, and rot equal to your rank.", "resistance = rank"),
        ("You regain Focus at a rate equal to your Grit.", "Focus = grit"),
        ("You summon hounds equal in number to your Charm.", "hounds = charm"),
        ("A number of runes equal to your Wits are restored.", "number of runes = wits"),
        ("The DC is 9 + the rank of the witch casting it + her Wits.", "DC = 9 + rank_of_witch_casting + wits"),
        ("The bonus equals your rank or a maximum of +3, whichever is lower.", "bonus = min(rank, 3)"),
        ("Make a save with a DC of 8 + half the harm dealt.", "DC = 8 + harm_dealt / 2"),
        ("Roll against Difficulty 9 or half the harm, whichever is higher.", "Difficulty = max(9, harm / 2)"),
        ("Your Ward equals 4 plus the points above the target.", "Ward = 4 + points_above_target"),
        ("Harm is the blade's edge plus the hits, less the foe's Ward.", "Harm = blade_edge + hits - foe_ward"),
        ("The song lulls 2 beasts per level.", "beasts = 2 * level"),
        ("The brew grants the drinker 1d4 + Grit modifier temporary HP.", "temporary HP = 1d4 + grit_modifier"),
        ("Every scout has 6 + Might pack slots.", "pack slots = 6 + might"),
        ("A survey costs roughly 5% of the land's price.", "survey cost = land_price / 20"),
        ("You can hire a guide for three times the listed price.", "cost = 3 * listed_price"),
        ("Training costs XP equal to your rank x 2.", "XP = rank * 2"),
        ("The DC is 15 minus 1 per helper.", "DC = 15 - 1 * helper"),
        ("You gain 2 darts for every 3 levels the caster has above 1.", "darts = 2 * ((levels - 1) / 3)"),
        ("Divide the price by 9 to get the bulk and by 4 (round up) to get the fee.", "bulk = price / 9"),
        ("Your Edge is half your Wits. (In either case, round up.)", "Edge = ceil(wits / 2)"),
        ("Your Edge is Wits + Grace, then divide by 2.", "Edge = (wits + grace) / 2"),
    ],
)
def test_a_sentence_is_read_with_all_its_parts(text: str, expected: str) -> None:
    assert formulas(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Your Guard equals 10 plus your Wits, scaled by the tide.",
        "Your Guard equals your Wits and half your level.",
        "Your Guard equals the square root of your Wits.",
        "Your Guard equals your Wits / 2, rounded toward zero.",
        "Your Guard equals 10 plus your Wits, but no more than 20 or less than 5.",
        "Your Guard equals 10 + Wits + .",
        "Your Luck is 5 minus the number of oaths beyond the second.",
        "You can dive for a number of minutes equal to your Vigor (minimum 2 rounds).",
        "The ward's duration equals 1 hour + 10 rounds per level.",
        "You regain Focus equal to 1 plus 1 for every 25% of your maximum Health that is gone.",
        "Your Guard equals 10 plus your Wits. Then multiply the total in the usual way.",
        "Your Guard equals 10 plus your Wits, as well as your shield bonus.",
        "Your Pace equals your Grace, -1 for each sack that you haul.",
        "The berth's size equals the boat's tonnage, plus 20%.",
        "Your Load equals 1 per 5 stones in weight, or fraction thereof.",
        "Reduce the harm by an amount equal to your Ward, to a minimum of 1.",
        "Your Pace increases by an amount equal to your rank (to a maximum of twice your Grace).",
        "Reduce the harm by an amount equal to your Ward (to min 1).",
        "Your Guard equals your Wits (to max 5d6).",
        "Your Reach equals 1 + half your rank (to a maximum of 4th-circle rites at 9th rank).",
    ],
)
def test_what_is_not_read_whole_gives_no_rule_and_is_listed(text: str) -> None:
    statements, _, [unread] = extract(f"<p>{text}</p>", "")
    assert not statements
    assert unread.text[:20] == text[:20]


@pytest.mark.parametrize(
    "text",
    [
        "Ambush: 4x Crab",
        "Talent: Sure Feet* (Ex)",
        "Candle (Double Range)",
        "Saves: Body +1 / Mind +0",
        "Duration: 2-8 turns + 1 turn/level",
        "The fee is 3/Bolt.",
        "The flame deals 1d6+1 points of harm per rank.",
        "Place: Farm/manor (1-3 families)",
        "9 dice = Veteran",
        "Your Load must stay less than or equal to twice your Might.",
        "The damage type is equal to your Element type.",
        "If you add your Wits and your Grace to get 9, you win.",
        "A room costs 3 coins per night.",
        "Porters are hired for a share of the loot plus their meals.",
        "A scout receives Tracking, plus 2 skills of any kind.",
        "You gain a DM+1 on the roll.",
        "A berth is equal to one-tenth of a cargo ton.",
        "The blade is identical to the original.",
        "Take your Might. This is your best trait.",
        "Does a scout get 1 Luck per level?",
        "You need Luck at least equal to your rank.",
        "9+ Faint tracks",
        "The guests are few: the Twins, plus Bram.",
        "You take harm equal to the Harm column of the Falls table.",
        "You deal harm equal to the higher of your dice.",
        "For every 2D in Stealth, you gain +1 to Guard.",
        "You can swim at up to one-half your speed.",
        "The charm holds 1 spark per Long Rest.",
        "Growth is found by rolling 2d6, modified by the land's Soil as shown in the Harvest table.",
    ],
)
def test_lists_legends_and_codes_are_not_formulas(text: str) -> None:
    assert formulas(text) == []


@pytest.mark.parametrize("aggregate", sorted(AGGREGATES["max"] | AGGREGATES["min"]))
def test_the_cues_let_through_all_that_the_grammar_reads(aggregate: str) -> None:
    assert formulas(f"Guard: the {aggregate} Wits and Grace")


def test_a_constant_may_have_a_second_case() -> None:
    rules = read("A mule has a base Pace of 4, or up to 9 metres when fleeing.")
    assert [(rule.expression, rule.condition) for rule in rules] == [("4", None), ("9", "when fleeing")]


def test_each_clause_has_its_own_case() -> None:
    rules = read("At 3rd level, your Guard is Wits x 2, and at 9th level, your Guard is Wits x 3.")
    assert [rule.condition for rule in rules] == ["at 3rd level", "at 9th level"]


def test_an_amount_for_one_level_says_so() -> None:
    assert [rule.unit for rule in read("Health: 4 + Vigor per level")] == ["per level"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Your Edge is half your rank, and is added to Stealth.", ["Edge = rank / 2"]),
        ("Your Guard starts at 8, to which you add your Wits and any cover.", ["Guard = 8 + wits + cover"]),
        ("Your Guard equals your Wits + 2, or twice that in a fort.", ["Guard = wits + 2"]),
        ("Your Guard is two steps higher than your Wits.", ["Guard = wits + 2"]),
        ("Your Guard equals your rank or Wits.", ["Guard = rank_or_wits"]),
        ("Your Guard is 8 plus your Wits, and any ally that you touch is hidden.", ["Guard = 8 + wits"]),
        ("Your Edge is your Wits / 3 (round a fraction up).", ["Edge = ceil(wits / 3)"]),
        ("Your Guard equals your rank, minus 1 on a miss.", ["Guard = rank"]),
        ("Your Guard equals 2 plus 1- 1/2 times your Wits.", ["Guard = 2 + 1.5 * wits"]),
        ('Your Reach is 4" plus twice your Size.', ["Reach = 4 + 2 * size"]),
        ("The cub has Health equal to half its mother's.", ["Health = mother_health / 2"]),
        ("Your Lead is your Pace minus the hound's.", ["Lead = pace - hound_pace"]),
        ("The chance that the rope holds is Luck x 5%.", ["chance = luck * 5"]),
        ("Guard begins at Wits x 2, while Poise begins at Grace x 3.", ["Guard = wits * 2", "Poise = grace * 3"]),
        ("You get as many tokens as you have ranks in Lore.", ["tokens = ranks_in_lore"]),
        ("You may carry Bulk up to the sum of Might and Grit.", ["Bulk = might + grit"]),
        ("The rite drains Vigor amounting to twice your rank.", ["Vigor = 2 * rank"]),
        ("The difference between the roll and 7 is called the Margin.", ["Margin = roll - 7"]),
        ("Subtract your Ward from the blow. What remains is your Harm.", ["Harm = blow - ward"]),
        ("Divide your Might by the load (rounding up) to find your Pace.", ["Pace = ceil(might / load)"]),
        ("Multiply the fee for a cabin by your rank to find the toll.", ["toll = fee * rank"]),
        ("Just multiply the toll by 12.", ["toll = toll * 12"]),
        ("Test: 2d6 + Wits >= Difficulty", ["Test = 2d6 + wits"]),
        ("Your Guard is 10 + Wits. Then halve your Pace.", ["Guard = 10 + wits"]),
        ("Any result equal to twice your rank counts as a triumph.", []),
        ("A thunderclap is equal to the din of ten drums.", []),
        ("The cubs are one size smaller than the mother.", []),
    ],
)
def test_a_wording_is_read_as_it_is_meant(text: str, expected: list[str]) -> None:
    assert formulas(text) == expected
