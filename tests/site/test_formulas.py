import re

import pytest

from ginlib.site.sphinx.formulas import mathml


def test_a_fraction_is_drawn_with_no_other_host_named():
    assert mathml(r"\frac{5}{41}") == (
        '<math display="inline"><mrow><mfrac><mrow><mn>5</mn></mrow>'
        "<mrow><mn>41</mn></mrow></mfrac></mrow></math>"
    )


@pytest.mark.parametrize("tex", ["15{,}820{,}024", "15.820.024", "0{,}5", "1{,}000.25"])
def test_a_number_with_separators_is_one_number(tex):
    number = tex.replace("{,}", ",")
    assert f"<mo>=</mo><mn>{number}</mn></mrow>" in mathml(f"n = {tex}")
    assert f"<mtext>({number})</mtext>" in mathml(rf"\text{{({tex})}}")


def test_words_in_a_formula_stay_text():
    drawn = mathml(r"\text{<b>&} < 5\%")
    assert "<mtext>&lt;b&gt;&amp;</mtext><mo>&lt;</mo>" in drawn
    assert ">%<" in drawn


@pytest.mark.parametrize(
    "tex",
    [
        r"a &= b \\ c &= d",
        "a = b\n\nc = d",
        r"\begin{aligned} a &= b \\ c &= d \end{aligned}",
        r"\begin{align} a &= b \nonumber \\ c &= d \end{align}",
        r"\begin{equation} a &= b \\ c &= d \end{equation}",
        r"x = \begin{cases} a & b \\ c & d \end{cases}",
    ],
)
def test_lines_become_rows(tex):
    drawn = mathml(tex, block=True)
    assert (drawn.count("<mtr>"), "&amp;" in drawn, "(1)" in drawn) == (2, False, False)


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\fraq{1}{2}", r"command \fraq"),
        (r"\frac{1}", "lacks a part"),
        (r"\frac{1}{2", "braces"),
        (r"\left( a", "not whole"),
        (r"\begin{tikzpicture} a \end{tikzpicture}", "environment tikzpicture"),
    ],
)
def test_what_would_be_drawn_wrongly_is_refused(tex, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        mathml(tex)
