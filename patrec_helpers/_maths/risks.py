"""What decisions cost: at each posterior, at each threshold, and along the line. Right decisions are free here."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from .bayes_1d import BayesRule, gaussian_density
from .roc import RocCurve


class Sweep(NamedTuple):
    """How "decide 1 to the right of t" does, at each t."""

    fpr: np.ndarray
    tpr: np.ndarray
    risk: np.ndarray


def conditional_risks(p: ArrayLike, false_alarm: float, miss: float) -> np.ndarray:
    """The risk of deciding 0 at each posterior p, and in a second row that of deciding 1."""
    p = np.asarray(p)
    return np.array([miss * p, false_alarm * (1 - p)])


def rejected_posteriors(false_alarm: float, miss: float, price: float = math.inf) -> tuple[float, float]:
    """The two ends of Chow's band. If rejecting never pays, both are the posterior at which 0 and 1 tie."""
    tie = false_alarm / (false_alarm + miss)
    return min(price / miss, tie), max(1 - price / false_alarm, tie)


def equal_cost_slope(prior1: float, false_alarm: float, miss: float) -> float:
    """The slope of the lines in the ROC square along which the expected cost stays the same."""
    return (1 - prior1) * false_alarm / (prior1 * miss)


def mistake_costs(curve: RocCurve, false_alarm: float, miss: float) -> np.ndarray:
    """The total cost of the false alarms at each of the curve's thresholds, and in a second row that of the misses."""
    return np.array([false_alarm * curve.fp, miss * (curve.tp[-1] - curve.tp)])


def cover_hart_bound(bayes_error: float) -> float:
    """The most that the error of 1-NN can be, with two classes and unlimited data."""
    return 2 * bayes_error * (1 - bayes_error)


def weighted_densities(rule: BayesRule, x: ArrayLike) -> np.ndarray:
    """Each class's density times its prior and the cost of mistaking it, one class to a row."""
    return np.array([weight * gaussian_density(x, mu, sigma) for weight, mu, sigma in _classes(rule)])


def sweep(rule: BayesRule, thresholds: np.ndarray) -> Sweep:
    """Try each threshold on the rule's classes, priors and costs."""
    (weight0, mu0, sigma0), (weight1, mu1, sigma1) = _classes(rule)
    fpr, tpr = ndtr((mu0 - thresholds) / sigma0), ndtr((mu1 - thresholds) / sigma1)
    return Sweep(fpr, tpr, weight0 * fpr + weight1 * (1 - tpr))


def neyman_pearson_threshold(rule: BayesRule, alpha: float) -> float:
    """The t at which "decide 1 to the right of t" has the FPR alpha, on the rule's classes."""
    return float(rule.mu0 - rule.sigma0 * ndtri(alpha))


def cost_between(rule: BayesRule, low: float, high: float) -> float:
    """The expected cost of the mistakes that the rule makes on records from low to high."""
    edges = np.clip([low, *rule.thresholds, high], low, high)
    return sum(
        weight * float(np.diff(ndtr((edges - mu) / sigma)) @ [decision == 1 - c for decision in rule.decisions])
        for c, (weight, mu, sigma) in enumerate(_classes(rule))
    )


def _classes(rule: BayesRule) -> list[tuple[float, float, float]]:
    """For each class: its prior times the cost of mistaking it, its mean and its standard deviation."""
    return [
        (rule.costs[0, 1] * (1 - rule.prior1), rule.mu0, rule.sigma0),
        (rule.costs[1, 0] * rule.prior1, rule.mu1, rule.sigma1),
    ]
