"""Lesson 06: the posterior, the Bayes thresholds and the Bayes error."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy.special import ndtr

from patrec_helpers import bayes_rule, gaussian_density
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


def _solve_posterior(x: np.ndarray, *case: float) -> np.ndarray:
    return bayes_rule(*case).posterior(x)


def _weighted_tails(t: float, mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> float:
    return float(_tails(t, mu0, sigma0, mu1, sigma1, prior1) @ [1 - prior1, prior1])


def _tails(t: float, mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> np.ndarray:
    return ndtr([(mu0 - t) / sigma0, (t - mu1) / sigma1])


def _without_front_factor(sigma0: float, sigma1: float, prior1: float) -> float:
    """The prior that has the same effect as forgetting the densities' factors 1/σ."""
    return prior1 * sigma1 / (prior1 * sigma1 + (1 - prior1) * sigma0)


def _solve_thresholds(*case: float) -> list[float]:
    return list(bayes_rule(*case).thresholds)


def _one_root(sign: int) -> Callable[..., list[float]]:
    """The mistake of taking only one sign before the square root. Which root is left depends on the sign of a."""

    def wrong(mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> list[float]:
        roots = _solve_thresholds(mu0, sigma0, mu1, sigma1, prior1)
        return roots[-1:] if sign * (sigma1 - sigma0) > 0 else roots[:1]

    return wrong


def _solve_error(*case: float) -> float:
    return bayes_rule(*case).error


def _ascending(found: list[float]) -> list[float]:
    """Where the curves only touch, rounding can make two roots that are almost equal. They count as none."""
    roots = sorted(float(t) for t in np.ravel(found))
    return [] if len(roots) == 2 and 0 < roots[1] - roots[0] < 1e-6 else roots


def _gaussians(rng: np.random.Generator) -> tuple[float, float, float, float, float]:
    origin, scale = _inputs.unit(rng)
    mu0, mu1 = (origin + scale * rng.integers(-4, 5, size=2) / 2).tolist()
    sigma0, sigma1 = (scale * rng.choice([0.5, 1, 1.5, 2.5], size=2)).tolist()
    return mu0, sigma0, mu1, sigma1 if rng.random() < 0.8 else sigma0, _inputs.prior(rng)


def _places_and_gaussians(rng: np.random.Generator) -> tuple:
    case = _gaussians(rng)
    return case[0] + case[1] * rng.integers(-8, 9, size=_inputs.size(rng, 1, 4)) / 4, *case


def _threshold_and_gaussians(rng: np.random.Generator) -> tuple:
    places, *case = _places_and_gaussians(rng)
    return float(places[0]), *case


# The two classes and the prior are the last five arguments of every task.
UNEQUAL = {
    "the priors are unequal": lambda *case: case[-1] != 0.5,
    "the two σ differ": lambda *case: case[-4] != case[-2],
    "µ₁ is below µ₀. Either class may be on the left": lambda *case: case[-3] < case[-5],
}
TOUCHING = [(0, 1, 0, 3, 0.75), (0, 3, 0, 1, 0.25)]
SPECIAL_GAUSSIANS = UNEQUAL | {
    "the two σ are equal. Then there is at most one threshold": lambda *case: case[1] == case[3],
    "the σ are equal and the priors are not. The priors move the threshold away from the midpoint": (
        lambda *case: case[1] == case[3] and case[4] != 0.5
    ),
    "the σ are equal and µ₁ is below µ₀. Either class may be on the left": (
        lambda *case: case[1] == case[3] and case[2] < case[0]
    ),
    "class 0 is the wider class. Either class may be": lambda *case: case[1] > case[3],
    "the two classes have the same density. Then there is no threshold": lambda *case: case[:2] == case[2:4],
    "the two curves touch without crossing. The decision does not change there": lambda *case: case in TOUCHING,
    "there is no threshold, because one class wins everywhere": lambda *case: not _solve_thresholds(*case),
    "the classes lie far from 0. No fixed range of x works for all Gaussians": lambda *case: abs(case[0]) > 20,
}


def _with_prior(solve: Callable[..., object], prior: Callable[[float, float, float], float]) -> Callable[..., object]:
    """The mistake of solving for another prior, which `prior(sigma0, sigma1, prior1)` gives."""
    return lambda mu0, sigma0, mu1, sigma1, prior1: solve(mu0, sigma0, mu1, sigma1, prior(sigma0, sigma1, prior1))


@paper_exercise(
    "A rare fault",
    number="6.1",
    givens={"prior1": 0.02, "likelihood0": 0.1, "likelihood1": 0.9},
    parts=("evidence", "posterior", "decision"),
    hints=[
        "Imagine 1,000 parts. How many are cracked, and how many of those rattle? How many good ones rattle?",
        r"The two joints are $0.98 \times 0.1$ and $0.02 \times 0.9$. The evidence is their sum.",
        "The posterior is class 1's share of the evidence. Decide 1 only if that share is above ½.",
    ],
    reasoning=r"""
        The joints are $0.98 \times 0.1 = 0.098$ and $0.02 \times 0.9 = 0.018$, so the evidence is $0.116$ and the
        posterior $0.018 / 0.116 = 0.155$. The rattle has raised the probability of a crack from 2% to over 15%, but
        most parts that rattle are still good: decide 0.
    """,
    mistakes={
        "You left the priors out of the evidence. Weight each likelihood by its prior, then add.": {"evidence": 1.0},
        "That is the likelihood, P(rattle | cracked). The posterior asks the reverse, and needs the prior.": {
            "posterior": 0.9
        },
        "That is the joint, P(cracked and rattle). Divide it by the evidence.": {"posterior": 0.018},
        "Those are the *odds*, one joint over the other. A probability divides by the sum of both.": {
            "posterior": 0.018 / 0.098
        },
        "The good parts' likelihood needs its prior too, which is 0.98.": {"evidence": 0.118},
    },
)
def rare_fault(prior1: float, likelihood0: float, likelihood1: float) -> tuple[float, float, int]:
    joint0, joint1 = (1 - prior1) * likelihood0, prior1 * likelihood1
    evidence = joint0 + joint1
    return evidence, joint1 / evidence, int(joint1 > joint0)


@function_exercise(
    "The area of a tail",
    number="6.2",
    cases=[(1, 0, 1), (3, 3, 2), (4, 1, 2), (-1, 2, 1.5)],
    generate=lambda rng: _threshold_and_gaussians(rng)[:3],
    hints=[
        "First find how many standard deviations `t` lies above the mean: `z = (t - mu) / sigma`.",
        "`ndtr(z)` is the area *below* `t`, and the whole area is 1.",
    ],
    reasoning=r"""
        The area below $t$ is $\Phi(z)$, with $z = (t - \mu)/\sigma$. The rest is $1 - \Phi(z)$, which equals
        $\Phi(-z)$ because the curve is symmetric.
    """,
    mistakes={
        "That is the area *below* t. Subtract it from 1.": lambda t, mu, sigma: ndtr((t - mu) / sigma),
        "You divided by σ². The distance is measured in units of σ.": lambda t, mu, sigma: ndtr((mu - t) / sigma**2),
        "Divide the distance from the mean by σ before you call `ndtr`.": lambda t, mu, sigma: ndtr(mu - t),
        "That is the height of the density at t. A probability is an area, which `ndtr` gives.": gaussian_density,
    },
)
def upper_tail(t: float, mu: float, sigma: float) -> float:
    return ndtr((mu - t) / sigma)


@function_exercise(
    "The posterior",
    number="6.3",
    cases=[
        ([1.0], 0, 1, 2, 1, 0.5),
        ([1.0], 0, 1, 2, 1, 0.2),
        ([0.0, 3.0], 0, 1, 0, 2, 0.5),
        ([-1.0, 0.5, 4.0], 3, 2, -1, 0.5, 0.7),
        ([-2.0, 0.0, 2.0], 1, 1.5, 1, 1.5, 0.3),
    ],
    generate=_places_and_gaussians,
    edges=UNEQUAL | {"`x` holds more than one value. Each has its own evidence": lambda x, *case: len(x) > 1},
    hints=[
        "Compute the two joints, one for each class. The prior of class 0 is `1 - prior1`.",
        "`joint1 = prior1 * ph.gaussian_density(x, mu1, sigma1)`. The evidence is the sum of both joints.",
    ],
    reasoning=r"""
        Weight each density by its prior, and take class 1's share of the sum:
        $P(1 \mid x) = \pi_1 p(x \mid 1) \,/\, [\pi_0 p(x \mid 0) + \pi_1 p(x \mid 1)]$.
    """,
    mistakes={
        "You left the priors out, which is right only when they are equal.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: _solve_posterior(x, mu0, sigma0, mu1, sigma1, 0.5)
        ),
        "The priors are swapped: `prior1` weights class 1.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: _solve_posterior(x, mu0, sigma0, mu1, sigma1, 1 - prior1)
        ),
        "That is the posterior of class 0. Put class 1's joint in the numerator.": lambda *case: (
            1 - _solve_posterior(*case)
        ),
        "That is the joint. Divide it by the evidence, the sum of both joints.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: prior1 * gaussian_density(x, mu1, sigma1)
        ),
        "The evidence needs the priors too: it is the sum of the *joints*, not of the densities.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: prior1 * _solve_posterior(x, mu0, sigma0, mu1, sigma1, 0.5)
        ),
        "You passed the variance σ² where the density takes the standard deviation σ.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: _solve_posterior(x, mu0, sigma0**2, mu1, sigma1**2, prior1)
        ),
        "Your densities lack the factor 1/σ in front. It cancels only when the two σ are equal.": (
            lambda x, mu0, sigma0, mu1, sigma1, prior1: _solve_posterior(
                x, mu0, sigma0, mu1, sigma1, _without_front_factor(sigma0, sigma1, prior1)
            )
        ),
    },
)
def posterior(x: np.ndarray, mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> np.ndarray:
    joint0 = (1 - prior1) * gaussian_density(x, mu0, sigma0)
    joint1 = prior1 * gaussian_density(x, mu1, sigma1)
    return joint1 / (joint0 + joint1)


@paper_exercise(
    "Two kinds of apple",
    number="6.5",
    givens={"mu0": 150, "mu1": 180, "sigma": 10},
    parts=("threshold", "error", "threshold_rare"),
    hints=[
        "With equal priors the threshold is midway. How many σ is it from either mean?",
        r"Each class is misclassified with probability $\Phi(-1.5)$, and each is half of the apples.",
        r"The priors add $\sigma^2 \ln(\pi_0 / \pi_1) / (\mu_1 - \mu_0)$ to the midpoint, with $\pi_0 / \pi_1 = 9$.",
    ],
    reasoning=r"""
        The midpoint is 165 g, which is $1.5\sigma$ from either mean, so $R = \Phi(-1.5) = 0.0668$. With $\pi_1 = 0.1$
        the threshold moves by $100 \times \ln 9 \,/\, 30 = 7.3$ g towards the rare class, to 172.3 g.
    """,
    mistakes={
        "You added the two tails without weighting each by its prior of ½.": {"error": 2 * ndtr(-1.5)},
        "That is the wrong tail: the probability of being right.": {"error": ndtr(1.5)},
        "The threshold is only *half* of the gap from each mean: divide the gap by 2σ.": {"error": ndtr(-3)},
        "You used σ where the shift has σ².": {"threshold_rare": 165 + 10 * np.log(9) / 30},
        "That is only the shift. Add it to the midpoint.": {"threshold_rare": round(100 * np.log(9) / 30, 1)},
        "The threshold moved the wrong way. It goes towards the *rarer* class.": {
            "threshold_rare": 165 - 100 * np.log(9) / 30
        },
    },
)
def apples(mu0: float, mu1: float, sigma: float) -> tuple[float, float, float]:
    middle = (mu0 + mu1) / 2
    shift = sigma**2 * np.log(0.9 / 0.1) / (mu1 - mu0)
    return middle, ndtr(-abs(mu1 - mu0) / (2 * sigma)), middle + shift


@function_exercise(
    "The error of any threshold",
    number="6.4",
    cases=[(1, 0, 1, 2, 1, 0.5), (1.5, 0, 1, 2, 1, 0.2), (0, -1, 2, 3, 0.5, 0.6), (5, 0, 3, 1, 2, 0.9)],
    generate=_threshold_and_gaussians,
    edges=UNEQUAL,
    hints=[
        "There are two kinds of error: a record of class 0 above `t`, and one of class 1 below it.",
        r"A Gaussian value is below $t$ with probability $\Phi((t - \mu)/\sigma)$, and above it with 1 minus that.",
        "Weight each of the two probabilities by the prior of its class, and add.",
    ],
    reasoning=r"""
        We misclassify the upper tail of class 0 and the lower tail of class 1:
        $\pi_0\,\Phi\big((\mu_0 - t)/\sigma_0\big) + \pi_1\,\Phi\big((t - \mu_1)/\sigma_1\big)$.
        In lesson 02's words, that is $\pi_0 \, \mathrm{FPR} + \pi_1 (1 - \mathrm{TPR})$.
    """,
    mistakes={
        "Those are the wrong tails: you computed the probability of being right.": (
            lambda *case: 1 - _weighted_tails(*case)
        ),
        "Class 0 is misclassified *above* t, and Φ gives the area below. Take 1 minus it.": (
            lambda *case: abs([1, 0] - _tails(*case)) @ [1 - case[-1], case[-1]]
        ),
        "You added the two tails without their priors.": lambda *case: _tails(*case).sum(),
        "You averaged the two tails. Weight each by the prior of its class.": (lambda *case: _tails(*case).mean()),
        "The priors are swapped: π₀ weights the tail of class 0.": (
            lambda *case: _tails(*case) @ [case[-1], 1 - case[-1]]
        ),
        "You divided by σ² where z = (t − µ)/σ has σ.": (
            lambda t, mu0, sigma0, mu1, sigma1, prior1: _weighted_tails(t, mu0, sigma0**2, mu1, sigma1**2, prior1)
        ),
    },
)
def threshold_error(t: float, mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> float:
    false_alarms = (1 - prior1) * ndtr((mu0 - t) / sigma0)
    misses = prior1 * ndtr((t - mu1) / sigma1)
    return false_alarms + misses


GAUSSIANS = [
    (0, 1, 2, 1, 0.5),
    (0, 2, 3, 2, 0.2),
    (3, 1.5, -1, 1.5, 0.7),
    (0, 1, 0, 2, 0.4),
    (0, 2, 1, 1, 0.4),
    (0, 2, 1, 1, 0.1),
    (1, 0.5, 2, 3, 0.95),
    (1, 2, 1, 2, 0.3),
    (4, 1, 4, 1, 0.5),
    *TOUCHING,
]


@function_exercise(
    "The Bayes thresholds",
    number="6.6",
    cases=GAUSSIANS,
    any_length=True,
    normalise=_ascending,
    generate=_gaussians,
    edges=SPECIAL_GAUSSIANS,
    hints=[
        "Compute the coefficients `a`, `b` and `c` of the log-odds, as in section 5.",
        "If `a == 0` the equation is linear, with the one root `-c / b`, unless `b` is 0 too.",
        "Otherwise look at `b**2 - 4 * a * c`. If it is above 0 there are two roots; if not, return `[]`.",
    ],
    reasoning=r"""
        The thresholds are where the log-odds $ax^2 + bx + c$ change sign. A line does so once, unless it is horizontal.
        A parabola does so twice if $b^2 - 4ac > 0$. If it only touches zero, the decision does not change.
    """,
    mistakes={
        "You left the priors out: `c` needs ln(π₁/π₀).": _with_prior(_solve_thresholds, lambda *_: 0.5),
        "The priors are swapped, so your thresholds move towards the *more common* class.": _with_prior(
            _solve_thresholds, lambda sigma0, sigma1, prior1: 1 - prior1
        ),
        "You lost ln(σ₀/σ₁), which comes from the factor 1/σ in front of each density.": _with_prior(
            _solve_thresholds, _without_front_factor
        ),
        "The σ in the logarithm are swapped: σ₀ goes with π₁, and σ₁ with π₀.": _with_prior(
            _solve_thresholds, lambda sigma0, sigma1, prior1: _without_front_factor(sigma0**2, sigma1**2, prior1)
        ),
        "You kept only the root with +√. With unequal σ, the wider class wins on *both* sides.": _one_root(1),
        "You kept only the root with −√. With unequal σ, the wider class wins on *both* sides.": _one_root(-1),
        "You used σ where the coefficients have σ².": lambda mu0, sigma0, mu1, sigma1, prior1: _solve_thresholds(
            mu0, sigma0**0.5, mu1, sigma1**0.5, _without_front_factor(sigma1**0.5, sigma0**0.5, prior1)
        ),
    },
)
def thresholds(mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> list[float]:
    a = 1 / (2 * sigma0**2) - 1 / (2 * sigma1**2)
    b = mu1 / sigma1**2 - mu0 / sigma0**2
    c = mu0**2 / (2 * sigma0**2) - mu1**2 / (2 * sigma1**2) - np.log((1 - prior1) * sigma1 / (prior1 * sigma0))
    if a == 0:
        return [] if b == 0 else [-c / b]
    discriminant = b**2 - 4 * a * c
    if discriminant <= 0:
        return []
    return sorted((-b + sign * np.sqrt(discriminant)) / (2 * a) for sign in (-1, 1))


@function_exercise(
    "The Bayes error",
    number="6.7",
    cases=GAUSSIANS,
    atol=1e-5,
    decimals=5,
    generate=_gaussians,
    edges=SPECIAL_GAUSSIANS,
    without=("error", "risk", "bayes_error"),
    hints=[
        "The thresholds cut the line into intervals. Add −∞ and ∞ (`np.inf`) as the outer ends.",
        r"A Gaussian falls between $l$ and $r$ with probability $\Phi((r - \mu)/\sigma) - \Phi((l - \mu)/\sigma)$.",
        "Within an interval the curves do not cross, so the error there is the smaller of the two weighted areas.",
    ],
    reasoning=r"""
        $R = \int \min(\pi_0 p(x \mid 0), \pi_1 p(x \mid 1))\,dx$. Between thresholds the curves do not cross, so the
        area under the lower curve is the smaller of the two areas. With no threshold, this gives the smaller prior.
    """,
    mistakes={
        "That is the area under the *upper* curve, the probability of being right.": (
            lambda *case: 1 - _solve_error(*case)
        ),
        "Φ(−|µ₁ − µ₀| / 2σ) holds only for equal priors and equal σ. Work from the thresholds.": (
            lambda mu0, sigma0, mu1, sigma1, prior1: ndtr(-abs(mu1 - mu0) / (2 * sigma0))
        ),
        "You used priors of ½ throughout.": _with_prior(_solve_error, lambda *_: 0.5),
        "The priors are swapped: `prior1` weights class 1.": _with_prior(
            _solve_error, lambda sigma0, sigma1, prior1: 1 - prior1
        ),
        "With no threshold the error is not 0: we misclassify all of the rarer class.": (
            lambda *case: _solve_error(*case) if _solve_thresholds(*case) else 0.0
        ),
    },
)
def bayes_error(mu0: float, sigma0: float, mu1: float, sigma1: float, prior1: float) -> float:
    cuts = bayes_rule(mu0, sigma0, mu1, sigma1, prior1).thresholds
    error = 0.0
    for left, right in pairwise([-np.inf, *cuts, np.inf]):
        area0 = (1 - prior1) * (ndtr((right - mu0) / sigma0) - ndtr((left - mu0) / sigma0))
        area1 = prior1 * (ndtr((right - mu1) / sigma1) - ndtr((left - mu1) / sigma1))
        error += min(area0, area1)
    return error


def _fitted(x: np.ndarray, y: np.ndarray, x_new: np.ndarray, prior1: float) -> np.ndarray:
    zeros, ones = x[y == 0], x[y == 1]
    return _solve_posterior(x_new, zeros.mean(), zeros.std(), ones.mean(), ones.std(), prior1)


def _two_samples(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 6, 12)
    values = _inputs.cloud(rng, n + _inputs.size(rng, 1, 3), 1)[:, 0]
    return values[:n], _inputs.labels(rng, n, each=3), values[n:], _inputs.prior(rng)


@function_exercise(
    "Your own priors in scikit-learn",
    number="6.8",
    cases=[
        ([-1.0, 1.0, 1.0, 3.0], [0, 0, 1, 1], [1.0], 0.2),
        ([0.0, 2.0, 4.0, 3.0, 7.0], [0, 0, 0, 1, 1], [2.0, 4.0, 5.0], 0.5),
        ([5.0, 1.0, 6.0, 4.0, 2.0], [0, 1, 0, 1, 1], [4.5, 5.0], 0.9),
    ],
    atol=1e-5,
    generate=_two_samples,
    hints=[
        "Make the model with `GaussianNB(priors=[1 - prior1, prior1])`, then call its `fit`.",
        "`fit` and `predict_proba` both need one row for each record: `x.reshape(-1, 1)`.",
        "`predict_proba` returns a column for each class. Take `[:, 1]`.",
    ],
    reasoning="""
        The model estimates each class's mean and variance from the data, and uses our priors in place of the
        class frequencies. This is useful when a class is more common in the training set than in use.
    """,
    mistakes={
        "The model estimated its priors from `y`. Pass `priors=[1 - prior1, prior1]`.": (
            lambda x, y, x_new, prior1: _fitted(x, y, x_new, y.mean())
        ),
        "The priors are swapped: class 0 comes first in the list.": (
            lambda x, y, x_new, prior1: _fitted(x, y, x_new, 1 - prior1)
        ),
        "That is column 0, the posterior of class 0. Take column 1.": lambda *case: 1 - _fitted(*case),
        "`predict` gives decisions. For probabilities, call `predict_proba`.": (
            lambda *case: (_fitted(*case) > 0.5).astype(int)
        ),
    },
)
def fitted_posterior(x: np.ndarray, y: np.ndarray, x_new: np.ndarray, prior1: float) -> np.ndarray:
    from sklearn.naive_bayes import GaussianNB

    model = GaussianNB(priors=[1 - prior1, prior1]).fit(x.reshape(-1, 1), y)
    return model.predict_proba(x_new.reshape(-1, 1))[:, 1]
