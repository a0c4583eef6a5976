"""Values that no "equals" announces, and the words that name them."""

import pytest

from converter.rules.reading import extract


def formulas(text: str) -> list[str]:
    statements = extract(f"<p>{text}</p>", "").statements
    return [f"{rule.name} = {rule.expression}" for rule in statements if rule.kind == "formula"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Reduce the harm by half your Ward, to a maximum of 5.", "harm reduction = min(ward / 2, 5)"),
        ("Reduce the harm by an amount equal to your Ward (minimum of 1).", "harm reduction = max(ward, 1)"),
        ("The kiln bakes 3 bricks per rank.", "bricks = 3 * rank"),
        ("Up to one hound per rank may be soothed.", "hound = 1 * rank"),
        ("You may ferry another 2 guests per rank.", "guests = 2 * rank"),
        ("There is a 4% chance per rank that the bell rings.", "chance = 4 * rank"),
        ("Each dawn you regain your rank in hit points.", "hit points = rank"),
        ("You can whistle 1 + Wits modifier times per day.", "number of uses = 1 + wits_modifier"),
        ("You raise a hedge 6 feet long per rank.", "length = 6 * rank"),
        ("You can toss a pebble MGT x 3 metres.", "distance = mgt * 3"),
        ("You can pawn a relic and sell it for a third of its price.", "sale price = price / 3"),
        ("An otter swims at twice its Pace.", "movement = 2 * pace"),
        ("Treat your rank as your Wits + 2 for this purpose.", "rank = wits + 2"),
        ("You may add half your rank to these rolls (round down).", "bonus to rolls = floor(rank / 2)"),
        ("You keep half of your Wits (round up) as a luck bonus.", "luck bonus = ceil(wits / 2)"),
        ("If the foe fails a save (DC 9 + harm dealt), it falls.", "DC = 9 + harm_dealt"),
        ("If the throw fails the flask skids for 4 + Margin metres.", "distance = 4 + margin"),
        ("You know 2 songs plus a number of extra songs equal to your Wits.", "songs = 2 + wits"),
        ("You can move at a Trot (up to 3x your Pace).", "Trot = 3 * pace"),
        ("One cook is needed for every 12 guests.", "cook = guests / 12"),
        ("You may lead twice your level in hit dice of hounds.", "hit dice of hounds = 2 * level"),
        ("The imp uses half your rank as its Lore level.", "Lore level = rank / 2"),
        ("You can stow 2 “Bundles” per rank.", "Bundles = 2 * rank"),
        ("When you are hit, subtract your Ward from the damage.", "damage = damage - ward"),
        ("Duration: 5 mins/level", "Duration = 5 * level"),
        ("Cost: 3/Rank", "Cost = 3 * rank"),
        ("There is a LCK x5% chance that the rope holds.", "chance = lck * 5"),
        ("The ferry costs £20 plus £5 per mule.", "ferry cost = 20 + 5 * mule"),
        ("Cures 4 points/level of damage.", "healing = 4 * level"),
        ("You can leap to a ledge 3 yards away per rank.", "distance = 3 * rank"),
        ("Make a climb against passive opposition equal to the cliff's rating.", "passive opposition = cliff_rating"),
    ],
)
def test_an_amount_is_named_by_the_words_around_it(text: str, expected: str) -> None:
    assert formulas(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Make a Wits+Lore check to read the sign.",
        "The mail requires 11+ MGT.",
        "A town holds 900+ souls.",
        "On a save, you take half the damage.",
        "The mule moves at half its speed in snow.",
        "You may spend a token to double the number of dice.",
        "Your Pace rises by 2, to a maximum of twice your Grace.",
        "You gain 1 token for each foe.",
        "The foe slides 2 feet for each point of Force over their Weight.",
        "You know one rune for every 1/10th Lore.",
        "For every rank above the foe's rank, you gain 1 token.",
        "You can copy a rune whose rank is less than the rank of your staff x 2.",
        "The wand grants a power equivalent to the Glow spell.",
        "Skills: Low-G-1",
        "Tales - 1000 Short Yarns",
        "Deal x2 damage to sleeping foes.",
        "The Third+ Try button adds the harm.",
        "Mail (Half Scale or Scale Mail), rare",
        "The foe takes activity000 harm for every 10 feet that it falls.",
        "She stole the gem and sold it for twice its worth.",
        "A ford: Toll (the miller), +Wealth",
        "To find the oil left, roll 1d6 and divide the result by 2.",
        "Her Guard is the base Ward of 3 plus the current rank of 1.",
        "Your Guard equals your 1st level Wits + 2.",
        "Far (over 90 metres) +4",
        "Suppose that you are a scout. Your Guard is then Wits + 4.",
        "For example, at rank 3 your Guard is 13 + Wits.",
    ],
)
def test_what_only_looks_like_an_amount(text: str) -> None:
    assert formulas(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Your hex level equals half your rank (minimum 1st).", ["hex level = max(rank / 2, 1)"]),
        ("Guard equals 3 + the hero's (newly raised) Wits.", ["Guard = 3 + wits"]),
        ("Your Pace equals one- third Grace.", ["Pace = grace / 3"]),
        ("Your Guard equals Wits plus a bonus based on your Clan and Rank.", ["Guard = wits + bonus_on_clan"]),
        ("Guard is 8 + Wits and maximum load is set by the GM.", ["Guard = 8 + wits"]),
    ],
)
def test_a_value_takes_in_only_the_words_that_belong_to_it(text: str, expected: list[str]) -> None:
    assert formulas(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The flame deals 1d6 damage per rank.", "damage = 1d6 * rank"),
        ("Harm: 1d6/level + 2", "Harm = 1d6 * level + 2"),
        ("Harm: 1d4/2 levels", "Harm = 1d4 * (levels / 2)"),
        ("The flame deals 1d8 damage per rank (maximum 5d8).", "damage = 1d8 * min(rank, 5)"),
        ("The rock deals 1d6 damage for every 4 points of Size, plus your Might.", "damage = 1d6 * (size / 4) + might"),
        ("Mending costs 5% of the boat's price per rank.", "Mending cost = boat_price / 20 * rank"),
        ("The inn costs 9 gp per room plus 2 gp per stall.", "inn cost = 9 * room + 2 * stall"),
        ("The chant takes ten minutes per degree.", "chant time = 10 * degree"),
        ("A hedge has 4 Health for each yard of width.", "Health = 4 * yard_of_width"),
        ("You may calm one hound/level.", "hound = 1 * level"),
        ("Cost: 2, +1/further rune", "Cost = 2 + 1 * further_rune"),
        ("A scout has a base 10% chance to spot snares, plus 4% per rank.", "chance = 10 + 4 * rank"),
        ("You glow for 2 min./level.", "duration = 2 * level"),
        ("Your Guard rises by 1 for every 3 ranks.", "Guard increase = ranks / 3"),
        ("She can do this 3 + her Charm modifier times each day.", "number of uses = 3 + charm_modifier"),
        ("The toll goes down by an amount equal to your Charm.", "toll reduction = charm"),
        ("Duration: 2 hours + 15 minutes per rank", "Duration = 120 + 15 * rank"),
        ("Duration: one week plus Vigor days", "Duration = 7 + vigor"),
    ],
)
def test_rates_and_increments(text: str, expected: str) -> None:
    assert formulas(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Roll 2d6 for each of your Hounds.",
        "Your Pace drops by 1 for every 2 wounds, to a minimum of 3.",
        "Your Guard rises by 1 for every 3 ranks after that.",
        "The flame deals 1d6 damage per 3 ranks, rounded down.",
        "The toll equals the price of the cargo plus an additional 10% of that total.",
        "Divide your Health and Vigor evenly between the twins.",
        "You can use this charm a maximum of two times per round.",
        "Your Strain equals your Load minus your Might, if positive.",
        "The flame deals 2d6 damage per rank (maximum 10d6).",
        "Your Guard equals your Wits, +4 for your mail (heavy), -1 for your bulk.",
        "You deal harm equal to your rank to all within your reach plus 5 feet.",
    ],
)
def test_an_amount_that_could_be_read_two_ways_is_left_out(text: str) -> None:
    assert formulas(text) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The rite costs a number of tokens equal to your rank.", {"number of tokens", "cost"}),
        ("You heal harm equal to your Grit.", {"harm", "healing"}),
        ("The rite takes a night and 20 gp per rank.", {"cost"}),
        ("You need herbs worth half the potion's Price.", {"price"}),
        ("The chant reaches out to Wits x 4 metres.", {"distance", "range"}),
        ("You can dive for a number of minutes equal to your Vigor.", {"duration", "time"}),
        ("The moss covers 3 square yards per rank.", {"area"}),
        ("You raise a hedge 1 foot thick per rank.", {"thickness"}),
        ("The hedge is 6 feet long per rank.", {"hedge", "length"}),
        ("You gain a ward with a value equal to your rank.", {"ward value"}),
        ("You gain warding 2 + half your rank.", {"warding"}),
        ("You gather 1d4 + Wits pounds of roots.", {"roots"}),
        ("Use twice your rank as your pool of favours.", {"pool of favours"}),
        ("Treat the hound's Guard as being equal to your Wits.", {"Guard"}),
        ("You gain a bonus until the end of the day equal to your Wits.", {"bonus"}),
        ("For each rank of the rune, carving takes 2 hours and costs 9 gp.", {"duration", "cost"}),
        ("Harm: One cloud of gnats per two ranks", {"Harm", "cloud of gnats"}),
    ],
)
def test_an_amount_also_goes_by_what_it_measures(text: str, names: set[str]) -> None:
    statements = extract(f"<p>{text}</p>", "").statements
    assert names <= {name for rule in statements for name in (rule.name, *rule.aliases)}
