"""Mermaid diagrams of what feeds what."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from converter.rules.names import match_key
from converter.rules.records import Rule
from converter.write.formulas import full_name, in_words

MOST_NODES = 18

Feeds = dict[str, dict[str, bool]]
"""For each value, those that feed it, each with whether a formula says so and not just an influence."""


def diagrams(rules: Sequence[Rule]) -> list[str]:
    """Gives Markdown blocks: a heading, and a diagram for each part that is small enough to read."""
    labels: dict[str, str] = {}
    feeds: Feeds = defaultdict(dict)
    for rule in rules:
        # Many features have a "DC" of their own, and those are different values.
        value = match_key(full_name(rule))
        for variable in rule.variables:
            if (source := match_key(variable)) != value:
                labels[value] = full_name(rule)
                labels.setdefault(source, in_words(variable, rule))
                feeds[value][source] = feeds[value].get(source, False) or rule.kind != "influence"
    blocks = [_mermaid(part, labels) for part in _parts(feeds)]
    return ["## What feeds what", *blocks] if blocks else []


def _parts(feeds: Feeds) -> Iterator[Feeds]:
    """Splits the values into diagrams. Those that are connected stay together as far as they fit."""
    part: Feeds = {}
    nodes: set[str] = set()
    for group in _connected(feeds):
        nodes_of_group = {*group, *(source for value in group for source in feeds[value])}
        if part and len(nodes) + len(nodes_of_group) > MOST_NODES:
            yield part
            part, nodes = {}, set()
        for value, sources in _in_portions(group, feeds):
            if part and len(nodes | {value, *sources}) > MOST_NODES:
                yield part
                part, nodes = {}, set()
            part[value] = sources
            nodes |= {value, *sources}
    if part:
        yield part


def _in_portions(values: list[str], feeds: Feeds) -> Iterator[tuple[str, dict[str, bool]]]:
    """Yields each value with its sources. One with too many for a diagram comes several times."""
    for value in values:
        sources = list(feeds[value].items())
        for first in range(0, len(sources), MOST_NODES - 1):
            yield value, dict(sources[first : first + MOST_NODES - 1])


def _connected(feeds: Feeds) -> Iterator[list[str]]:
    neighbours = defaultdict(list)
    for value, sources in feeds.items():
        for source in sources:
            neighbours[value].append(source)
            neighbours[source].append(value)
    seen: set[str] = set()
    for start in feeds:
        if start not in seen:
            group = [start]
            seen.add(start)
            for node in group:
                group += [other for other in dict.fromkeys(neighbours[node]) if other not in seen]
                seen.update(neighbours[node])
            yield [node for node in group if node in feeds]


def _mermaid(feeds: Feeds, labels: dict[str, str]) -> str:
    nodes = dict.fromkeys(node for value, sources in feeds.items() for node in (*sources, value))
    ids = {node: f"n{number}" for number, node in enumerate(nodes)}
    lines = [f'{ids[node]}["{_escaped(labels[node])}"]' for node in nodes]
    for value, sources in feeds.items():
        lines += [f"{ids[source]} {'-->' if firm else '-.->'} {ids[value]}" for source, firm in sources.items()]
    return "\n".join(["```mermaid", "flowchart LR", *(f"    {line}" for line in lines), "```"])


def _escaped(label: str) -> str:
    return re.sub(r"[^\w ,.'’()-]", lambda found: f"#{ord(found[0])};", label)
