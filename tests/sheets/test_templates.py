"""The user's own properties, templates and wordings."""

import json
from types import SimpleNamespace

import pytest

from tests.sheets.pages import a_creature, a_thing, files_of, front_matter, lines_of, uuid_of

GAFF = a_thing(dmg="2d7", price={"value": 431, "units": "gp"}, keys=["a", "b"], gmNote=7391, motto="1 < *2*\0")


@pytest.fixture
def with_settings(write, run):
    def convert(settings, *documents, files=(), system="skiff", status=0):
        folder = write(files_of(documents or [GAFF], system) | {"compendium.toml": settings} | dict(files))
        result = run("convert", ".", "-o", ".out", "-j1", status=status)
        if status:
            return " ".join(result.output.split())
        docs = folder / ".out/docs"
        pages = {path.relative_to(docs).as_posix(): path.read_text("utf-8") for path in docs.rglob("*.md")}
        return SimpleNamespace(pages=pages, report=json.loads((folder / ".out/report.json").read_text("utf-8")))

    return convert


@pytest.fixture
def with_template(with_settings):
    def convert(template, *documents, name="Item.weapon.jinja", files=(), **options):
        files = {f"pages/{name}": template} | dict(files)
        return with_settings('templates = "pages"', *documents, files=files, **options)

    return convert


@pytest.mark.parametrize("system", ["skiff", "dnd5e"])
def test_properties_are_these_and_no_others(with_settings, system):
    table = '[properties."Item.weapon"]\nCost = "system.price"\nFirst = "system.keys.0"\nNone = "system.odd"\n'
    docs = with_settings(table, system=system)
    assert lines_of(docs)[:3] == ["**Cost** 431 GP", "**First** A", "Hooked."]
    assert 'cost: "431 GP"' in front_matter(docs)


def test_properties_for_no_class_are_refused(with_settings):
    assert "must start with a class" in with_settings('[properties.weapon]\nHurt = "system.dmg"\n', status=2)


def test_a_chosen_property_stays_private(with_settings):
    docs = with_settings('[properties.Item]\nNote = "system.gmNote"\n')
    assert "> **Note** 7391" in lines_of(docs)
    assert "7391" not in front_matter(docs)


def test_a_template_replaces_the_page_and_gives_the_properties(with_template):
    template = """\ufeff{{ texts() }}<h2>Numbers</h2>{{ facts({"Hurt": system.dmg, "Cost": system.price.value}) }}
    <p>{{ system.motto }} {{ system.keys | words }} {{ system.not.there }}[[/r 1d4]]</p>"""
    docs = with_template(template, system="dnd5e")
    assert lines_of(docs) == ["Hooked.", "## Numbers", "**Hurt** 2d7", "**Cost** 431", "1 &lt; \\*2\\* A, B 1d4"]
    assert "\ncost: 431\n" in front_matter(docs)


def test_a_template_places_texts_and_parts_and_what_it_leaves_out_is_reported(with_template):
    crab = a_creature(items=[a_thing("Claw"), a_thing("Shell", "armor")], notes="<p>It sidles.</p>", bio="<p>Old.</p>")
    template = """<ul><li>{{ text("system.notes") }}</li></ul><h2>Weapons</h2>
    {% for item in document.children if item.type == "weapon" %}{{ part(item) }}{% endfor %}"""
    docs = with_template(template, crab, name="Actor.jinja")
    assert lines_of(docs, "crew/crab.md") == ["- It sidles.", "## Weapons", "### Claw", "Hooked."]
    assert sorted(each["kind"] for each in docs.report["skipped"]) == ["document", "field"]


def test_a_template_reaches_no_python_object_and_writes_no_script(with_template):
    template = "<p>a{{ document.__class__ }}{{ system.dmg.upper }}{{ facts.__globals__ }}b</p><script>c</script>"
    assert lines_of(with_template(template)) == ["ab"]


def doubling(step, start):
    return f"{{% macro f(a, n) %}}{{{{ f({step}, n - 1) if n }}}}{{% endmacro %}}{{{{ f({start}, 60) }}}}"


def silent_calls(depth):
    """Each macro calls the one before it twice, and none prints or is given a value."""
    macros = (f"{{% macro m{n + 1}() %}}{{% set a = m{n}() or m{n}() %}}{{% endmacro %}}" for n in range(depth))
    return f"{{% macro m0() %}}{{% endmacro %}}{''.join(macros)}{{{{ m{depth}() }}}}"


