import pytest

from tests.builders import codes
from tests.lint.checks.translated import compared


def table(*cells):
    return f"<table><tr><th>{cells[0]}</th></tr>{''.join(f'<tr><td>{cell}</td></tr>' for cell in cells[1:])}</table>"


FAITHFUL = [
    ("fr", "Costs 12,500 coins and weighs 2.5 pounds.", "Coûte 12\u202f500 pièces et pèse 1,25\u00a0kg."),
    ("fr", "On the first day, pull twice.", "Le 1er jour, tirez 2 fois."),
    ("fr", "On the 3rd day, 2 guards come 1 time.", "Le troisième jour, deux gardes viennent une fois."),
    (
        "fr",
        "It has 25 teeth, 80 scales and 200 ribs.",
        "Il a vingt-cinq dents, quatre-vingts écailles, deux cents côtes.",
    ),
    ("fr", "Range 30/120 ft.", "Portée 9/36 m."),
    ("fr", "From 10-20 feet, or 15 to 60 feet.", "De 3 à 6 mètres, ou de 4,50 à 18 m."),
    ("fr", "A 3 foot pole and a 10-foot rope.", "Une perche de 1 m et une corde de 3 m."),
    ("fr", "Reaches 30 feet.", "Porte à 30 pieds (9 m)."),
    ("fr", "Reaches 30 feet.", "Porte à 6 cases."),
    ("fr", "A 20-foot cube holds 70 cubic feet.", "Un cube de 6 m contient 2 mètres cubes."),
    ("fr", "A foot deep and ten feet wide.", "Profond de 30 cm et large de 3 m."),
    ("fr", "Stands 6 feet 2 inches tall.", "Mesure 1 m 88."),
    ("fr", "Reaches 5 feet for 90 minutes.", "Porte à un mètre cinquante pendant 1 h 30."),
    ("fr", "Within 5 feet.", "À un mètre et demi."),
    ("fr", "Covers 100 square feet at 90°F.", "Couvre 9 m² à 32 °C."),
    ("fr", "Lose 50% of it, for 24 hours.", "Perdez-en la moitié, pendant une journée."),
    ("fr", "Take half, or 1/2 of that.", "Prenez 50\u00a0%, ou la moitié de cela."),
    ("fr", "Roll a d20, then 2d6+3.", "Lancez 1D20, puis 2d6 + 3."),
    ("fr", "Take -2 to hit.", "Subissez un malus de 2."),
    ("fr", "Regain 4 Health and 4 Morale.", "Récupérez 4 points de Santé et de Moral."),
    ("fr", "At 0 Health, spend an Action.", "Sans Santé, dépensez 1 Action."),
    ("fr", "Tier II, about 10 times, 3 million.", "Rang 2, une dizaine de fois, 3 000 000."),
    ("fr", "<p>First 5.</p><p>Then 7.</p>", "<p>D'abord 7.</p><p>Puis 5.</p>"),
    ("fr", "<p>First 5. Then 7.</p>", "<p>D'abord cinq.</p><p>Puis 7.</p>"),
    ("fr", table("Range (feet)", 10, 30, 100), table("Portée (m)", 3, 9, 30)),
    (
        "de",
        "Roll 2d6 for 1,500 coins, 3 times in 25 days.",
        "Wirf 2W6 für 1.500 Münzen, dreimal in fünfundzwanzig Tagen.",
    ),
    ("de", "Thrown, range 20/60 at best.", "Geworfen, Reichweite 6/18 im besten Fall."),
    ("de", "Speed: 30.", "Tempo: 9."),
    ("de", "Add +2d to the pool.", "Gib +2W6 in den Vorrat."),
    ("pl", "Roll 3d8, then a d20.", "Rzuć 3k8, potem k20."),
    ("es", "It boils at 212 degrees.", "Hierve a 100 grados."),
    ("es", "It freezes at −40 degrees Fahrenheit or 32°F.", "Se hiela a −40 grados centígrados o 0 °C."),
    ("es", "It holds 11/2 pints.", "Caben 1 1/2 pintas."),
    ("fr", "Move 6 spaces.", "Avancez de 30 pieds."),
    ("es", "It covers 15 miles, or 30 miles by boat.", "Recorre 24 km, o el doble en barca."),
    ("nl", "It has 25 teeth.", "Het heeft vijfentwintig tanden."),
    ("fr", "<ul><li>Axe 3</li><li>Bow 7</li></ul>", "<ul><li>Arc 7</li><li>Hache 3</li></ul>"),
    ("es", "It has 11 eyes and 200 legs.", "Tiene once ojos y doscientas patas."),
    ("ja", "Lasts 3 rounds within 30 feet.", "９メートル以内で３ラウンド持続する。"),
    ("ja", "Costs 25,000 coins for 12 days.", "十二日間で2万5000枚かかる。"),
    ("ja", "Costs 30,000 coins, or 30% less.", "金貨三万枚、または3割引き。"),
    ("zh", "Up to 2 targets within 60 feet take half.", "18米内至多两个目标受到一半伤害。"),
]
STALE = [
    ("fr", "Gain +2 Boons.", "Gagnez +1 Faveur.", "this has +1 where the source has +2"),
    ("fr", "Gain +2 Boons.", "Gagnez une Faveur.", "the source has the number +2"),
    ("fr", "Gain +2 to hit.", "Gagnez -2 au toucher.", "this has -2 where the source has +2"),
    ("fr", "Lasts 1 round.", "Dure 2 tours.", "this has 2 where the source has 1"),
    ("fr", "Spend 1 Luck.", "Dépensez deux points de Chance.", "this has deux where the source has 1"),
    ("fr", "Lasts three rounds.", "Dure deux tours.", "this has deux where the source has three"),
    ("fr", "Deals 2d8.", "Inflige 2d6.", "this has 2d6 where the source has 2d8"),
    ("fr", "Reaches 30 feet.", "Porte à 6 m.", "this has 6 where the source has 30"),
    ("fr", "Reaches 30 feet.", "Porte à 9 pieds.", "this has 9 where the source has 30"),
    ("fr", "Costs 1,000 coins.", "Coûte 100 pièces.", "this has 100 where the source has 1,000"),
    ("fr", "Add 4, then 2, then 4.", "Ajoutez 4, puis 2, puis 2.", "this has 2 where the source has 4"),
    ("fr", "It burns.", "Il brûle 5 tours.", "the source has no number 5"),
    ("fr", "<p>Add 4.</p><p>Add 4 more.</p>", "<p>Ajoutez 4.</p><p>Ajoutez-en.</p>", "the source has the number 4"),
    ("de", "Range 20/60.", "Reichweite 6/45.", "this has 45 where the source has 60"),
    ("pl", "Roll 3d8.", "Rzuć 3k6.", "this has 3k6 where the source has 3d8"),
    ("es", "It boils at 212 degrees.", "Hierve a 70 grados.", "this has 70 where the source has 212"),
    ("ja", "Lasts 6 rounds.", "３ラウンド持続する。", "this has ３ where the source has 6"),
    ("ja", "Lasts 6 rounds.", "三ラウンド持続する。", "the source has the number 6"),
    ("ja", "Costs 30,000 coins.", "金貨2万枚。", "this has 2万 where the source has 30,000"),
]


