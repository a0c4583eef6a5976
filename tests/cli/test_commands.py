import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from converter import schemas
from tests.builders import FIXTURES, a_module, an_item, snapshot

PASTE = FIXTURES / "history-paste.txt"
COMMAND = [sys.executable, "-m", "converter"]


@pytest.mark.parametrize("command", ["convert", "lint", "rules", "validate", "calc"])
def test_exit_statuses_for_bad_input(run, write, command):
    write({"bad.json": "{"})
    assert "nowhere: no such file" in run(command, "nowhere", status=2).stderr
    result = run(command, PASTE, "bad.json", status=1)
    assert "bad.json:1:2: error[input-unreadable] invalid JSON" in result.output


def test_convert_fails_on_findings_only_if_strict(run, write):
    write({"a.html": "<b>Open"})
    assert run("convert", "a.html").stdout == ""
    run("convert", "a.html", "--strict", status=1)


def test_a_formula_that_does_not_parse_is_named(run, write):
    write({"a.html": '<section class="formula"><p class="value">Din</p><p class="equation">(1 + Oars</p></section>'})
    assert "error[formula-syntax]" in run("convert", "a.html").stderr


def test_standard_input(run):
    assert run("rules", "-", stdin="Your Guard equals 10 plus your Wits.").stdout == "stdin:1: Guard = 10 + wits\n"


def test_validate(run, write):
    assert "Superseded:" in run("validate", PASTE).stdout
    run("validate", PASTE, "--strict", status=1)
    report = json.loads(run("validate", PASTE, "--reference", "crucible", "--format", "json", status=1).stdout)
    assert schemas.violation("validation", report) is None
    write({"a.txt": "Your Guard equals 10 plus your Wits.", "b.txt": "Rain falls."})
    assert "--reference" in run("validate", "a.txt", status=2).stderr
    assert "no rules" in run("validate", "b.txt", status=2).stderr


def test_calc(run):
    result = run("calc", PASTE, "wounds=25", "bonus=1", "--format", "json")
    assert json.loads(result.stdout)["values"] == {"healing-threshold": 13.5}
    assert "a name and a number" in run("calc", "wire", "strength=lots", status=2).stderr
    assert "strength is given twice" in run("calc", "wire", "strength=1", "strength=2", status=2).stderr


def test_version(run):
    assert run("--version").stdout.startswith("compendium 0.")


def test_help_loads_no_parser():
    script = (
        "import sys, converter.cli; print(*{'lxml', 'bs4', 'lark', 'jsonschema', 'converter.model'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_a_console_that_is_not_utf8(write):
    folder = write({"a.html": "<b>剣"})
    done = subprocess.run(
        [*COMMAND, "lint", folder], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 1
    assert "剣" in done.stdout.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe(write):
    folder = write({"a.html": "<p><b>Open</p>" * 2000})
    with subprocess.Popen([*COMMAND, "lint", folder], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_several_processes_write_the_same_bytes_as_one(run, write, method):
    gear = [an_item(f"Oar{number}x", f"<p><b>Its Din equals {number} plus your Wits.</p>") for number in range(450)]
    folder = write(a_module(root="in/", gear=gear))
    run("convert", "in", "-o", "one", "--jobs", "1")
    script = (
        f"import multiprocessing, converter.cli; multiprocessing.set_start_method('{method}'); converter.cli.main()"
    )
    subprocess.run([sys.executable, "-c", script, "convert", "in", "-o", "two", "--jobs", "2"], check=True)
    assert snapshot(folder / "two") == snapshot(folder / "one")


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("node"), reason="needs signals and Node")
def test_a_terminated_run_stops_the_process_that_it_started(write):
    script = 'import {writeFileSync} from "node:fs"; writeFileSync("started", `${process.pid}`); for (;;);'
    folder = write({"a.txt": "Your Guard equals 10 plus your Wits.", "endless.mjs": script})
    os.mkfifo(folder / "started")
    with subprocess.Popen([*COMMAND, "validate", "a.txt", "--reference", "endless.mjs"], cwd=folder) as process:
        node = int((folder / "started").read_text())
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    with pytest.raises(ProcessLookupError):
        os.kill(node, signal.SIGKILL)
