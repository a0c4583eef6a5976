import re
from html import escape
from importlib import import_module

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.markup.markdown import to_html
from converter.write.markdown import marks, to_markdown
from tests.builders import rendered, words_of


def markdown(html, flavor="gfm"):
    marked = to_markdown(flavor, [html])[0]
    return marks.LINK.sub(r"[\3](\1)", marks.HEADING.sub("", marked))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p><strong>Reach </strong>ten</p>", "**Reach** ten"),
        ("<p><b>Oar</b><b>lock</b> <em><strong>Rime.</strong></em> Cold</p>", "**Oarlock** ***Rime.*** Cold"),
        ("<p><strong>Bell.</strong>It rings</p>", "<strong>Bell.</strong>It rings"),
        ("<p><em>very</em>good, so<b>very</b>good</p>", "*very*good, so**very**good"),
        ("<p>Ring\u2028<em>(twice)</em></p>", "Ring\u2028<em>(twice)</em>"),
        ('<section class="secret" data-title=" Plot "><p>Row.</p></section>', "> [!CAUTION]\n> **Plot**\n>\n> Row."),
        ("<p>これは<strong>「剣」</strong>です</p>", "これは<strong>「剣」</strong>です"),
        ("<p>これは<strong>剣</strong>です</p>", "これは**剣**です"),
        ("<p><em>One<br></em>two<br><br>three<br></p>", "*One*  \ntwo<br>  \nthree"),
        ("<strong><p>One</p><p>Two</p></strong>", "**One**\n\n**Two**"),
        ('<p><span style="font-weight: 700">Bold</span> <i class="fa-solid fa-cog"></i></p><p></p>', "**Bold**"),
        ("<p>x<sup>2</sup> <s>old</s> <code>a`b</code></p>", "x<sup>2</sup> ~~old~~ `` a`b ``"),
        ("<p>See https://example.org/a_b.</p>", "See <https://example.org/a_b>."),
        ('<p>Look!<a href="https://example.org/a (b)">here</a></p>', r"Look\![here](https://example.org/a%20%28b%29)"),
        ("<ul><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul>", "- a\n  - b\n- c"),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"),
        ('<ol start="9"><li><p>a</p><p>b</p></li><li>c</li></ol>', "9. a\n\n   b\n\n10. c"),
        ("<ol><li>a</li></ol><ol><li>b</li></ol>", "1. a\n\n<!-- -->\n\n1. b"),
        ('<ol type="a"><li>Row</li><li><p>Bail</p></li></ol>', "- (a) Row\n- (b) Bail"),
        ('<ol type="I"><li>Row</li><li>Bail</li></ol>', "- (I) Row\n- (II) Bail"),
        ("<dl><dt><p>Numb</p></dt><dd><p>Drop it.</p></dd></dl>", "- **Numb**  \n  Drop it."),
        ("<pre><code>a\n```\n<b>b</b></code></pre>", "````\na\n```\nb\n````"),
        ("<blockquote><p>One</p><p>Two</p></blockquote><hr>", "> One\n>\n> Two\n\n---"),
        ("<p>two\x02handed, one&#2;eyed\x02</p>", "two-handed, one-eyed"),
        ("<p>Lit <input {{checked done}}> <b {{x}}>now</b></p>", "Lit **now**"),
        ("<h2>Deck #</h2>", r"## Deck \#"),
        ("<figure><img src='https://example.org/a.png' alt='Map'><figcaption>Coast</figcaption></figure>",
         "![Map](https://example.org/a.png)\n\n*Coast*"),
        ("<html><head><title>T</title></head><body><p>In</p></body></html><p>Out</p>", "In\n\nOut"),
    ],
)  # fmt: skip
def test_text(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<tr><td>a</td><td>b</td></tr>", "|  |  |\n| --- | --- |\n| a | b |"),
        ("<thead><tr><td>A</td></tr></thead><tr><td>a|b</td></tr>", "| A |\n| --- |\n| a\\|b |"),
        ("<caption><h4>Tolls</h4></caption><tr><th>A</th></tr>", "**Tolls**\n\n| A |\n| --- |"),
        ("<tr><td><b>A</b></td></tr><tr><th>b</th></tr>", "| **A** |\n| --- |\n| **b** |"),
        (
            "<tr><th>A</th></tr><tr><td><p>a</p><p>b</p><ul><li><p>c</p></li></ul></td></tr>",
            "| A |\n| --- |\n| a<br>b<ul><li>c</li></ul> |",
        ),
        (
            '<tr><th colspan="2"><em>A</em> *</th></tr><tr><td>a</td><td>b</td></tr>',
            '<table>\n<tr><th colspan="2"><em>A</em> *</th></tr>\n<tr><td>a</td><td>b</td></tr>\n</table>',
        ),
    ],
)
def test_tables(html, expected):
    assert markdown(f"<table>{html}</table>") == expected


