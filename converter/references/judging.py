"""Chooses how a text is validated: by a module, by a running system, or by a built-in reference."""

from collections.abc import Sequence

from converter.model import CompendiumError
from converter.references.binding import Bindings
from converter.references.game import Game
from converter.references.loading import BUILT_IN
from converter.references.reference import Reference
from converter.references.results import Validation
from converter.references.validator import choose_reference, validate
from converter.rules.records import Rule


def validation_of(
    rules: Sequence[Rule], reference: Reference | Bindings | None, game: Game | None
) -> Validation | None:
    """Validates by the reference that was given, or else by the running system, or else by a built-in that fits.

    Gives None if there is nothing to compare with. That includes bindings when no system runs.
    """
    if game and game.profile.running and not isinstance(reference, Reference):
        # Imported here, since only a run with --run-system needs it.
        from converter.references.system.validator import validate_by_bindings, validate_by_guessing

        return validate_by_bindings(rules, reference, game) if reference else validate_by_guessing(rules, game)
    if isinstance(reference, Bindings):
        return None
    reference = reference or choose_reference(rules)
    return validate(rules, reference) if reference else None


def require_validation(
    validation: Validation | None, reference: Reference | Bindings | None, game: Game | None
) -> Validation:
    """Gives the validation for `compendium validate`, where it is an error to have none, or an empty one."""
    if game and not isinstance(reference, Reference):
        _require_running(game)
    if not validation and reference:
        raise CompendiumError(f"{reference.name} binds rules to the system's own code, so it needs --run-system")
    if not validation:
        raise CompendiumError(
            "no built-in reference fits these rules. Use --run-system, or give --reference: a .py or .mjs module, an "
            f"earlier rules.json, or one of {', '.join(BUILT_IN)}"
        )
    is_guessed = game and not reference
    if not is_guessed and not any(result.is_paired for result in validation.results):
        raise CompendiumError(f"nothing to validate: {validation.reference} has none of the text's rules")
    return validation


def _require_running(game: Game) -> None:
    if not game.profile.running:
        cause = next((fault.message for fault in game.system.faults if fault.severity == "error"), "it is not running")
        raise CompendiumError(f"nothing to validate with {game.system.id}: {cause}")
