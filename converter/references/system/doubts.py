"""Causes for which a guessed binding can differ from a rule although the book is right."""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from converter.arithmetic.expression import Call, walk
from converter.references.binding import Binding, Input, Setup
from converter.references.comparison import Trial, Trials, differs_however_rounded
from converter.references.game import Game
from converter.references.reference import Failure
from converter.references.system.candidates import is_any_other_bonus
from converter.references.system.experiment import Experiment, UntrustedError
from converter.references.system.subject import Control, Subject, number_fields
from converter.rules.records import Rule
from converter.rules.wording import listed, shown_name, shown_number


def doubt_about(rule: Rule, experiment: Experiment, trials: Trials, game: Game) -> str | None:
    """Gives a reason not to report a difference as a mismatch, if there is one."""
    return (
        _limit_doubt(rule, trials)
        or _held_bonus_doubt(experiment.binding, trials)
        or _blank_item_doubt(experiment)
        or _missing_item_doubt(rule, experiment, trials, game)
    )


def _limit_doubt(rule: Rule, trials: Trials) -> str | None:
    """Gives a doubt if the two sides differ only at a limit of the game, which a book often states elsewhere."""
    numbers = [trial.reference for trial in trials.trials if not isinstance(trial.reference, Failure)]
    if len(numbers) < len(trials.trials):
        return "the system has no value for some inputs"
    # Where the rule states a limit itself, a different limit in the game is a real difference.
    stated = {node.function for node in walk(rule.tree) if isinstance(node, Call)}
    least = -math.inf if "max" in stated else min(numbers)
    greatest = math.inf if "min" in stated else max(numbers)
    limits = [_limit_at(trial, least, greatest) for trial in trials.trials if differs_however_rounded(trial)]
    if not limits or "" in limits:
        return None
    return f"they differ only in that the game {listed(sorted(set(limits)))}"


def _limit_at(trial: Trial, least: Fraction | float, greatest: Fraction | float) -> str:
    """Describes the limit that explains one difference, or gives an empty text if none does."""
    if isinstance(trial.text, Failure):
        return "has a value where the text has none"
    if trial.reference == least and trial.text < least:
        return f"never goes below {shown_number(least)}"
    if trial.reference == greatest and trial.text > greatest:
        return f"never goes above {shown_number(greatest)}"
    return ""


def _held_bonus_doubt(binding: Binding, trials: Trials) -> str | None:
    """Gives a doubt if a variable held at 0 could explain the difference. A bonus cannot make the game lower."""
    is_game_lower = any(gap >= 1 for gap in gaps(trials))
    for variable, source in binding.inputs.items():
        is_held = not isinstance(source, Input) and not is_any_other_bonus(variable)
        if is_held and not (is_game_lower and "bonus" in variable):
            return f"no field was found for {shown_name(variable)}, which may not be 0"
    return None


def _blank_item_doubt(experiment: Experiment) -> str | None:
    """Gives a doubt if the value depends on other numbers of the added item, since those are only defaults."""
    subject = experiment.subject
    controls = [Control(path) for path in subject.stored_paths if path.startswith("items.")]
    mover = subject.best_mover(experiment.binding.value, [each for each in controls if each not in experiment.controls])
    return f"the value also depends on {mover.path}" if mover else None


def _missing_item_doubt(rule: Rule, experiment: Experiment, trials: Trials, game: Game) -> str | None:
    """Gives a doubt if the text is always higher and an item raises the value, as a class gives hit points."""
    setup = experiment.binding.setup
    if setup.kind != "Actor" or not all(gap > 0 for gap in gaps(trials)):
        return None
    alone = sum(gaps(experiment.middle_trials(rule, experiment.subject)))
    for kind, subtype in game.profile.types:
        if kind == "Item":
            with suppress(UntrustedError):
                found = gaps(experiment.middle_trials(rule, Subject(game, _with_item(setup, subtype, game))))
                if found and found[0] < alone:
                    return f"an item of the type {subtype} raises this value, and the text may count one"
    return None


def gaps(trials: Trials) -> list[Fraction]:
    """Lists how much higher the text is than the game, at each point where both have a value."""
    return [
        Fraction(text) - Fraction(game)
        for _, text, game in trials.trials
        if not isinstance(text, Failure) and not isinstance(game, Failure)
    ]


def _with_item(setup: Setup, subtype: str, game: Game) -> Setup:
    """Adds an item whose numbers are all positive."""
    item = Subject(game, Setup("Item", subtype))
    place = len(setup.items)
    numbers = {f"items.{place}.{path}": item.usual_range(path)[0] for path in number_fields(item.type_profile)}
    return replace(setup, items=[*setup.items, {"type": subtype}], fixed={**setup.fixed, **numbers})