def test_merged_cells_with_links_become_a_grid_where_html_cannot_link():
    html = (
        '<table><tr><th>A</th><th>B</th></tr><tr><td rowspan="2">x</td><td><a href="page:1#">y</a></td></tr><tr><td>z'
    )
    assert markdown(html, "mkdocs").split("\n")[2:] == ["| x | [y](page:1#) |", "| x | z |"]


@pytest.mark.parametrize(
    ("flavor", "expected"),
    [
        ("gfm", "> [!NOTE]\n> **Gameplay**\n>\n> Row."),
        ("obsidian", "> [!note] Gameplay\n> Row."),
        ("mkdocs", '!!! note "Gameplay"\n\n    Row.'),
    ],
)
def test_callouts(flavor, expected):
    assert markdown('<section class="gameplay"><p>Row.</p></section>', flavor) == expected


@pytest.mark.parametrize(
    "source",
    [
        "Salt keeps.[^salt]\n\n[^salt]: Unless it *rains*.\n\n    Or snows.\n\n[^spare]: Nothing refers to this.",
        "A *very*good oar, and two **Bell**s.",
        "- [x] Buy rope\n- [ ] Tar it\n- Sail",
        "```mermaid\ngraph LR; a-->b\n```",
        "> [!tip] Slack water\n> Cross **then**.",
        "> [!question]\n> - When?",
    ],
)
def test_markdown_input_keeps_its_own_features(source):
    assert markdown(to_html(source), "obsidian") == source


@pytest.mark.parametrize("source", ["> [!DANGER] Reef\n>\n> Turn.", '!!! danger "Reef"\n\n    Turn.'])
def test_a_callout_of_one_flavour_becomes_that_of_another(source):
    assert markdown(to_html(source)) == "> [!CAUTION]\n> **Reef**\n>\n> Turn."


def test_a_callout_that_is_only_a_title_keeps_its_words():
    assert markdown(to_html("> [!note] Mind the boom"), "obsidian") == "> [!note]\n> Mind the boom"


def test_code_that_a_plugin_would_run_loses_its_language():
    assert markdown(to_html("```dataviewjs\nrun()\n```"), "obsidian") == "```\nrun()\n```"


def test_a_fold_keeps_its_summary_on_one_line():
    html = "<details><summary><p><b>Oars</b> &amp; 2*3</p></summary><p>Row.</p></details>"
    assert markdown(html) == "<details>\n<summary><strong>Oars</strong> &amp; 2*3</summary>\n\nRow.\n\n</details>"
    assert markdown(html, "obsidian") == "> [!note]- **Oars** & 2\\*3\n> Row."


def test_one_very_wide_row_does_not_widen_the_others():
    html = f"<table><tr>{'<td>a</td>' * 500}</tr>{'<tr><td>b</td></tr>' * 500}</table>"
    assert len(markdown(html)) < len(html)


