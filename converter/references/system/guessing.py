"""Guesses the binding of each rule, and judges the rule by it.

A wrong guess rarely gives equal values, but it easily gives different ones. So any confirmed guess can be a `match`,
while a `mismatch` needs a guess that leaves no doubt. Anything between is `unchecked`, with the reason.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from converter.arithmetic.expression import dice_of
from converter.arithmetic.names import word_set, words_of
from converter.references.binding import Setup
from converter.references.comparison import Trials
from converter.references.game import Game
from converter.references.results import Result
from converter.references.system.candidates import Proposer, name_and_condition
from converter.references.system.doubts import doubt_about, gaps
from converter.references.system.experiment import BindingError, Experiment, UntrustedError
from converter.references.system.names import PARTIAL, Vocabulary, Words, abbreviations_in, name_words
from converter.references.system.subject import Control, Subject
from converter.references.verdicts import no_reference_for, verdict_on
from converter.rules.calc import is_local
from converter.rules.records import Rule
from converter.rules.wording import listed, shown_name

MOST_VARIABLES = 5
FEWEST_POINTS = 3

# A name with this many different formulas, such as "Damage", means a different thing each time.
_FORMULAS_OF_A_COMMON_NAME = 3
_NO_SUCH_NAME = "no value of the system has this name"
_PLAYER_TYPES = word_set("character hero pc player")


class _Confirmed(NamedTuple):
    """A binding whose value moves with each of its inputs."""

    experiment: Experiment
    is_certain: bool
    """Whether it is surely what the text means, so that a difference would count."""


def guess(rules: Sequence[Rule], game: Game) -> list[Result]:
    """Gives a result for each rule."""
    guesser = _Guesser(rules, game)
    results = [guesser.judge(rule) for rule in rules]
    matched = {_bound_value(each) for each in results if each.status == "match" and _is_general(each.rule)}
    for place, result in enumerate(results):
        if result.status == "mismatch" and _bound_value(result) in matched:
            results[place] = _unsure(result, "another rule of the text matches this value")
    return results


class _Guesser:
    def __init__(self, rules: Sequence[Rule], game: Game) -> None:
        self._game = game
        self._vocabulary = Vocabulary(game.profile)
        self._abbreviations = abbreviations_in(variable for rule in rules for variable in rule.variables)
        self._by_setup: dict[str, Proposer] = {}
        self._proposers = list(map(self._proposer, _setups(game)))
        self._formulas: dict[Words, set[str | None]] = defaultdict(set)
        self._general_formulas: dict[Words, set[str | None]] = defaultdict(set)
        for rule in rules:
            if rule.kind == "formula" and not is_local(rule):
                self._formulas[_name(rule)].add(rule.expression)
                if _is_general(rule):
                    self._general_formulas[_name(rule)].add(rule.expression)

    def _proposer(self, setup: Setup) -> Proposer:
        if repr(setup) not in self._by_setup:
            self._by_setup[repr(setup)] = Proposer(Subject(self._game, setup), self._vocabulary, self._abbreviations)
        return self._by_setup[repr(setup)]

    def judge(self, rule: Rule) -> Result:
        if reason := _why_not_guessed(rule):
            return no_reference_for(rule, reason)
        named = [each for each in self._proposers if not each.subject.blank.problem and each.values(rule)]
        named = [proposer for proposer in named if proposer.values(rule)[0].doubt < PARTIAL] or named[:1]
        if not named:
            return no_reference_for(rule, self._why_unnamed())
        try:
            return self._best_result(rule, named) or no_reference_for(rule, _why_unconfirmed(rule, named[0]))
        except (BindingError, UntrustedError) as error:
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
        difference = None
        for proposer in named:
            differing = []
            for confirmed in self._confirmed_in(rule, proposer):
                if match := _match(rule, confirmed.experiment):
                    return _match_unless_players_differ(rule, match, difference)
                differing.append(confirmed)
            if proposer is likeliest and (closest := _closest(rule, differing)):
                difference = self._difference(rule, closest)
        return difference

    def _confirmed_in(self, rule: Rule, proposer: Proposer) -> Iterator[_Confirmed]:
        """Yields the confirmed bindings to one type of document, which is made to meet the rule's condition."""
        condition = name_and_condition(rule)[1]
        if selections := proposer.selections(rule):
            proposer = self._proposer(replace(proposer.subject.setup, fixed=selections))
        if not condition:
            yield from _confirmed(rule, proposer)
            for subtype in self._items_that_hold_an_input(rule, proposer):
                yield from _confirmed(rule, self._proposer(replace(proposer.subject.setup, items=[{"type": subtype}])))
        elif fixed := proposer.choice_for(condition):
            yield from _confirmed(rule, self._proposer(replace(proposer.subject.setup, fixed=selections | fixed)))
        elif len(self._formulas[_name(rule)]) < _FORMULAS_OF_A_COMMON_NAME:
            # A new document may meet the condition or not, so a difference would prove nothing.
            yield from (each._replace(is_certain=False) for each in _confirmed(rule, proposer))

    def _items_that_hold_an_input(self, rule: Rule, owner: Proposer) -> Iterator[str]:
        """Yields the types of item from which an actor takes a variable, as it takes its level from a class."""
        if owner.subject.setup.kind != "Actor":
            return
        items = [proposer for proposer in self._proposers if proposer.subject.setup.kind == "Item"]
        for variable, item in product(rule.variables, items):
            controls = [Control(f"items.0.{path}") for path in item.exact_paths(variable)]
            subtype = item.subject.setup.subtype
            holder = self._proposer(replace(owner.subject.setup, items=[{"type": subtype}])).subject
            if any(holder.best_mover(path, controls) for path in owner.exact_paths(variable)):
                yield subtype

    def _difference(self, rule: Rule, experiment: Experiment) -> Result:
        trials = experiment.trials(rule)
        result = replace(verdict_on(rule, trials), binding=experiment.binding)
        if result.status != "mismatch":
            return result
        if _is_general(rule) and len(self._general_formulas[_name(rule)]) >= _FORMULAS_OF_A_COMMON_NAME:
            return _unsure(result, "the text gives this name to several different formulas")
        doubt = doubt_about(rule, experiment, trials, self._game)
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
        return "no binding is guessed for a constant or a limit"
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
    for binding, has_exact_value, doubtful in proposer.proposals(rule):
        with suppress(BindingError, UntrustedError):
            experiment = Experiment(proposer.subject, binding)
            is_set_directly = any(control.path == binding.value for control in experiment.controls)
            if not is_set_directly and experiment.moves_with_inputs() and experiment.first_trials(rule).trials:
                # A path that only resembles its variable is believed if both sides respond to it alike.
                has_right_inputs = all(_spread(experiment.trials_along(rule, each)) < 1 for each in doubtful)
                yield _Confirmed(experiment, has_exact_value and has_right_inputs)


