import json
from random import Random

import pytest

from converter import Compendium
from tests.builders import FIXTURES, a_journal, a_module, a_page, an_id, an_item, codes
from tests.lint.checks.translated import a_formula, coded, compared, linted

LAMP = f"@UUID[Compendium.demo.gear.Item.{an_id('lamp')}]"
SECRET = '<section class="secret"><p>{}</p></section>'


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        (f"By a {LAMP}{{Lamp}}, fall @Condition[prone].", f"Tombez @Condition[prone]{{à terre}} près de {LAMP}."),
        (LAMP, LAMP.replace("Item.", "")),
        ("[[/r 1d6+2 # Hours]]", "[[/r 1d6 + 2 # Heures]]{un moment}"),
        ("@ref[name] bites, and @ref[name] flees.", "@ref[name] mord, et il fuit."),
        (f'@Embed[{LAMP[6:-1]} inline caption="A lamp"]', f'@Embed[{LAMP[6:-1]} caption="Une lampe" inline]'),
        ("<p><strong>Old.</strong> Frayed.</p>", "<p>Vieille.</p><p><em>Usée.</em></p>"),
        ("You fall and take 2d6.", "Vous tombez @Condition[prone] et subissez [[/r 2d6]]."),
        ("[[/r d20]] or @Rule[topic=cover]", "[[/roll 1d20]] ou @Rule[cover]"),
        ("<p>The rope is old.</p>" + SECRET.format("It snaps after 3 uses: [[/r 1d4]]."), "<p>La corde est usée.</p>"),
        ("<p>Old.</p>" + SECRET.format("<ul><li>Cursed by the ferryman</li></ul>"), "<p>Vieille.</p>"),
        ("<p>Old.</p><!-- check this -->", "<p>Vieille.</p>"),
        ("<p>The rope is old.</p>", "<p>La corde est usée.</p>" + SECRET.format("Note du traducteur : voir plus bas.")),
        (a_formula("2d8 + Wits"), a_formula("2k8 + Spryt")),
        (a_formula("ceil(Load / Might)"), a_formula("вверх(Груз / Сила)")),
        (SECRET.format("Old.") + SECRET.format("Weak."), SECRET.format("Vieille et faible.")),
        (a_formula("(Might - Load) / 2 (Round Up)"), a_formula("(Force - Charge d'armure) ÷ 2 (arrondi au supérieur)")),
        (a_formula("Rank x 1.5 + Max(Wits, Grit)"), a_formula("Max(Cran, Esprit) + 1,5 × Rang")),
        (a_formula("Rank - 2 (minimum 1)"), a_formula("Rang - 2 (au moins 1)")),
        (a_formula("Wits / 2"), a_formula("Moitié de l'Esprit")),
        (a_formula("10 plus half your Wits"), a_formula("10 plus la moitié de votre Esprit")),
        (a_formula("A + B + C + D + E + F + G + H"), a_formula("I + J + K + L + M + N + O + P")),
        (a_formula("12 + (Might + Wits) / 4"), a_formula("１２＋（筋力＋知力）÷４")),
    ],
)
def test_a_faithful_translation_is_clean(write, source, translation):
    assert codes(compared(write, source, translation)) == []