@pytest.mark.parametrize(("language", "source", "translation"), FAITHFUL)
def test_what_faithful_translators_do_is_no_fault(write, language, source, translation):
    assert compared(write, source, translation, language) == []


@pytest.mark.parametrize(("language", "source", "translation", "message"), STALE)
def test_a_stale_number_is_found(write, language, source, translation, message):
    [finding] = compared(write, source, translation, language)
    assert (finding.code, finding.severity) == ("translation-number", "warning")
    assert message in finding.message


def test_in_an_unknown_language_a_number_may_be_in_words(write):
    assert [each.severity for each in compared(write, "Lasts 3 rounds.", "Trwa trzy rundy.", "pl")] == ["note"]
    assert codes(compared(write, "Lasts 3 rounds.", "Trwa 4 rundy.", "pl")) == ["translation-number"]


def test_a_table_that_the_translator_added_is_one_note(write):
    findings = compared(write, "<p>Roll for loot.</p>", f"<p>Lancez pour le butin.</p>{table('Butin', 4, 8, 15, 16)}")
    assert [(each.code, each.severity) for each in findings] == [("translation-number", "note")]


def test_a_rewritten_text_is_one_finding(write):
    [finding] = compared(write, "Add 2, 3, 4, 5 or 6.", "Ajoutez 12, 13, 14, 16 ou 17.")
    assert finding.message == "this has 12 where the source has 2, and 4 more numbers differ"