LONG_TEXT = "{% set a = 'a.' %}" + "{% set a = a ~ a %}" * 14


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", "Item.weapon.jinja:2: "),
        ("{{ system.dmg | safe }}", "No filter named 'safe'"),
        ("\n\n{{ system.dmg + 1 }}", "Item.weapon.jinja:3: "),
        ("{{ system.dmg + 1 }}", 'for "Gaff"'),
        ("{{ 9 ** 9 ** 9 }}", "not allowed"),
        ("{{ 'a' * 999999999999 }}", "takes two numbers"),
        ("{% include '../module.json' %}", "there is no template ../module.json"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "without end"),
        (doubling("a ~ a", "'a'"), "limit"),
        (doubling("[a, a]", "1"), "limit"),
        (doubling("a * a", "3"), "limit"),
        ("{% for a in 'abcdefghij' %}" * 12 + "{% endfor %}" * 12, "limit"),
        (silent_calls(40), "limit"),
        (LONG_TEXT + "{% for b in a %}" + "{% set c = system.dmg %}" * 100 + "{% endfor %}", "limit"),
        (LONG_TEXT + "{% for b in a if " + "b.c or " * 100 + "b.d %}{% endfor %}", "limit"),
        (LONG_TEXT + "{{ a | list | pluck(a) | length }}", "limit"),
        (LONG_TEXT + "{{ a | select('in', a) | first }}", "limit"),
        ("\n{% autoescape false %}{{ system.motto }}{% endautoescape %}", "jinja:2: autoescape is not allowed"),
        ("x" * 100_001, "over the limit of 100,000 bytes"),
        (b"\xff\xfe{\0", "not UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_template_is_named_with_its_cause(with_template, template, cause):
    assert cause in with_template(template, status=2)


@pytest.mark.parametrize(("name", "cause"), [("weapon.jinja", "name it like"), ("Item.html", "with *.jinja files")])
def test_a_template_that_could_never_be_used_is_refused(with_template, name, cause):
    assert cause in with_template("", name=name, status=2)


def test_declared_enrichers_get_their_wording_and_others_their_words(with_settings):
    thing = a_thing(html="<p>@[feet 30], @[yards 2], [[/r 1d6]]</p>")
    docs = with_settings('[wordings]\n"@[feet {n}]" = "{n} pieds"\n', thing)
    assert lines_of(docs) == ["30 pieds, yards 2, 1d6"]


def test_a_text_is_shown_once_however_often_its_place_is_printed(with_template):
    assert lines_of(with_template("{% set own = texts() %}{{ own }}{{ own }}")) == ["Hooked."]


@pytest.mark.parametrize(
    "use", ["{% from '_a.jinja' import hurt %}{{ hurt }}", "{% include '_a.jinja' without context %}"]
)
def test_an_imported_file_runs_again_for_each_document(with_template, use):
    files = {"pages/_a.jinja": "{% set hurt = mechanics() %}{{ hurt }}"}
    docs = with_template(use, GAFF, a_thing("Oar", dmg="1d3"), files=files)
    assert "**Damage** 2d7" in lines_of(docs)
    assert lines_of(docs, "gear/oar.md") == ["**Damage** 1d3"]


def test_a_private_value_inside_a_chosen_group_is_set_apart(with_settings):
    docs = with_settings('[properties.Item]\nCost = "system.price"\n', a_thing(price={"value": 4, "secret": 7391}))
    assert "> **Secret** 7391" in lines_of(docs)
    assert "7391" not in front_matter(docs)


def test_an_embed_in_a_property_is_its_name(with_settings):
    oar = a_thing("Oar")
    docs = with_settings('[properties.Item]\nWith = "system.mate"\n', a_thing(mate=f"an @Embed[{uuid_of(oar)}]"), oar)
    assert 'with: "an Oar"' in front_matter(docs)


def test_odd_data_that_only_the_game_values_need_is_no_fault_of_a_template(with_template):
    crab = a_creature(kind="adversary", resistances=["fire"])
    docs = with_template("<p>Snap</p>", crab, name="Actor.jinja", system="crucible")
    assert lines_of(docs, "crew/crab.md") == ["Snap"]
    assert "shape" in docs.report["skipped"][0]["reason"]


def test_singular_changes_only_a_plural_after_one(with_template):
    docs = with_template('<p>{{ ["1 rounds", "1 bonus", "0.1 hours", "11 days"] | singular }}</p>')
    assert lines_of(docs) == ["1 round, 1 bonus, 0.1 hours, 11 days"]
