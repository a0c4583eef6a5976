import os
import subprocess
import sys
import zipfile

from tests.builders import FIXTURES, ROOT, snapshot


def test_the_wheel_does_the_main_job_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", tmp_path / "site"]
    subprocess.run([*pip, wheel], check=True)
    empty = tmp_path / "empty"
    empty.mkdir()

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=empty, env=environment, text=True)

    assert python("-c", "import converter; print(converter.__file__)").startswith(str(tmp_path))
    python(tmp_path / "site/bin/compendium", "convert", FIXTURES / "history-paste.txt")
    assert "docs/heroes/defenses.md" in snapshot(empty / "compendium-docs")
    # Reading a rules.json back needs the schemas and the grammar.
    assert "match" in python(
        "-m", "converter", "validate", FIXTURES / "history-paste.txt", "--reference", "compendium-docs/rules.json"
    )
    # The stand-in for Foundry and the sheets' templates are files in the package too.
    skiff = ("-m", "converter", "convert", FIXTURES / "skiff", "--run-system", "-o", "skiff")
    python(*skiff)
    assert b'"status": "mismatch"' in snapshot(empty / "skiff")["report.json"]
    sources = {path.relative_to(ROOT).as_posix() for path in (ROOT / "converter").rglob("*.*") if path.suffix != ".pyc"}
    assert sources <= set(zipfile.ZipFile(wheel).namelist())