@pytest.mark.parametrize(
    ("source", "translation", "code"),
    [
        ("Fall @Condition[prone].", "Tombez.", "translation-enricher"),
        ("Roll [[/r 2d6]].", "Lancez 2d6.", "translation-enricher"),
        ("Roll [[/r 2d6]].", "Lancez [[/r 2d8]].", "translation-enricher"),
        ("<p>@Rule[a]</p><p>So @Rule[a].</p>", "<p>@Rule[a]</p><p>Donc.</p>", "translation-enricher"),
        ("Roll [[/r 2d6]].", "Lancez [[/r 2d6].", "enricher-malformed"),
        (SECRET.format("Old."), "<p>Vieille.</p>", "translation-markup"),
        (SECRET.format("Old.</p><p>Weak."), SECRET.format("Vieille.") + "<p>Faible.</p>", "translation-markup"),
        ("<table><tr><td>Old</td></tr></table>", "<p>Vieille</p>", "translation-markup"),
        ("<ul><li>Old</li><li>Weak</li></ul>", "<ul><li>Vieille</li></ul>", "translation-markup"),
        ('<aside class="rumour"><p>Old.</p></aside>', "<aside><p>Vieille.</p></aside>", "translation-markup"),
        ("<p>Old.</p>", SECRET.format("Vieille."), "translation-markup"),
        ('<p>Old, <span class="secret">cursed</span>.</p>', "<p>Vieille, maudite.</p>", "translation-markup"),
        (
            "<p>Old.</p>" + SECRET.format("It snaps under any load."),
            "<p>Usée. Elle casse sous un poids.</p>",
            "translation-markup",
        ),
        ("<p>Old.</p><table><tr><td>7</td><td>[[/r 1d4]]</td></tr></table>", "<p>Vieille.</p>", "translation-markup"),
        (
            "<p>@Rule[a] and @Rule[b]</p><p>Or @Rule[c].</p>",
            "<p>Ceci et cela</p><p>Ou non.</p>",
            "translation-enricher",
        ),
        (a_formula("2d8 + Wits"), a_formula("2k6 + Spryt"), "translation-formula"),
        (a_formula("ceil(Load / 2)"), a_formula("вверх(Груз / 3)"), "translation-formula"),
        (a_formula("Might + 3"), "<p>Force + 3</p>", "translation-markup"),
        (a_formula("Might + 3"), a_formula("Force + 4"), "translation-formula"),
        (a_formula("Might + Wits"), a_formula("Force"), "translation-formula"),
        (a_formula("Might / 2 (Round Up)"), a_formula("Force / 2 (arrondi à l'inférieur)"), "translation-formula"),
        ("Load = (Might + Size) / 2", "Charge = Force + Taille / 2", "translation-formula"),
        (a_formula("(Might + 1) x 2"), a_formula("(Force + 1 x 2"), "formula-syntax"),
    ],
)
def test_each_fault_is_reported_once(write, source, translation, code):
    assert codes(compared(write, source, translation)) == [code]


def test_the_case_of_an_enricher_is_fixed(write, run, tmp_path):
    compared(write, "@ref[name]{It} pulls.", "@Ref[name]{Elle} tire.")
    run("lint", "fr", "--source", "en", "--fix")
    assert "@ref[name]{Elle} tire." in (tmp_path / "fr/demo.gear.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("slip", "mended"),
    [("@Condition[Dazed]", "@Condition[dazed]"), ("[[/hurt 2d6 posion]]", "[[/hurt 2d6 poison]]")],
)
def test_no_fix_brings_back_a_slip_of_the_source(write, run, tmp_path, slip, mended):
    compared(write, f"It is {slip}.", f"Il est {mended}.")
    before = (tmp_path / "fr/demo.gear.json").read_bytes()
    run("lint", "fr", "--source", "en", "--fix", "--unsafe-fixes", status=None)
    assert (tmp_path / "fr/demo.gear.json").read_bytes() == before


def test_a_declared_enricher_is_free_and_may_take_a_number(write, run):
    assert codes(compared(write, "Within 30 feet.", "À @Portee[30].", pack="crucible.gear"))
    write({"compendium.toml": 'enrichers = ["Portee"]'})
    assert run("lint", "fr", "--source", "en").stdout == ""
    compared(write, "Within 40 feet.", "À @Portee[30].", pack="crucible.gear")
    assert "translation-number" in run("lint", "fr", "--source", "en", status=1).stdout


