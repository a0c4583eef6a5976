"""Compares the rules of a text with a running system, by written bindings or by guessed ones."""

from collections.abc import Sequence
from dataclasses import replace

from converter.model import CompendiumError
from converter.references.binding import Binding, Bindings
from converter.references.bindings_file import by_path
from converter.references.game import Game
from converter.references.reference import keys_of
from converter.references.release import function_of
from converter.references.results import Result, Validation
from converter.references.system.experiment import BindingError, Experiment, UntrustedError
from converter.references.system.guessing import guess
from converter.references.system.subject import Subject
from converter.references.validator import choose_reference, validate
from converter.references.verdicts import different_variables, no_reference_for, no_rule_for, verdict_on
from converter.rules.calc import is_computable
from converter.rules.calculation import nearest
from converter.rules.names import match_key, rule_id
from converter.rules.records import Rule
from converter.rules.wording import shown_name


def validate_by_guessing(rules: Sequence[Rule], game: Game) -> Validation:
    """Judges each rule by a guessed binding. A built-in reference that fits the text judges those that get none."""
    rules = list(filter(is_computable, rules))
    results = guess(rules, game)
    built_in = choose_reference(rules)
    if built_in and not built_in.superseded:
        for place, other in enumerate(validate(rules, built_in).results[: len(rules)]):
            if results[place].status == "unchecked" and other.status != "unchecked":
                explanation = f"{other.explanation} (by the built-in reference {built_in.name})"
                results[place] = replace(other, explanation=explanation)
    return Validation(f"{game.profile.system} (running system)", None, results)


def validate_by_bindings(rules: Sequence[Rule], bindings: Bindings, game: Game) -> Validation:
    """Judges each rule that has a binding. Raises `CompendiumError` for a binding that names nothing."""
    rules = list(filter(is_computable, rules))
    tables = _tables_of(rules, bindings)
    subjects: dict[str, Subject] = {}
    judged: dict[str, Result] = {}
    missing = []
    for table, binding in bindings.by_rule.items():
        subject = subjects.setdefault(repr(binding.setup), Subject(game, binding.setup))
        bound = [rule for rule in rules if tables.get(rule.id) == table]
        try:
            _check_setup(subject, game)
            judged |= {rule.id: _judge(rule, subject, binding) for rule in bound}
            if not bound:
                _check_not_mistyped(table, [rule.id for rule in rules if rule.id not in tables])
                missing.append(no_rule_for(shown_name(table.replace("-", "_"))))
        except CompendiumError as error:
            raise CompendiumError(f"{bindings.name}: [{table}]: {error}") from error
    results = [judged.get(rule.id) or no_reference_for(rule) for rule in rules]
    return Validation(bindings.name, None, results + missing)


def _tables_of(rules: Sequence[Rule], bindings: Bindings) -> dict[str, str]:
    """Maps the id of each bound rule to its table. A table that is no rule's id binds all rules of that name."""
    ids = {rule.id for rule in rules}
    by_name = {match_key(table): table for table in bindings.by_rule if table not in ids}
    tables = {}
    for rule in rules:
        name = match_key(rule_id(rule.name, rule.condition, rule.bound))
        if rule.id in bindings.by_rule:
            tables[rule.id] = rule.id
        elif table := by_name.get(match_key(rule.id)) or by_name.get(name):
            tables[rule.id] = table
    return tables


def _check_not_mistyped(table: str, unbound_ids: list[str]) -> None:
    """Tells a mistyped id, which is an error, from a rule that the text does not have."""
    if meant := nearest(table, unbound_ids, whole=True):
        raise BindingError(f"the text has no rule with this id. Did you mean {meant}?")


def _check_setup(subject: Subject, game: Game) -> None:
    setup = subject.setup
    for kind, subtype in ((setup.kind, setup.subtype), *(("Item", item["type"]) for item in setup.items)):
        known = [name for other, name in game.profile.types if other == kind]
        if subtype not in known:
            raise BindingError(f"the system has no {kind.lower()} type {subtype}. It has {', '.join(known) or 'none'}.")
    item_fields = by_path({"items": {str(place): dict(item) for place, item in enumerate(setup.items)}})
    for path in (*setup.fixed, *item_fields):
        if not subject.can_have(path):
            raise BindingError(f"the {setup.kind.lower()} type {setup.subtype} has no field {path}")


def _judge(rule: Rule, subject: Subject, binding: Binding) -> Result:
    ours, theirs = keys_of(function_of(rule).parameters), keys_of(binding.inputs)
    only_in_text = [name for key, name in ours.items() if key not in theirs]
    only_in_binding = [name for key, name in theirs.items() if key not in ours]
    try:
        experiment = Experiment(subject, binding)
        trials = experiment.trials(rule)
        if any(control.by_effect for control in experiment.controls) and not experiment.moves_with_inputs():
            raise UntrustedError("an input was set by an active effect, and the value did not follow it")
    except UntrustedError as error:
        return Result(rule.name, "unchecked", rule, str(error), binding=binding)
    objection = different_variables(only_in_text, only_in_binding, "the binding")
    if objection and only_in_text:
        # The text cannot be computed without those variables, so there is no counterexample.
        return Result(rule.name, "mismatch", rule, objection, binding=binding)
    return replace(verdict_on(rule, trials, objection=objection), binding=binding)
