"""A quick share of the trials. `python -m tests.oracle` runs any number."""

import pytest

from tests.oracle import trial


@pytest.fixture(autouse=True)
def short_back_off():
    """In place of the usual one: the real back-off costs no time here."""


@pytest.mark.parametrize("seed", range(100))
def test_the_result_is_the_truth_or_the_crawl_is_inconclusive(seed):
    done = trial.run(seed)
    assert done.ending in ("right", "inconclusive"), done
    assert done.had_faults or done.is_endless or done.ending == "right"
