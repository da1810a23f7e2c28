from hypothesis import given
from hypothesis import strategies as st

from ginlib.play.expert.model import weighted_sums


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
