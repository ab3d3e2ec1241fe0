"""Markdown, pictures and LaTeX show as in Jupyter, on the page and in the student edition."""

import base64
import html
import re

import nbformat
import pytest

from monolab.classwork.markup import as_html, as_text, cell_html
from monolab.course import guided_page, student_edition
from tests.publishing.notebooks import CASES, DICE, code, every_step, notebook, text, unsealed

TREE = base64.b64encode((CASES / "images" / "tree.svg").read_bytes()).decode()


def formulas(markup):
    return [html.unescape(latex) for latex in re.findall('alttext="([^"]*)"', markup)]


def is_typeset(markup):
    return not re.search(r"[\\&]|<code>", html.unescape(re.sub("<(?!code)[^>]*>", "", markup)))


def test_the_case_of_latex():
    shown = every_step(guided_page(CASES / "latex.ipynb"), raw=True)
    assert formulas(shown)[0] == r"p = \frac{1}{6}" and "<mtable" in shown
    assert "border-bottom" in shown and "border-right" in shown


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        ("$ x $ and $1/6 $, $2 + y $.", ["x", "1/6", "2 + y"]),
        ("$a +\nb$", ["a +\nb"]),
        (r"\\(a_1\\) \(b_1\) \\[c\\] \[d^2\]", ["a_1", "b_1", "c", "d^2"]),
        (r"$\pm$2 and $\text{if $x$}$", [r"\pm", r"\text{if $x$}"]),
        (r"It costs $5, so $x$ or $\frac12$ or $2$.", ["x", r"\frac12", "2"]),
        ("From $200 to $50, or $5-$9.", []),
        ("5$ or 9$", []),
        ("Pay $5 in $ or in pounds.", []),
        ("$a\n\nb$", []),
        (r"`$a$` \[1\] \$b\$", []),
        ("~~~\n$a$\n~~~", []),
        ('[a](http://a.example/$b$) <img alt="$c$" src="d.png">', []),
    ],
)
def test_what_is_a_formula(markdown, found):
    assert formulas(cell_html(markdown)) == found and "\ue000" not in cell_html(markdown)


@pytest.mark.parametrize(
    "name",
    ["align", "align*", "aligned", "eqnarray", "eqnarray*", "flalign", "split", "cases", "pmatrix"],
)
def test_an_environment_needs_no_dollar_signs_and_has_no_numbers(name):
    shown = cell_html(rf"\begin{{{name}}} a &= b \label{{x}} \\ c &= d \nonumber \end{{{name}}}")
    assert is_typeset(shown) and shown.count("<mtr") == 2 and "(1)" not in shown


@pytest.mark.parametrize(
    ("latex", "rows"),
    [
        (r"\begin{equation}a\end{equation}", 0),
        (r"\begin{gather*}a\\b\end{gather*}", 2),
        (r"\begin{alignat*}{2}a&=b\end{alignat*}", 1),
    ],
)
def test_other_environments(latex, rows):
    shown = cell_html(latex)
    assert is_typeset(shown) and shown.count("<mtr") == rows and "<mn>" not in shown


@pytest.mark.parametrize(
    ("definition", "use", "meaning"),
    [
        (r"\newcommand{\E}{\mathbb{E}}", r"\E[X]", r"\mathbb{E}[X]"),
        (r"\renewcommand{\P}[1]{\Pr(#1)}", r"\P{\P A}\Pi", r"\Pr(\Pr(A))\Pi"),
        (r"\newcommand\f[2][n]{#1^#2}", r"\f{2}\f[m]3", "n^2m^3"),
        (r"\def\half#1{\frac{#1}{2}}", r"\half x", r"\frac{x}{2}"),
        (r"\DeclareMathOperator{\Var}{Var}", r"\Var X", r"\operatorname{Var} X"),
        (r"\let\e\epsilon", r"\e", r"\epsilon"),
    ],
)
def test_a_macro_serves_every_later_cell(definition, use, meaning):
    source = notebook(text(f"${definition}$"), DICE, text(f"${use}$"), text(f"${use}$", "after:a"))
    assert formulas(every_step(guided_page(source), raw=True)) == [meaning] * 2
    assert unsealed(student_edition(source)).count(meaning) >= 2
    assert formulas(as_html(f"${definition}$ ${use}$")) == [meaning]


def test_a_macro_that_calls_itself_ends():
    assert "again" in cell_html(r"$\def\again{\again\again}\again$")


def test_jupyters_markdown():
    shown = cell_html('~~a~~ https://a.example\n\n- [x] b\n\n<table class="c"></table>')
    assert "<del>" in shown and 'target="_blank"' in shown and "checkbox" in shown
    assert shown.count("<div") == shown.count("</div") == 1


def test_no_heading_or_code_is_lost_between_steps():
    markdown = "# Title\n#### Small\n\n```\n# A comment\n```\n\n# Part $2$\n\nMore."
    shown = every_step(guided_page(notebook(DICE, text(markdown))), raw=True)
    assert "<h4>Small" in shown and "<code># A comment" in shown and "Part 2" in as_text(shown)


def test_the_case_of_an_img_tag():
    tag = f'<img src="data:image/svg+xml;base64,{TREE}" width="50%">'
    assert tag in every_step(guided_page(CASES / "img-tag.ipynb"), raw=True)
    assert tag in unsealed(student_edition(CASES / "img-tag.ipynb"))


def saved(folder, *cells):
    (folder / "my art").mkdir()
    for name in ("die (1).PNG", "die.svg"):
        (folder / "my art" / name).write_bytes(b"ART")
    nbformat.write(notebook(*cells), folder / "mine.ipynb")
    return folder / "mine.ipynb"


@pytest.mark.parametrize("tags", [(), ("after:a",)])
@pytest.mark.parametrize(
    "markdown",
    [
        '![A [big] die](my%20art/die.svg "Title")',
        "![](<my art/die (1).PNG>)",
        "![](./my%20art/die%20(1).PNG?raw=1)",
        "![A die][die]\n\n[die]: my%20art/die.svg",
        "<IMG width=50\n SRC='my art/die.svg'/>",
        "<center><img src=my%20art/die.svg></center>",
        '<img src="attachment:a b.png">',
        "![](attachment:5f1c)",
        "![](attachment:drawn.svg)",
    ],
)
def test_a_picture_goes_with_its_text(markdown, tags, tmp_path):
    cell = text(markdown, *tags)
    cell["attachments"] = {
        "a b.png": {"image/png": "QVJU\n"},
        "5f1c": {"image/jpeg": ["QV", "JU"]},
        "drawn.svg": {"image/svg+xml": "QVJU"},
    }
    path = saved(tmp_path, DICE, cell)
    shown = every_step(guided_page(path), raw=True)
    assert re.search(r"(?i)src=.?data:image/[\w+]+;base64,QVJU\b", shown)
    assert unsealed(student_edition(path)).count("QVJU") == 1


def test_pictures_in_questions_and_outputs_and_links_to_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = saved(
        tmp_path,
        code(DICE.source.replace("One six?", "![](my%20art/die.svg)")),
        code("from IPython.display import HTML\nHTML('<img src=\"my art/die.svg\">')"),
        text("Get [the die](my%20art/die.svg). Type `![](my%20art/die.svg)`."),
    )
    shown = every_step(guided_page(path), raw=True)
    assert shown.count('src="data:image/svg+xml;base64,QVJU"') == 2
    assert 'download="die.svg"' in shown and "<code>![](my%20art/die.svg)" in shown
