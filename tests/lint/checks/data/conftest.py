import pytest

from converter import Compendium


@pytest.fixture
def found(write):
    """Lints files, and gives the findings of one code."""

    def lint(code, files):
        return [finding for finding in Compendium(write(files)).lint(select=[code]) if finding.code == code]

    return lint
