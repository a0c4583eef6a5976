from converter import Compendium
from converter.write.diagram import MOST_NODES, diagrams


def test_a_large_graph_is_split_and_keeps_every_edge(write):
    names = [f"Stat {first}{second}" for first in "bcdfg" for second in "aeiou"]
    triple = '<p class="value">{}</p><p class="equals">=</p><p class="equation">{} + Luck</p>'
    html = "".join(triple.format(f'Top "{name}"', name) for name in names)
    _heading, *blocks = diagrams(Compendium(write({"a.html": f'<section class="formula">{html}</section>'})).rules())
    assert len(blocks) > 1
    assert all(block.count('["') <= MOST_NODES for block in blocks)
    assert sum(block.count("-->") for block in blocks) == 2 * len(names)
    assert "#34;" in blocks[0]