@pytest.mark.parametrize(
    ("source", "translation", "code"),
    [
        (f"<p>@UUID[.{an_id('gone')}]{{Oil}}</p>", f"<p>@UUID[.{an_id('gone')}]{{Huile}}</p>", "link-dead"),
        ("<p>Roll [[/r 1d6] now.</p>", "<p>Lancez [[/r 1d6] vite.</p>", "enricher-malformed"),
        ("<p><strong>Old.</p>", "<p><strong>Vieille.</p>", "html-broken"),
        (a_formula("(Might + 1"), a_formula("(Force + 1"), "formula-syntax"),
    ],
)
def test_a_fault_of_the_source_is_a_note(write, source, translation, code):
    def findings(html):
        files = a_module(root="demo/", gear=[an_item("Lamp", html)])
        root = write(files | {"fr/demo.gear.json": {"entries": {"Lamp": {"description": translation}}}})
        return [each for each in Compendium(root / "fr", source=[root / "demo"]).lint() if each.code == code]

    [inherited], [own] = findings(source), findings("<p>Sound.</p>")
    assert (inherited.severity, own.severity) == ("note", "error")
    assert "the source has this fault too" in inherited.message


def test_coverage_and_a_renamed_entry(write):
    source = {name: {"name": name} for name in ("Hemp Rope", "Tar", "Oil", "Wick")}
    findings = linted(write, source, {name: {"name": "Nom"} for name in ("Rope", "Tar", "Oil")})
    [orphan] = [each for each in findings if each.code == "translation-orphan"]
    assert '"Hemp Rope"' in orphan.suggestion
    assert "demo.gear is 50% translated: 2 of 4 strings" in [each.message for each in findings]


def test_ids_against_names_are_one_finding(write):
    by_id = {an_id(stem): {"name": "Nom"} for stem in ("tar", "oil")}
    [finding] = linted(write, {"Tar": {"name": "Tar"}, "Oil": {"name": "Oil"}}, by_id)
    assert "--with" in finding.suggestion


def test_a_name_key_that_matches_two_pages(write):
    pages = (a_page("Hall", "<p>Warm.</p>"), a_page("Hall", "<p>Cold.</p>", _id=an_id("other")))
    root = write(a_module(root="demo/", lore=[a_journal("Inn", *pages)]))
    for keys, expected in ((["Hall"], ["translation-ambiguous"]), (["Hall", an_id("other")], [])):
        write({"fr/demo.lore.json": {"entries": {"Inn": {"pages": {key: {"text": "<p>Salle.</p>"} for key in keys}}}}})
        assert codes(Compendium(root / "fr", source=[root / "demo"]).lint()) == expected


@pytest.mark.parametrize("source", ["demo", "en"])
def test_a_translated_heading_gets_the_id_that_mends_its_links(write, run, source):
    link = f"<p>@UUID[.{an_id('hall')}#house-rules]{{Rules}}</p>"

    def entries(heading, link):
        return {"entries": {"Inn": {"pages": {"Hall": {"text": f"<h2>{heading}</h2>"}, "Yard": {"text": link}}}}}

    journal = a_journal("Inn", a_page("Hall", "<h2>House Rules</h2>"), a_page("Yard", link))
    files = a_module(root="demo/", lore=[journal]) | {"en/demo.lore.json": entries("House Rules", link)}
    root = write(files | {"fr/demo.lore.json": entries("Usages", link)})
    assert 'id="house-rules"' in run("lint", "fr", "--source", source, "--select", "link-anchor", status=1).stdout
    run("lint", "fr", "--source", source, "--fix")
    assert json.loads((root / "fr/demo.lore.json").read_text("utf-8")) == entries("Usages", link) | {
        "entries": {"Inn": {"pages": {"Hall": {"text": '<h2 id="house-rules">Usages</h2>'}, "Yard": {"text": link}}}}
    }
    write({"fr/demo.lore.json": entries("Usages", link.replace("house-rules", "usages"))})
    run("lint", "fr", "--source", source)


def test_the_fixture_shows_its_faults():
    findings = Compendium(FIXTURES / "translation/fr", source=[FIXTURES / "translation/en"]).lint()
    families = ("enricher", "formula", "markup", "number", "orphan")
    assert sorted(codes(findings)) == ["link-anchor", *(f"translation-{family}" for family in families)]


