"""Guesses the binding of each rule, and judges the rule by it.

A wrong guess rarely gives equal values, but it easily gives different ones. So any confirmed guess can be a `match`,
while a `mismatch` needs a guess that leaves no doubt. Anything between is `unchecked`, with the reason.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from converter.arithmetic.expression import dice_of
from converter.arithmetic.names import word_set
from converter.references.binding import Setup
from converter.references.comparison import Trials, differs_however_rounded
from converter.references.reference import Failure
from converter.references.results import Result
from converter.references.system.candidates import Proposer, name_and_condition
from converter.references.system.experiment import BindingError, Experiment, UntrustedError
from converter.references.system.names import Vocabulary, Words, abbreviations_in, name_words
from converter.references.system.subject import Game, Subject
from converter.references.verdicts import verdict_on
from converter.rules.calc import is_local
from converter.rules.records import Rule
from converter.rules.wording import listed, shown_name, shown_number

MOST_VARIABLES = 5
FEWEST_POINTS = 3

# A name with this many different formulas, such as "Damage", means a different thing each time.
_FORMULAS_OF_A_COMMON_NAME = 3
_NO_SUCH_NAME = "no value of the system has this name"
_PLAYER_TYPES = word_set("character hero pc player")


class _Confirmed(NamedTuple):
    """A binding whose value moves with each of its inputs."""

    experiment: Experiment
    is_exact: bool


def guess(rules: Sequence[Rule], game: Game) -> list[Result]:
    """Gives a result for each rule."""
    guesser = _Guesser(rules, game)
    results = [guesser.judge(rule) for rule in rules]
    matched = {_bound_value(each) for each in results if each.status == "match" and _is_general(each.rule)}
    return [
        _unsure(result, "another rule of the text matches this value")
        if result.status == "mismatch" and _bound_value(result) in matched
        else result
        for result in results
    ]


class _Guesser:
    def __init__(self, rules: Sequence[Rule], game: Game) -> None:
        self._game = game
        self._vocabulary = Vocabulary(game.profile)
        self._abbreviations = abbreviations_in(variable for rule in rules for variable in rule.variables)
        self._proposers = list(map(self._proposer, _setups(game)))
        self._formulas: dict[Words, set[str | None]] = defaultdict(set)
        self._general_formulas: dict[Words, set[str | None]] = defaultdict(set)
        for rule in rules:
            if rule.kind == "formula" and not is_local(rule):
                self._formulas[_name(rule)].add(rule.expression)
                if _is_general(rule):
                    self._general_formulas[_name(rule)].add(rule.expression)

    def _proposer(self, setup: Setup) -> Proposer:
        return Proposer(Subject(self._game, setup), self._vocabulary, self._abbreviations)

    def judge(self, rule: Rule) -> Result:
        if reason := _why_not_guessed(rule):
            return _not_bound(rule, reason)
        named = [proposer for proposer in self._proposers if proposer.values(rule)]
        if not named:
            return _not_bound(rule, self._why_unnamed())
        try:
            return self._best_result(rule, named) or _not_bound(rule, _why_unconfirmed(rule, named[0]))
        except UntrustedError as error:
            return Result(rule.name, "unchecked", rule, str(error))

    def _why_unnamed(self) -> str:
        for proposer in self._proposers:
            setup, problem = proposer.subject.setup, proposer.subject.blank.problem
            if problem and setup.kind == "Actor":
                return f"no value was found, and the actor type {setup.subtype} could not be prepared: {problem}"
        return _NO_SUCH_NAME

    def _best_result(self, rule: Rule, named: list[Proposer]) -> Result | None:
        """Looks for a match in every type of document, and failing that for a difference in the likeliest type."""
        likeliest = next((each for each in named if not each.values(rule)[0].doubt), None)
        suspects: list[Experiment] = []
        for proposer in named:
            for experiment, is_exact in self._confirmed_in(rule, proposer):
                if match := _match(rule, experiment):
                    return match
                if is_exact and proposer is likeliest:
                    suspects.append(experiment)
        if suspects:
            return self._difference(rule, min(suspects, key=lambda each: _distance(each.first_trials(rule))))
        return None

    def _confirmed_in(self, rule: Rule, proposer: Proposer) -> Iterator[_Confirmed]:
        """Yields the confirmed bindings to one type of document, which is made to meet the rule's condition."""
        condition = name_and_condition(rule)[1]
        if not condition:
            yield from _confirmed(rule, proposer)
        elif fixed := proposer.choice_for(condition):
            yield from _confirmed(rule, self._proposer(replace(proposer.subject.setup, fixed=fixed)))
        elif len(self._formulas[_name(rule)]) < _FORMULAS_OF_A_COMMON_NAME:
            # A new document may meet the condition or not, so a difference would prove nothing.
            yield from (each._replace(is_exact=False) for each in _confirmed(rule, proposer))

    def _difference(self, rule: Rule, experiment: Experiment) -> Result:
        trials = experiment.trials(rule)
        result = replace(verdict_on(rule, trials), binding=experiment.binding)
        if result.status != "mismatch":
            return result
        if _is_general(rule) and len(self._general_formulas[_name(rule)]) >= _FORMULAS_OF_A_COMMON_NAME:
            return _unsure(result, "the text gives this name to several different formulas")
        doubt = _innocent_cause(trials)
        return _unsure(result, doubt) if doubt else result


