from converter.lint.checks.formulas import find
from converter.references import BUILT_IN
from tests.lint.checks.books import faults_in, marked


def test_a_mismatch_is_an_error_with_its_counterexample() -> None:
    [fault] = faults_in(find, "Soak = Brawn + 1", reference=BUILT_IN["genesys"])
    assert (fault.code, fault.severity) == ("formula-mismatch", "error")
    assert "with Brawn 1 the text gives 2, the game 1" in fault.message
    assert "Brawn + 1" in marked(fault)


def test_rounding_left_unsaid_is_a_note() -> None:
    [fault] = faults_in(find, "Healing Threshold = 12 + Wounds / 10 - Bonus", reference=BUILT_IN["crucible"])
    assert (fault.severity, fault.suggestion) == ("note", 'Add "rounded down".')


def test_nothing_is_said_without_a_reference() -> None:
    assert faults_in(find, "Soak = Brawn + 1") == []
