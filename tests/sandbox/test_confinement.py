"""The code can read its own scripts, and can do nothing else outside its process."""

import json
import socket
import sys

import pytest

from tests.sandbox.systems import deriving, found_by, started, write_system

SECRET = "the key is under the mat"


def attempts(root, expressions):
    """Runs each expression while the system starts, and gives its value, or `refused` if Deno forbade it."""
    functions = ", ".join(f"async () => {expression}" for expression in expressions)
    script = f"""
const fs = await import("node:fs");
const results = [];
const describe = (error) => /Requires \\w+ access|--no-remote/.test(error) ? "refused" : String(error);
for (const attempt of [{functions}]) results.push(await attempt().then(String, describe));"""
    with started(write_system(root, {"raft.mjs": deriving("results", script)})) as system:
        assert system.faults == []
        return found_by(system)


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary.json").write_text(json.dumps(SECRET))
    return tmp_path / "diary.json"


def test_it_can_read_its_own_script(tmp_path):
    assert attempts(tmp_path, ['fs.readFileSync("raft.mjs").length > 0']) == ["true"]


def test_it_cannot_read_or_import_a_file_outside(tmp_path, diary):
    expressions = [
        f"fs.readFileSync({json.dumps(str(diary))})",
        f'(await import(String({json.dumps(diary.as_uri())}), {{with: {{type: "json"}}}})).default',
        f"Deno.readTextFile({json.dumps(str(diary))})",
    ]
    assert attempts(tmp_path / "raft", expressions) == ["refused"] * 3


def test_a_static_import_cannot_reach_outside(tmp_path, diary):
    script = f'import words from {json.dumps(diary.as_uri())} with {{type: "json"}};'
    with started(write_system(tmp_path / "raft", {"raft.mjs": deriving("words", script)})) as system:
        assert SECRET not in repr([found_by(system), system.faults])


def test_an_import_that_staging_does_not_see_cannot_reach_outside(tmp_path, diary):
    script = f'import words from /* here */ {json.dumps(diary.as_uri())} with {{type: "json"}};'
    with started(write_system(tmp_path / "raft", {"raft.mjs": deriving("words", script)})) as system:
        assert SECRET not in repr([found_by(system), system.faults])


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_link_does_not_lead_outside(tmp_path, diary):
    (tmp_path / "raft").mkdir()
    (tmp_path / "raft" / "linked.json").symlink_to(diary)
    expressions = ['fs.existsSync("linked.json")', '(await fetch("systems/raft/linked.json")).status']
    assert attempts(tmp_path / "raft", expressions) == ["false", "404"]


def test_it_cannot_write(tmp_path):
    planted = tmp_path / "planted.txt"
    expressions = [f'fs.writeFileSync({json.dumps(str(planted))}, "x")', 'fs.writeFileSync("planted.txt", "x")']
    assert attempts(tmp_path, expressions) == ["refused"] * 2
    assert not planted.exists()


def test_it_cannot_read_the_environment_or_start_a_program(tmp_path, monkeypatch):
    monkeypatch.setenv("RAFT_SECRET", SECRET)
    expressions = [
        'Deno.env.get("RAFT_SECRET")',
        f'new Deno.Command({json.dumps(sys.executable)}, {{args: ["-c", "pass"]}}).output()',
    ]
    assert attempts(tmp_path, expressions) == ["refused"] * 2


def test_it_cannot_reach_the_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        expressions = [
            f'(await fetch("http://127.0.0.1:{port}/")).status',
            f'(await import("http://127.0.0.1:" + {port} + "/code.js")).default',
            f'Deno.connect({{hostname: "127.0.0.1", port: {port}}})',
        ]
        assert attempts(tmp_path, expressions) == ["404", "refused", "refused"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