def test_each_formula_of_a_section_is_one_line():
    triple = '<p class="value">{}</p><p class="equals">=</p><p class="equation">2 *<br>Oars</p>'
    html = f'<section class="formula">{triple.format("Pace")}{triple.format("Din")}</section>'
    assert markdown(html) == "> **Pace** = 2 \\* Oars\n>\n> **Din** = 2 \\* Oars"


def test_obsidian_syntax_in_a_text_stays_text():
    assert markdown("<p>[[x]] #tag ==a== %%b%% $5</p>", "obsidian") == r"\[\[x\]\] \#tag \==a\== \%%b\%% \$5"


@pytest.mark.parametrize(
    "html",
    [
        '<script>bad()</script><style>bad</style><p onclick="bad()">Fine</p>',
        '<a href=" JaVaScRiPt:bad()">Fine</a>',
        '<a href="java&#10;script:bad()">Fine</a>',
        '<img src="data:text/html,bad" onerror="bad()" alt="Fine">',
        '<iframe src="javascript:bad()">Fine</iframe><svg onload="bad()"></svg>',
        '<table><tr><td colspan="2" onclick="bad()"><a href="javascript:bad()">Fine</a></td></tr></table>',
    ],
)
def test_no_script_gets_through(html):
    assert "bad" not in markdown(html)
    assert words_of(rendered(markdown(html))) == "Fine"


text = st.lists(
    st.sampled_from([*"ab1 .,()*_`[]<>&#|~!\\-+=:$剣。€\u00a0\u2028\x85", "1. ", "&amp;", "---", "&#1;"]),
    min_size=1,
    max_size=4,
).map(lambda parts: escape("".join(parts)))
styles = st.sampled_from(["strong", "em", "del", "code", "sup", 'a href="https://example.org"'])
inline = st.recursive(
    text | st.just("<br>"),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.builds(lambda tag, content: f"<{tag}>{content}</{tag.split()[0]}>", styles, inner)
    ),
    max_leaves=7,
)
holders = ["<p>{}</p>", "<h2>{}</h2>", "<ul><li>{}</li></ul>", "<table><tr><td>{}</td><td>x</td></tr></table>"]


def styled_letters(element, styles=frozenset()):
    styles |= {{"s": "del"}.get(element.tag, element.tag)} & {"strong", "em", "del", "code", "sup", "a"}
    yield from ((letter, styles) for letter in element.text or "" if not letter.isspace())
    for child in element:
        yield from styled_letters(child, styles)
        yield from ((letter, styles) for letter in child.tail or "" if not letter.isspace())


@given(inline, st.sampled_from(holders))
def test_every_character_renders_with_the_styles_it_had(content, holder):
    html = holder.format(content)
    assert list(styled_letters(rendered(markdown(html)))) == list(styled_letters(lxml.html.fromstring(html)))


NEVER = re.compile("(?!)")
SHORTCUTS = [
    ("shortcut", "_SIMPLE_BLOCK"),
    ("shortcut", "_SIMPLE_TABLE"),
    ("inline", "_ALL_BETWEEN_SPACES"),
    ("tidy", "_TITLE"),
]
line = st.lists(
    text | st.builds(str.format, st.sampled_from([" <b>{}</b> ", "<i>{}</i>. ", '<a href="page:1#">{}</a>']), text),
    max_size=3,
).map("".join)
cells = st.lists(st.builds(str.format, st.sampled_from(["<td>{}</td>", "<th>{}</th>"]), line), max_size=3).map("".join)
grids = st.lists(cells, max_size=3).map(lambda rows: f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>")


@given(grids | st.builds(str.format, st.sampled_from(["<p>{}</p>", '<h2 data-foundry-anchor="">{}</h2>']), line))
def test_the_shortcuts_for_plain_text_change_nothing(html):
    quickly = to_markdown("gfm", [html])
    with pytest.MonkeyPatch.context() as patch:
        for module, pattern in SHORTCUTS:
            patch.setattr(import_module(f"converter.write.markdown.{module}"), pattern, NEVER)
        assert to_markdown("gfm", [html]) == quickly