def _setups(game: Game) -> list[Setup]:
    """Lists the types of document, with those first that a rulebook most often speaks of."""
    setups = [Setup("Actor", subtype) for kind, subtype in game.profile.types if kind == "Actor"]
    setups.sort(key=lambda setup: setup.subtype.lower() not in _PLAYER_TYPES)
    setups += [Setup("Item", subtype) for kind, subtype in game.profile.types if kind == "Item"]
    return [setup for setup in setups if setup.subtype not in ("", "base")]


def _why_not_guessed(rule: Rule) -> str | None:
    if is_local(rule):
        return "it belongs to one item or actor, so no binding is guessed"
    if rule.kind != "formula" or not rule.variables:
        return "a guess is confirmed by moving its inputs, so none is made for a constant or a limit"
    if dice_of(rule.tree):
        return "it rolls dice, and a prepared document has only numbers"
    if len(rule.variables) > MOST_VARIABLES:
        return f"no binding is guessed for more than {MOST_VARIABLES} variables"
    return None


def _why_unconfirmed(rule: Rule, proposer: Proposer) -> str:
    doubt, _, path = proposer.values(rule)[0]
    if doubt:
        return _NO_SUCH_NAME
    if unknown := proposer.unknown_variables(rule):
        return f"it may be {path}, but no field was found for {listed(map(shown_name, unknown))}"
    return f"it may be {path}, but moving the inputs did not confirm that"


def _confirmed(rule: Rule, proposer: Proposer) -> Iterator[_Confirmed]:
    for binding, is_exact in proposer.proposals(rule):
        with suppress(BindingError, UntrustedError):
            experiment = Experiment(proposer.subject, binding)
            is_set_directly = any(control.path == binding.value for control in experiment.controls)
            if not is_set_directly and experiment.moves_with_inputs() and experiment.first_trials(rule).trials:
                yield _Confirmed(experiment, is_exact)


def _match(rule: Rule, experiment: Experiment) -> Result | None:
    if verdict_on(rule, experiment.first_trials(rule)).status != "match":
        return None
    result = verdict_on(rule, experiment.trials(rule))
    is_match = result.status == "match" and result.points >= FEWEST_POINTS
    return replace(result, binding=experiment.binding) if is_match else None


def _distance(trials: Trials) -> float:
    """Measures how far apart the two sides are on average."""
    gaps = [
        abs(float(Fraction(text) - Fraction(game)))
        for _, text, game in trials.trials
        if not isinstance(text, Failure) and not isinstance(game, Failure)
    ]
    return sum(gaps) / len(gaps) if gaps else float("inf")


def _innocent_cause(trials: Trials) -> str | None:
    """Finds a cause for the differences that may not be the book's fault, such as a limit that it states elsewhere."""
    numbers = [trial.reference for trial in trials.trials if not isinstance(trial.reference, Failure)]
    if len(numbers) < len(trials.trials):
        return "the system has no value for some inputs"
    least, greatest = min(numbers), max(numbers)
    limits = set()
    for _, text, game in filter(differs_however_rounded, trials.trials):
        if isinstance(text, Failure):
            limits.add("has a value where the text has none")
        elif game == least and text < least:
            limits.add(f"never goes below {shown_number(least)}")
        elif game == greatest and text > greatest:
            limits.add(f"never goes above {shown_number(greatest)}")
        else:
            return None
    return f"they differ only in that the game {listed(sorted(limits))}" if limits else None


def _name(rule: Rule) -> Words:
    return name_words(name_and_condition(rule)[0])


def _is_general(rule: Rule | None) -> bool:
    return rule is not None and not name_and_condition(rule)[1]


def _bound_value(result: Result) -> str | None:
    binding = result.binding
    return f"{binding.setup} {binding.value}" if binding else None


def _not_bound(rule: Rule, reason: str) -> Result:
    return Result(rule.name, "unchecked", rule, reason, is_paired=False)


def _unsure(mismatch: Result, doubt: str) -> Result:
    explanation = f"{mismatch.explanation}, but {doubt}"
    return replace(mismatch, status="unchecked", explanation=explanation, counterexample=None)