SENTENCES = {
    "en": ("Within {feet} feet, {count} foes fall @Condition[prone].", "It costs {price:,} coins.", "Roll {count}d8."),
    "fr": (
        "Tombent @Condition[prone] {count} ennemis à {metres} m.",
        "Le prix est de {spaced} pièces.",
        "Jetez {count}D8.",
    ),
    "ja": (
        "{metres}メートル以内の敵{count}体は@Condition[prone]になる。",
        "価格は金貨{price}枚。",
        "{count}d8を振る。",
    ),
}
SEEDS = {
    "translation-enricher": ("@Condition[prone]", ""),
    "translation-markup": (' class="secret"', ""),
    "translation-number": ("8", "12"),
    "translation-formula": ("(B + C)", "B + C"),
    "formula-syntax": ("C)", "C"),
}


@pytest.mark.parametrize("language", ["fr", "ja"])
def test_every_seeded_fault_is_found_and_nothing_else(write, language):
    random = Random(7)
    source, translation, seeded = {}, {}, set()
    for key in (f"Item {number}" for number in range(400)):
        feet, price = 5 * random.randint(1, 24), 25 * random.randint(1, 999)
        values = {"feet": feet, "metres": f"{feet * 0.3:g}", "count": random.randint(2, 7), "price": price}
        values["spaced"] = f"{price:,}".replace(",", "\u202f")
        theirs, ours = ([each.format(**values) for each in SENTENCES[code]] for code in ("en", language))
        random.shuffle(ours)
        was = f"<p>{' '.join(theirs)}</p>{SECRET.format('Hush.')}{a_formula('(Might + Wits) / 4')}"
        now = f"<p>{' '.join(ours)}</p>{SECRET.format('…')}{a_formula('(B + C) / 4')}"
        if random.random() < 0.2:
            code = random.choice(list(SEEDS))
            now = now.replace(*SEEDS[code], 1)
            seeded.add((f"entries.{key}.description", code))
        source[key], translation[key] = {"description": was}, {"description": now}
    found = [(each.key, each.code) for each in linted(write, source, translation, language)]
    assert {code for _, code in seeded} == set(SEEDS)
    assert sorted(found) == sorted(seeded)


def test_a_translation_that_stops_early_is_a_note(write):
    source = "<p>Row hard.</p><p>When the tide turns against you, ship the oars and wait for morning.</p>"
    assert [(each.code, each.severity) for each in compared(write, source, "<p>Ramez fort.</p>")] == [
        ("translation-markup", "note")
    ]
    assert compared(write, source, "<p>用力划桨。潮水逆转时，收起船桨等待天亮。</p>", "zh") == []


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("[[/save dex 14]]", "[[/save ability=dexterity dc=14]]", []),
        ("&Reference[Prone]", "&Reference[condition=prone apply=false]", []),
        ("[[/save dex 14]]", "[[/save dex 12]]", ["warning"]),
        ("&Reference[Prone] &Reference[Blinded]", "&Reference[Blinded] &Reference[Blinded]", ["warning"]),
        ("&Reference[Prone]", "&Reference[Couché]", ["error"]),
    ],
)
def test_an_enricher_is_judged_by_what_it_does(write, source, translation, expected):
    findings = compared(write, f"It is {source}.", f"Il est {translation}.", pack="dnd5e.items")
    assert [each.severity for each in coded(findings, "enricher")] == expected


def test_an_unsafe_fix_restores_a_translated_word_and_keeps_the_label(write, run, tmp_path):
    compared(write, "It is @Rule[cover]{hidden}.", "Il est @Rule[abri]{caché}.")
    run("lint", "fr", "--source", "en", "--fix", "--unsafe-fixes")
    assert "Il est @Rule[cover]{caché}." in (tmp_path / "fr/demo.gear.json").read_text("utf-8")


def test_an_enricher_that_is_unknown_and_altered_is_one_finding(write):
    assert codes(compared(write, "@ref[name] pulls.", "@Ref[name] tire.", pack="crucible.gear")) == [
        "translation-enricher"
    ]


