"""What enrichers must not show to players."""

import pytest

from tests.builders import Docs, a_module, an_item, snapshot

SAVE = {"s": {"_id": "s", "type": "save", "save": {"ability": ["dex"], "dc": {"formula": "7391"}}}}


def published(write, system, html, audience="players"):
    item = an_item("Trap", "", system={"description": {"value": html}, "activities": SAVE if "hideDC" in html else {}})
    docs = Docs(write(a_module(system, gear=[item])), audience=audience)
    return docs.text, b"".join(snapshot(docs.folder).values()).decode()


@pytest.mark.parametrize(
    ("system", "token"),
    [
        ("dnd5e", "[[/save dex 7391 hideDC]]"),
        ("dnd5e", '[[/check ability=dex dc="7000 + 7391" hideDC=true]]'),
        ("dnd5e", "[[/skill hideDC ste&nbsp;7391]]"),
        ("dnd5e", "[[/item Trap]]{[[/concentration dc=7391 hideDC]]}"),
        ("dnd5e", "[[/save dex 7391 hideDC"),
        ("dnd5e", "[[/save hideDC]]"),
        ("dnd5e", "[[/skill hideDC ste <b>7391</b>]]"),
        ("pf2e", "@Check[dc:7391|type:will|showDC:gm]"),
        ("pf2e", "@Check[will|dc:7391]"),
        ("sf2e", "@Check[will|traits:[a]|dc:resolve(1 + 7391)|showDC:owner]"),
        ("pf2e", "[[/act shove dc=7391 show-dc=gm]]"),
        ("pf2e", "[[/act shove difficulty-class=7391]]"),
        ("unknown", "@Check[will|dc:7391|showDC:none]"),
    ],
)
def test_a_hidden_dc_is_in_no_file(write, system, token):
    shown, everything = published(write, system, f"<p>Beware: {token}</p>")
    assert "Beware:" in shown
    assert "7391" not in everything


def test_a_hidden_dc_in_a_language_string_is_not_shown(write):
    files = a_module("pf2e", gear=[an_item("Trap", "<p>@Localize[A.B]</p>")]) | {
        "en.json": {"A.B": "@Check[will|dc:7391]"}
    }
    files["module.json"]["languages"] = [{"lang": "en", "path": "en.json"}]
    shown = Docs(write(files), audience="players").text
    assert "Will" in shown
    assert "7391" not in shown


@pytest.mark.parametrize(
    ("system", "token", "audience"),
    [
        ("dnd5e", "[[/save dex 7391 hideDC=false]] [[/save wis 9 hideDC]]", "players"),
        ("dnd5e", "[[/save dex 7391 hideDC]]", "gm"),
        ("pf2e", "@Check[will|dc:7391|showDC:all]", "players"),
        ("pf2e", "[[/act shove dc=7391 show-dc=all]]", "players"),
        ("pf2e", "@Check[will|dc:7391]", "gm"),
    ],
)
def test_other_dcs_are_shown(write, system, token, audience):
    assert "DC 7391" in published(write, system, f"<p>{token}</p>", audience)[0]


@pytest.mark.parametrize(
    ("system", "token"),
    [
        ("dnd5e", "[[lookup @item.description.value]]"),
        ("dnd5e", "[[/damage @item.description.value]]"),
        ("crucible", "@ref[system.description.value]"),
    ],
)
def test_a_lookup_does_not_repeat_a_text(write, system, token):
    _, everything = published(write, system, f"<p>{token * 10}</p><section class='secret'>The butler.</section>")
    assert "butler" not in everything
    assert len(everything) < 20_000


@pytest.fixture
def with_property(write, run):
    """Gives all the output of some files, whose items show the value at one path."""

    def convert(files, path, audience):
        folder = write(files | {"compendium.toml": f'[properties.Item]\nSave = "{path}"\n'})
        run("convert", ".", "-o", f".{audience}", "-j1", "--audience", audience)
        return b"".join(snapshot(folder / f".{audience}").values()).decode()

    return convert


@pytest.mark.parametrize(
    ("flag", "path"), [("hidedc", "system.save"), ("hideDC", "system.save.dc"), ("hideDC", "system.save.dc.value")]
)
def test_a_hidden_dc_is_in_no_chosen_property(with_property, flag, path):
    data = {"description": {"value": f"<p>[[/save {flag}]]</p>"}, "save": {"dc": {"value": 7391}}}
    files = a_module("dnd5e", gear=[an_item("Trap", "", system=data)])
    assert "7391" in with_property(files, path, "gm")
    assert "7391" not in with_property(files, path, "players")


def test_a_hidden_dc_that_a_sheet_takes_from_another_package_is_not_shown(with_property):
    files = a_module("pf2e", root="gear/", gear=[an_item("Trap", "", system={"save": "Trap.Save"})])
    files["words/module.json"] = {"id": "words", "languages": [{"lang": "en", "path": "en.json"}]}
    files["words/en.json"] = {"Trap.Save": "@Check[will|dc:7391]"}
    assert "DC 7391 Will" in with_property(files, "system.save", "gm")
    assert "7391" not in with_property(files, "system.save", "players")
