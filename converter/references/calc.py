"""Computes a character's derived values from a reference."""

from collections.abc import Container, Mapping, Sequence
from fractions import Fraction

from converter.arithmetic.expression import Dice, FormulaError
from converter.model import CompendiumError
from converter.references.binding import Bindings
from converter.references.reference import Failure, Function, Reference, dice_named
from converter.rules.calc import recipe_of
from converter.rules.calculation import Calculation
from converter.rules.names import match_key, rule_id
from converter.rules.solver import Recipe, solve
from converter.rules.wording import shown_name

# Turns 0.1 + 0.2 back into 3/10.
_LARGEST_DENOMINATOR = 10**6


def calculate_with(reference: Reference | Bindings, inputs: Mapping[str, Fraction]) -> Calculation:
    """Calls every function that `inputs` determine. A parameter with another function's name takes that value."""
    if isinstance(reference, Bindings):
        raise CompendiumError(f"{reference.name}: bindings have no formulas to calculate with. Give the text instead.")
    known = {match_key(name) for name in (*inputs, *(function.name for function in reference.functions))}
    return solve([recipe_of(each.rule) if each.rule else _recipe(each, known) for each in reference.functions], inputs)


def _recipe(function: Function, known: Container[str]) -> Recipe:
    parameters = function.parameters_given(known)
    rolls = {parameter: Dice(*dice) for parameter in parameters if (dice := dice_named(parameter))}
    variables = tuple(parameter for parameter in parameters if parameter not in rolls)
    key = match_key(function.name)

    def compute(arguments: Sequence[Fraction]) -> Fraction:
        values = dict(zip((*variables, *rolls), arguments, strict=True))
        [outcome] = function.compute([[values.get(parameter) for parameter in function.parameters]])
        if isinstance(outcome, Failure):
            raise FormulaError(outcome.cause)
        return Fraction(outcome).limit_denominator(_LARGEST_DENOMINATOR) if isinstance(outcome, float) else outcome

    def working(values: Mapping[str, str]) -> tuple[str, ...]:
        arguments = (f"{name}={values[name]}" if name in values else str(rolls[name]) for name in parameters)
        return (f"{function.name}({', '.join(arguments)})",) if parameters else ()

    return Recipe(
        rule_id(function.name),
        shown_name(function.name),
        variables,
        compute,
        working,
        dice=tuple(rolls.values()),
        defines=frozenset({key} - set(map(match_key, variables))),
    )
