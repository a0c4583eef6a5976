"""Bounds the work of a user's template. Jinja's sandbox keeps it from Python, but not from running for ever."""

from collections.abc import Iterator
from typing import Any

from jinja2 import TemplateRuntimeError, nodes

BUDGET = 5_000_000
"""What one page may cost. Each value that the template uses costs its characters, and `STEP` more."""
STEP = 20
CALL = 500
"""What it costs to call a function or a macro."""

FILTER = "charged"
FLAT_FILTER = "costing"

# Whatever prints, copies, compares or loops over a value.
_CHARGED_FIELDS: dict[type[nodes.Node], tuple[str, ...]] = {
    nodes.Add: ("left", "right"),
    nodes.Call: ("args", "dyn_args", "dyn_kwargs"),
    nodes.Compare: ("expr",),
    nodes.Concat: ("nodes",),
    nodes.Filter: ("node", "args", "dyn_args", "dyn_kwargs"),
    nodes.For: ("iter",),
    nodes.Getitem: ("node",),
    nodes.Include: ("template",),
    nodes.Keyword: ("value",),
    nodes.List: ("items",),
    nodes.Mul: ("left", "right"),
    nodes.Operand: ("expr",),
    nodes.Output: ("nodes",),
    nodes.Pair: ("key", "value"),
    nodes.Test: ("node", "args", "dyn_args", "dyn_kwargs"),
    nodes.Tuple: ("items",),
}
# Whatever has a body that can run many times.
_REPEATED = (nodes.Block, nodes.CallBlock, nodes.For, nodes.Macro)


class Meter:
    """Counts the cost of one page."""

    def __init__(self) -> None:
        self._left = BUDGET

    def charged(self, value: object, times: int = 1) -> object:
        """Charges for a value that is used so many times, and gives it back."""
        if isinstance(value, Iterator):
            value = list(value)
        pending = [value]
        while pending:
            member = pending.pop()
            if isinstance(member, dict):
                pending += member.items()
            elif isinstance(member, list | tuple):
                pending += member
            self.spend(times * (STEP + _length(member)))
        return value

    def costing(self, value: object, cost: int) -> object:
        """Charges a fixed cost, and gives the value back."""
        self.spend(abs(cost))  # a template can name this filter too
        return value

    def spend(self, cost: int) -> None:
        self._left -= cost
        if self._left < 0:
            raise TemplateRuntimeError(f"it does more work for one page than the limit of {BUDGET:,} characters")


def _length(value: object) -> int:
    if isinstance(value, int):
        return value.bit_length() ** 2 // 64
    return len(value) if isinstance(value, str) else 0


def metered(template: nodes.Template) -> nodes.Template:
    """Changes a parsed template so that each value, each call and each run of a body is charged for."""
    sizes = [(node, _size(node)) for node in (template, *template.find_all(_REPEATED))]
    for node in list(template.find_all(tuple(_CHARGED_FIELDS))):
        is_target = isinstance(node, nodes.Tuple) and node.ctx != "load"
        is_lookup = isinstance(node, nodes.Getitem) and not isinstance(node.arg, nodes.Slice)
        if not is_target and not is_lookup:
            for name in _CHARGED_FIELDS[type(node)]:
                setattr(node, name, _through_filter(getattr(node, name)))
    for node, size in sizes:
        _charge_each_run(node, size)
    return template


def _size(node: nodes.Node) -> int:
    return sum(1 for _ in node.find_all(nodes.Node))


def _charge_each_run(node: Any, cost: int) -> None:
    """Makes a body cost something even if it uses no value. The `if` of a loop is charged for in the same way."""

    def costing(operand: nodes.Node) -> nodes.Node:
        charge = nodes.Filter(operand, FLAT_FILTER, [nodes.Const(cost)], [], None, None)
        return charge.set_lineno(node.lineno).set_environment(node.environment)

    node.body.insert(0, nodes.ExprStmt(costing(nodes.Const(None)), lineno=node.lineno))
    if isinstance(node, nodes.For) and node.test:
        node.test = costing(node.test)


def _through_filter(operand: nodes.Node | list[nodes.Node] | None) -> object:
    if isinstance(operand, list):
        return [_through_filter(each) for each in operand]
    if operand is None:
        return None
    return nodes.Filter(operand, FILTER, [], [], None, None, lineno=operand.lineno, environment=operand.environment)