def _match(rule: Rule, experiment: Experiment) -> Result | None:
    if verdict_on(rule, experiment.first_trials(rule)).status != "match":
        return None
    result = verdict_on(rule, experiment.trials(rule))
    is_match = result.status == "match" and result.points >= FEWEST_POINTS
    return replace(result, binding=experiment.binding) if is_match else None


def _match_unless_players_differ(rule: Rule, match: Result, difference: Result | None) -> Result:
    """Gives the match, unless the rule says "your" and differs for the players' own type of actor."""
    is_about_players = "your" in words_of(rule.text)
    if is_about_players and match.binding and difference and difference.status == "mismatch":
        return _unsure(difference, f"the type {match.binding.setup.subtype} matches")
    return match


def _closest(rule: Rule, differing: Sequence[_Confirmed]) -> Experiment | None:
    """Chooses the binding that comes nearest to the text, of those that leave no doubt about what is meant."""
    experiments = [experiment for experiment, is_certain in differing if is_certain]
    return min(experiments, key=lambda each: _spread(each.first_trials(rule)), default=None)


def _spread(trials: Trials) -> Fraction:
    """Measures how much the difference between the two sides varies. It is 0 if the text is off by a constant."""
    found = gaps(trials)
    return max(found) - min(found) if found else Fraction(0)


def _name(rule: Rule) -> Words:
    return name_words(name_and_condition(rule)[0])


def _is_general(rule: Rule | None) -> bool:
    return rule is not None and not name_and_condition(rule)[1]


def _bound_value(result: Result) -> str | None:
    binding = result.binding
    return f"{binding.setup} {binding.value}" if binding else None


def _unsure(mismatch: Result, doubt: str) -> Result:
    explanation = f"{mismatch.explanation}, but {doubt}"
    return replace(mismatch, status="unchecked", explanation=explanation, counterexample=None)
