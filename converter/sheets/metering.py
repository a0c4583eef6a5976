"""Bounds the work of a user's template. Jinja's sandbox keeps it from Python, but not from running for ever."""

from collections.abc import Iterator

from jinja2 import TemplateRuntimeError, nodes

BUDGET = 5_000_000
"""What one page may cost. Each value that the template uses costs its characters, and `STEP` more."""
STEP = 20

FILTER = "charged"

# Whatever prints, copies, compares or loops over a value.
_CHARGED_FIELDS: dict[type[nodes.Node], tuple[str, ...]] = {
    nodes.Add: ("left", "right"),
    nodes.Call: ("args",),
    nodes.Compare: ("expr",),
    nodes.Concat: ("nodes",),
    nodes.Filter: ("node", "args"),
    nodes.For: ("iter",),
    nodes.Getitem: ("node",),
    nodes.Keyword: ("value",),
    nodes.List: ("items",),
    nodes.Mul: ("left", "right"),
    nodes.Operand: ("expr",),
    nodes.Output: ("nodes",),
    nodes.Pair: ("key", "value"),
    nodes.Test: ("node", "args"),
    nodes.Tuple: ("items",),
}


class Meter:
    """Counts the cost of one page."""

    def __init__(self) -> None:
        self._left = BUDGET

    def charged(self, value: object) -> object:
        """Charges for a value, and gives it back."""
        if isinstance(value, Iterator):
            value = list(value)
        pending = [value]
        while pending:
            member = pending.pop()
            if isinstance(member, dict):
                pending += member.items()
            elif isinstance(member, list | tuple):
                pending += member
            self.spend(STEP + _length(member))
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
    """Changes a parsed template so that each value passes through the filter `charged`."""
    for node in list(template.find_all(tuple(_CHARGED_FIELDS))):
        is_target = isinstance(node, nodes.Tuple) and node.ctx != "load"
        is_lookup = isinstance(node, nodes.Getitem) and not isinstance(node.arg, nodes.Slice)
        if not is_target and not is_lookup:
            for name in _CHARGED_FIELDS[type(node)]:
                setattr(node, name, _through_filter(getattr(node, name)))
    return template


def _through_filter(operand: nodes.Node | list[nodes.Node] | None) -> object:
    if isinstance(operand, list):
        return [_through_filter(each) for each in operand]
    if operand is None:
        return None
    return nodes.Filter(operand, FILTER, [], [], None, None, lineno=operand.lineno, environment=operand.environment)
