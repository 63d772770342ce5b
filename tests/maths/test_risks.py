"""The costs of decisions, against numerical integrals and against the rules that have tests of their own."""

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.stats import norm

from patrec_helpers import bayes_rule, interval_rule, roc_curve
from patrec_helpers._maths import risks

CLASSES, COSTS = (0.5, 1, 2, 2.5, 0.3), [[0, 2], [5, 0]]


def test_the_worked_numbers():
    assert risks.conditional_risks([0, 0.25], 2, 5).tolist() == [[0, 1.25], [2, 1.5]]
    assert risks.equal_cost_slope(0.2, 2, 10) == approx(0.8)
    assert risks.cover_hart_bound(0.1) == approx(0.18)
    assert risks.mistake_costs(roc_curve([0, 1, 1], [2, 1, 3]), 2, 5).tolist() == [[0, 0, 2, 2], [10, 5, 5, 0]]


@pytest.mark.parametrize("price", [0.1, 1, 10 / 7, 3, np.inf])
def test_each_decision_is_cheapest_in_its_band(price):
    p = np.linspace(0.001, 0.999, 500)
    cheapest = np.argmin([5 * p, np.full_like(p, price), 2 * (1 - p)], axis=0)
    assert np.digitize(p, risks.rejected_posteriors(2, 5, price)).tolist() == cheapest.tolist()


@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.7])
def test_the_neyman_pearson_threshold_has_the_allowed_share_of_false_alarms(alpha):
    t = risks.neyman_pearson_threshold(bayes_rule(0.5, 3, 2, 3), alpha)
    assert quad(norm(0.5, 3).pdf, t, np.inf)[0] == approx(alpha)


def test_a_sweep_agrees_with_the_rule_at_each_threshold():
    thresholds = np.array([-3, 0.7, 6])
    rules = [interval_rule(*CLASSES, [t], [0, 1], costs=COSTS) for t in thresholds]
    expected = np.transpose([[*rule.rates[:, 1], rule.risk] for rule in rules])
    assert np.array(risks.sweep(bayes_rule(*CLASSES, costs=COSTS), thresholds)) == approx(expected)


@pytest.mark.parametrize("price", [None, 0.9])
@pytest.mark.parametrize(("low", "high"), [(-np.inf, -2), (-2, 1), (0, 9), (3, np.inf)])
def test_the_cost_of_a_stretch_is_the_area_under_the_mistaken_class(low, high, price):
    rule = bayes_rule(*CLASSES, costs=COSTS, reject_cost=price)

    def mistaken(x):
        heights = [2 * 0.7 * norm.pdf(x, 0.5, 1), 5 * 0.3 * norm.pdf(x, 2, 2.5)]
        assert risks.weighted_densities(rule, x) == approx(heights)
        return {1: heights[0], 0: heights[1], None: 0}[rule.decide([x])[0]]

    area, _ = quad(mistaken, max(low, -20), min(high, 20), points=rule.thresholds)
    assert risks.cost_between(rule, low, high) == approx(area)
