import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import Rules
from ginlib.play.analysis import analyse
from ginlib.play.expert.model import weighted_sums
from ginlib.play.position import position


@given(
    st.lists(st.lists(st.integers(-20000, 20000), min_size=4, max_size=4), min_size=2, max_size=5)
)
def test_packed_sums_are_the_plain_sums(table):
    biases, *weights = table
    inputs = [row[-1] for row in weights]
    assert [*weighted_sums(weights, biases)(inputs)] == [
        bias + sum(x * row[lane] for x, row in zip(inputs, weights, strict=True))
        for lane, bias in enumerate(biases)
    ]


def analysed(hand, tie_undercuts):
    return analyse(position(hand, Rules(tie_undercuts=tie_undercuts), stock_size=8))


@pytest.mark.parametrize("loose", ["AD", "8D"])
def test_a_knock_risks_less_where_a_tie_is_no_undercut(loose):
    hand = f"2C 3C 4C 9S 9H 9D JH QH KH {loose} KS"
    usual, lenient = (analysed(hand, rule).option("knock KS") for rule in (True, False))
    assert 0 < lenient.undercut < usual.undercut
    assert lenient.points == pytest.approx(usual.points + 10 * (usual.undercut - lenient.undercut))
    assert lenient.wins == usual.wins


def test_gin_is_worth_the_same_whatever_a_tie_is():
    hand = "2C 3C 4C 5C 9S 9H 9D JH QH KH KS"
    assert analysed(hand, True).best.points == analysed(hand, False).best.points


def test_the_drivers_of_a_lead_add_up_where_a_tie_is_no_undercut():
    analysis = analysed("2C 3C 4C 9S 9H 7D JH QH 5S 6S KS", False)
    one, other = analysis.option("discard KS"), analysis.option("discard 9H")
    lead = one.estimate.value - other.estimate.value
    assert sum(analysis.drivers(one, other).values()) == pytest.approx(lead)