@pytest.mark.parametrize(("first", "second", "count"), [("Filets", "Rames", 0), ("Rames", "Filets", 1)])
def test_labels_that_changed_places(write, first, second, count):
    def entries(net, oar, *labels):
        links = (
            f"@UUID[Compendium.demo.gear.Item.{an_id(stem)}]{{{each}}}" for stem, each in zip("no", labels, strict=True)
        )
        return {"Net": {"name": net}, "Oar": {"name": oar}, "Boat": {"description": f"<p>{', '.join(links)}</p>"}}

    findings = linted(write, entries("Net", "Oar", "Net", "Oar"), entries("Filet", "Rame", first, second))
    assert ["changed places" in each.message for each in coded(findings, "enricher")] == [True] * count


def test_a_declared_pattern_counts_as_its_wording(write, run):
    write({"compendium.toml": '[wordings]\n"@[pas {n}]" = "{n} mètres"'})
    for written, code in (
        ("@[pas 9]", None),
        ("@[pas 4]", "number"),
        ("@[pas 9", "enricher"),
        ("@[step 9]", "enricher"),
    ):
        compared(write, "It is 30 feet long.", f"Elle fait {written} de long.")
        report = json.loads(run("lint", "fr", "--source", "en", "--format", "json", status=int(bool(code))).stdout)
        assert {each["code"] for each in report["findings"]} >= ({f"translation-{code}"} if code else set())


@pytest.mark.parametrize("pattern", ["{{pas {n}}}", "fait {n} pas"])
def test_ordinary_words_are_no_broken_use_of_a_pattern(write, run, pattern):
    write({"compendium.toml": f'[wordings]\n"{pattern}" = "{{n}} mètres"'})
    compared(write, "It is made of hemp.", "Elle est faite de chanvre.")
    assert "translation-enricher" not in run("lint", "fr", "--source", "en").stdout


def test_a_fault_in_each_copy_of_an_item_warns_once(write):
    def entries(text):
        item = {"Rope": {"description": f"<p>{text}</p>"}}
        return {"Ann": {"items": item}, "Bo": {"items": item}} | item

    findings = coded(linted(write, entries("Holds 3."), entries("Porte 4.")), "number")
    [warning] = [each for each in findings if each.severity == "warning"]
    assert (warning.key, len(findings)) == ("entries.Rope.description", 3)
    assert "2 copies" in warning.message


def test_a_fault_of_the_source_is_a_note_under_an_ambiguous_key_too(write):
    lamps = [an_item("Lamp", "<p>Dim.</p>"), an_item("Lamp", "<p>[[/r 2d6]</p>", _id=an_id("other"))]
    root = write(
        a_module(root="demo/", gear=lamps)
        | {"fr/demo.gear.json": {"entries": {"Lamp": {"description": "<p>[[/r 2d6]</p>"}}}}
    )
    assert codes(Compendium(root / "fr", source=[root / "demo"]).lint()) == ["translation-ambiguous"]


def test_each_finding_quotes_the_paragraph_of_both_sides(write):
    source = "<p>The ferry leaves at dawn, whatever the weather.</p><p>Sit still, and let the others row.</p>"
    source += "<p>Pay 4 coins, or [[/r 1d6]].</p>"
    findings = compared(
        write, source, "<p>Le bac part à l'aube, par tous les temps.</p><p>Payez 5 sous, ou [[/r 1d6].</p>"
    )
    quoted = {(each.source_text, each.translated_text) for each in findings if each.severity != "note"}
    assert sorted(codes(findings)) == ["enricher-malformed", "translation-number"]
    assert quoted == {("Pay 4 coins, or [[/r 1d6]].", "Payez 5 sous, ou [[/r 1d6].")}


def test_no_id_is_guessed_for_headings_that_were_sorted_anew(write):
    def entries(*headings):
        pages = {"Terms": {"text": "".join(f"<h2>{each}</h2>" for each in headings)}}
        return {"Book": {"pages": pages | {"Use": {"text": f"<p>@UUID[.{an_id('terms')}#axe]</p>"}}}}

    findings = linted(write, entries("Axe", "Bow", "Net"), entries("Arc", "Filet", "Hache"), pack="demo.lore")
    assert [each.fixable for each in findings if each.code == "link-anchor"] == [False]
