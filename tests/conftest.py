import json

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from converter.cli import app

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=4_000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Gives each test an empty cache of its own."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("COMPENDIUM_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def write(tmp_path):
    """Writes files, given as text, bytes or JSON data, and gives the folder that they are in."""

    def write_files(files):
        for name, content in files.items():
            if not isinstance(content, str | bytes):
                content = json.dumps(content, indent=2, ensure_ascii=False).encode(errors="backslashreplace")
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write_files


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in the folder that `write` fills, and checks its exit status unless that is given as None."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result

    return run_command
