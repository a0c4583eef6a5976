"""A system starts from a release, a zip or a checkout, with imports as a bundler allows them."""

import shutil

import pytest

from converter.sandbox import Unknown
from converter.sandbox.imports import imports_in
from converter.sandbox.session import generation
from tests.sandbox.systems import MANIFEST, deriving, found_by, started, write_system


def test_imports_are_resolved_as_a_bundler_does(tmp_path):
    imports = """
import "./styles/main.scss";
import { one } from "./parts/one";
import two from "./parts";
import three from "./three.json";
import four from "./four.json" with { type: "json" };
import { five } from "@parts/five.js";
import { six } from "/systems/raft/parts/six and a half.js";
import { Widget, type as kind } from "some-library";
class Panel extends Widget {}
const { seven } = await import("./parts/seven.mjs");
"""
    files = {
        "raft.mjs": deriving("[one, two, three.n, four.n, five, six, seven]", imports),
        "parts/one.mjs": "export const one = 1;",
        "parts/index.js": "export default 2;",
        "three.json": {"n": 3},
        "four.json": {"n": 4},
        "parts/five.ts": "export const five: number = 5;",
        "parts/six and a half.js": "export const six = 6;",
        "parts/seven.mjs": "export const seven = 7;",
        "tsconfig.json": '{"compilerOptions": {"paths": {"@parts/*": ["./parts/*"], // our own\n}}}',
    }
    with started(write_system(tmp_path, files)) as system:
        assert system.faults == []
        assert found_by(system) == [1, 2, 3, 4, 5, 6, 7]


def test_a_library_that_is_not_there_is_a_placeholder(tmp_path):
    script = deriving("total(1, 2)", 'import { total } from "sums";')
    with started(write_system(tmp_path, {"raft.mjs": script})) as system:
        assert isinstance(found_by(system), Unknown)


def test_what_a_build_or_foundry_would_supply_does_not_stop_the_start(tmp_path):
    before = """
import * as sums from "sums";
import { gsap } from "../../scripts/greensock/esm/all.js";
const table = sums.mapValues({});
class Mist extends WeatherShaderEffect {}
"""
    script = deriving("[import.meta.env.DEV, process.env.NODE_ENV]", before)
    with started(write_system(tmp_path, {"raft.mjs": script})) as system:
        assert found_by(system) == [False, "production"]


def test_unreadable_aliases_are_a_note(tmp_path):
    with started(write_system(tmp_path, {"raft.mjs": deriving("7"), "jsconfig.json": "{paths"})) as system:
        [fault] = system.faults
        assert (found_by(system), fault.severity, fault.where.path.name) == (7, "note", "jsconfig.json")


def test_a_zip_starts(tmp_path):
    write_system(tmp_path / "release" / "raft", {"raft.mjs": deriving("7")})
    with started(shutil.make_archive(str(tmp_path / "raft"), "zip", tmp_path / "release")) as system:
        assert found_by(system) == 7


def test_a_checkout_starts_from_its_entry(tmp_path):
    write_system(tmp_path, {"static/system.json": MANIFEST, "code/main.mjs": deriving("7")})
    (tmp_path / "system.json").unlink()
    with started(tmp_path, entry="code/main.mjs") as system:
        assert found_by(system) == 7
    with started(tmp_path) as system:
        [fault] = system.faults
    assert "raft.mjs, which is not there" in fault.message
    assert "entry" in fault.message


def test_classic_scripts_share_their_globals(tmp_path):
    files = {"a.js": "const OARS = 2;", "b.js": deriving("OARS")}
    with started(write_system(tmp_path, files, esmodules=[], scripts=["a.js", "b.js"])) as system:
        assert found_by(system) == 2


def test_the_code_can_fetch_its_own_files(tmp_path):
    script = deriving("tides.high", 'const tides = await (await fetch("systems/raft/tides.json")).json();')
    with started(write_system(tmp_path, {"raft.mjs": script, "tides.json": {"high": 6}})) as system:
        assert found_by(system) == 6


def test_a_type_without_a_model_takes_its_data_from_the_template(tmp_path):
    template = {"Actor": {"types": ["rower"], "templates": {"body": {"arms": 2}}, "rower": {"templates": ["body"]}}}
    files = {"raft.mjs": deriving("this.system.arms * 5"), "template.json": template}
    with started(write_system(tmp_path, files)) as system:
        assert found_by(system) == 10


def test_labels_are_in_the_language_asked_for_or_else_in_english(tmp_path):
    files = {
        "raft.mjs": deriving('["RAFT.Oar", "RAFT.Sail"].map((key) => game.i18n.localize(key))'),
        "en.json": {"RAFT": {"Oar": "Oar", "Sail": "Sail"}},
        "de.json": {"RAFT.Oar": "Ruder"},
    }
    languages = [{"lang": code, "path": f"{code}.json"} for code in ("en", "de")]
    with started(write_system(tmp_path, files, languages=languages), language="de") as system:
        assert found_by(system) == ["Ruder", "Sail"]


def test_the_names_of_an_import_are_found_among_comments():
    [found] = imports_in('import main, {\n  oar, // the left one\n  type Sail, mast as pole } from "boat";')
    assert (found.specifier, found.names) == ("boat", ("oar", "Sail", "mast"))


@pytest.mark.parametrize(
    ("compatibility", "expected"),
    [
        ({}, 13),
        ({"minimum": "12", "verified": "14"}, 13),
        ({"minimum": "14.356", "verified": 14}, 14),
        ({"minimum": 11, "verified": "12.331"}, 12),
    ],
)
def test_the_stand_in_acts_as_a_version_that_the_system_was_made_for(compatibility, expected):
    assert generation({"compatibility": compatibility}) == expected
