from itertools import product

import numpy as np
import pytest
from scipy import stats

from jufa.data import InputError
from jufa.estimators.metrics.metric import f1, recall
from jufa.experiments import approximate_randomization, holm, intervals_overlap, paired_bootstrap
from jufa.experiments.study.scoring import Tally
from jufa.experiments.study.significance import fold_interval
from jufa.experiments.study.verdicts import resampled_table


def counts(right, total=10):
    return np.stack(np.broadcast_arrays(right, total, total), axis=-1).astype(float)


def test_randomization_approaches_the_enumeration_of_all_swaps():
    random = np.random.default_rng(0)
    first, second = random.integers([0, 5, 5], [6, 9, 9], (2, 9, 3))

    def gap(swap):
        one, other = np.where(swap, second, first), np.where(swap, first, second)
        return abs(f1(one.sum(0)) - f1(other.sum(0)))

    gaps = np.array([gap(np.array(swap)[:, None]) for swap in product([0, 1], repeat=9)])
    exact = np.mean(gaps >= gaps[0] - 1e-12)
    assert approximate_randomization(first, second) == pytest.approx(exact, abs=0.015)


def test_bootstrap_agrees_with_the_t_test_on_many_samples():
    random = np.random.default_rng(2)
    first, second = random.normal(5, 1, (2, 400)) + [[0.1], [0]]
    expected = stats.ttest_rel(first, second).pvalue
    assert 0.01 < expected < 0.9
    found = paired_bootstrap(counts(first), counts(second), recall, resamples=5000)
    assert found == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("test", [paired_bootstrap, approximate_randomization])
def test_equal_systems_and_unequal_shapes(test):
    assert test(counts([3, 4]), counts([3, 4])) == 1
    with pytest.raises(InputError, match="one shape"):
        test(counts([3, 4]), counts([3]))


def test_holm():
    assert holm([0.04, 0.005, 0.03, 0.6]) == pytest.approx([0.09, 0.02, 0.09, 0.6])


def test_overlap():
    scores = np.array([0.60, 0.62, 0.61, 0.59, 0.63])
    low, high = stats.ttest_1samp(scores, 0).confidence_interval()
    assert fold_interval(scores) == pytest.approx((low, high))
    assert intervals_overlap(scores, scores + 0.99 * (high - low))
    assert not intervals_overlap(scores, scores + 1.01 * (high - low))


@pytest.mark.parametrize(("seeds", "spread"), [(1, 0), (3, 0), (5, 0.03)])
def test_false_alarms_stay_within_the_rate_and_real_gains_are_found(seeds, spread):
    random = np.random.default_rng(0)

    def rate(gain, trials):
        alarms = 0
        for _ in range(trials):
            skill = random.normal([[0.6], [0.6 + gain]], spread, (2, seeds))
            tally = Tally(counts(random.binomial(10, skill[..., None], (2, seeds, 60))), recall)
            options = "randomization", 0.05, 199, 0
            table = resampled_table({"m": tally}, ["a", "b"], {"b": "a"}, *options)
            alarms += table["verdict"][1] != "not significant"
        return alarms / trials

    assert rate(0, 200) <= stats.binom.isf(0.01, 200, 0.05) / 200
    assert rate(0.15, 20) >= 0.9
