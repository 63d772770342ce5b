"""Lesson 07: the likelihood ratio, Mahalanobis distance, the quadratic discriminant, and estimates for it."""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr

from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "The decision at one point",
    number="7.1",
    givens={"p0": 0.02, "p1": 0.06, "prior1": 0.2},
    parts=["h", "threshold", "decision", "P(error | x)"],
    hints=[
        r"$h$ uses only the two densities, and the threshold only the two priors. Both are natural logarithms.",
        r"The weighted densities are $0.8 \times 0.02$ and $0.2 \times 0.06$. Divide the smaller by their sum.",
    ],
    reasoning=r"""
        $h = \ln 3 = 1.099$ is less than $\ln(0.8 / 0.2) = 1.386$, so we decide class 0, although the density of $x$ is
        three times as high in class 1. We are wrong if the class is 1, which has the posterior
        $0.012 / (0.016 + 0.012) = 0.429$.
    """,
    mistakes={
        r"Your ratio is upside down: $h$ has class 1 on top.": lambda p0, p1: {"h": np.log(p0 / p1)},
        r"That is the likelihood ratio itself. $h$ is its logarithm.": lambda p0, p1: {"h": p1 / p0},
        r"Use the natural logarithm, not that to base 10.": lambda p0, p1: {"h": np.log10(p1 / p0)},
        r"The threshold has $\pi_0$ on top: a rare class 1 needs *more* evidence.": (
            lambda prior1: {"threshold": np.log(prior1 / (1 - prior1))}
        ),
        "You left the priors out of the posterior.": lambda p0, p1: {"P(error | x)": p0 / (p0 + p1)},
        "That is the smaller *weighted density*. Divide by the evidence to get a probability.": (
            lambda p1, prior1: {"P(error | x)": prior1 * p1}
        ),
    },
)
def one_point(p0: float, p1: float, prior1: float) -> tuple[float, float, int, float]:
    h, threshold = np.log(p1 / p0), np.log((1 - prior1) / prior1)
    weighted = (1 - prior1) * p0, prior1 * p1
    return h, threshold, int(h > threshold), min(weighted) / sum(weighted)


@function_exercise(
    "Decide from h",
    number="7.2",
    cases=[([-1.0, 2.0], 0.5), ([-1.0, 0.0, 0.5], 0.5), ([-1.0, 1.0, 2.0], 0.2), ([-3.0, -1.5, 0.25, 1.0], 0.9)],
    generate=lambda rng: (rng.integers(-16, 17, size=_inputs.size(rng, 2, 8)) / 4, _inputs.prior(rng)),
    edges={"the priors are unequal": lambda h, prior1: prior1 != 0.5},
    hints=[
        r"The threshold is $\ln(\pi_0 / \pi_1)$, and $\pi_0 = 1 - \pi_1$. The natural logarithm is `np.log`.",
        "`h > threshold` compares every entry of `h` at once. `True` and `False` count as 1 and 0.",
    ],
    reasoning="The priors give one threshold for all the records. With `>`, a tie goes to class 0.",
    mistakes={
        "You compared with 0, which is the threshold for equal priors only.": lambda h, prior1: h > 0,
        r"The threshold is upside down. It has $\pi_0$ on top: a rare class 1 needs *more* evidence.": (
            lambda h, prior1: h > np.log(prior1 / (1 - prior1))
        ),
        "`h` is a logarithm, so the threshold needs its logarithm too.": lambda h, prior1: h > (1 - prior1) / prior1,
        "A tie goes to class 0. Use `>`, not `>=`.": lambda h, prior1: h >= np.log((1 - prior1) / prior1),
        "The classes are swapped. A large $h$ means class 1.": lambda h, prior1: h < np.log((1 - prior1) / prior1),
    },
)
def decide(h: np.ndarray, prior1: float) -> np.ndarray:
    return h > np.log((1 - prior1) / prior1)


@paper_exercise(
    "Two Mahalanobis distances",
    number="7.3",
    givens={"mu": [1, 2], "Sigma": [[5, 3], [3, 5]], "points": [[5, 6], [5, -2]]},
    parts=["q of (5, 6)", "q of (5, −2)"],
    hints=[
        r"Subtract the mean first: the deviations are $(4, 4)$ and $(4, -4)$.",
        r"$|\Sigma| = 16$, so for a deviation $(u, v)$, $q = (5u^2 - 6uv + 5v^2) / 16$.",
    ],
    reasoning=r"""
        With $q = (5u^2 - 6uv + 5v^2) / 16$, the deviation $(4, 4)$ gives $64 / 16 = 4$ and $(4, -4)$ gives
        $256 / 16 = 16$. The first follows the positive correlation. The second goes against it, and is twice as far.
    """,
    mistakes={
        "That is the squared *Euclidean* distance. Use the covariance matrix too.": (32, 32),
        r"You multiplied by $\Sigma$. The formula has its inverse.": (256, 64),
        "You left out the covariance between the features, which is what tells the two points apart.": (6.4, 6.4),
        "The off-diagonal entries change sign in the inverse.": (16, 4),
        r"Those are the distances. $q$ is the *squared* distance.": (2, 4),
        "The off-diagonal entry occurs twice in the matrix, so the mixed term counts twice.": (7, 13),
    },
)
def mahalanobis(mu: list, Sigma: list, points: list) -> tuple[float, ...]:
    return tuple(deviation @ np.linalg.inv(Sigma) @ deviation for deviation in np.subtract(points, mu))


def squared_distances(X: np.ndarray, mu: np.ndarray, Sigma: np.ndarray) -> np.ndarray:
    deviations = X - mu
    return np.sum(deviations @ np.linalg.inv(Sigma) * deviations, axis=1)


def _slip(
    *, q: float = 0.5, det: float = 0.5, prior: float = 1, matrix: Callable = np.asarray
) -> Callable[..., np.ndarray]:
    """The discriminant with another weight on one of its three terms, or another matrix in the distances."""

    def wrong(
        X: np.ndarray, mu0: np.ndarray, Sigma0: np.ndarray, mu1: np.ndarray, Sigma1: np.ndarray, prior1: float
    ) -> np.ndarray:
        gap = squared_distances(X, mu0, matrix(Sigma0)) - squared_distances(X, mu1, matrix(Sigma1))
        sizes = np.log(np.linalg.det(Sigma0) / np.linalg.det(Sigma1))
        return q * gap + det * sizes - prior * np.log((1 - prior1) / prior1)

    return wrong


def _by_dividing(
    X: np.ndarray, mu0: np.ndarray, Sigma0: np.ndarray, mu1: np.ndarray, Sigma1: np.ndarray, prior1: float
) -> np.ndarray:
    """NaN where both densities are too small for a float."""
    nearer = np.minimum(squared_distances(X, mu0, Sigma0), squared_distances(X, mu1, Sigma1))
    return np.where(np.exp(-nearer / 2) == 0, np.nan, discriminant(X, mu0, Sigma0, mu1, Sigma1, prior1))


def _for_all_pairs(
    X: np.ndarray, mu0: np.ndarray, Sigma0: np.ndarray, mu1: np.ndarray, Sigma1: np.ndarray, prior1: float
) -> np.ndarray:
    """An (N, N) table, with the right values on its diagonal."""
    q0, q1 = ((X - mu) @ np.linalg.inv(Sigma) @ (X - mu).T for mu, Sigma in ((mu0, Sigma0), (mu1, Sigma1)))
    return (q0 - q1) / 2 + _slip(q=0)(X, mu0, Sigma0, mu1, Sigma1, prior1)


_I = [[1.0, 0.0], [0.0, 1.0]]
_TILTED = [[4.0, -1.0], [-1.0, 1.0]]
_SOLID = [[2.0, 0.5, 0.0], [0.5, 1.0, -0.3], [0.0, -0.3, 3.0]]


def _gaussian(rng: np.random.Generator, d: int, origin: float, scale: float) -> tuple[np.ndarray, np.ndarray]:
    root = np.diag(rng.integers(1, 4, size=d)) + np.tril(rng.integers(-1, 2, size=(d, d)), -1)
    return origin + scale * rng.integers(-3, 4, size=d), scale**2 * root @ root.T / 4


def _points_and_gaussians(rng: np.random.Generator) -> tuple:
    d, (origin, scale) = _inputs.size(rng, 1, 4), _inputs.unit(rng)
    X = origin + scale * rng.integers(-3, 4, size=(_inputs.size(rng, 1, 4), d)) * rng.choice([0.5, 40], p=[0.8, 0.2])
    return X, *_gaussian(rng, d, origin, scale), *_gaussian(rng, d, origin, scale), _inputs.prior(rng)


@function_exercise(
    "Your quadratic discriminant",
    number="7.4",
    cases=[
        ([[0.0, 0.0]], [0.0, 0.0], _I, [2.0, 0.0], _I, 0.5),
        ([[1.0, 0.0], [3.0, 1.0]], [0.0, 0.0], _I, [2.0, 0.0], _I, 0.2),
        ([[0.0, 0.0], [1.0, 2.0], [-2.0, 1.0]], [1.0, -1.0], [[1.0, 0.5], [0.5, 1.0]], [2.0, 1.0], _TILTED, 0.7),
        ([[60.0, -50.0], [1.0, 1.0], [0.0, 3.0]], [0.0, 0.0], _I, [2.0, 1.0], _TILTED, 0.5),
        ([[1.0, 2.0, 3.0], [0.0, -1.0, 0.5]], [0.0, 1.0, 0.0], _SOLID, [1.0, 0.0, 2.0], np.eye(3).tolist(), 0.4),
    ],
    normalise=np.atleast_1d,  # SciPy's log density of a single row is a bare number
    generate=_points_and_gaussians,
    edges={
        "the number of features is not two": lambda X, *case: X.shape[1] != 2,
        "a point is far from both means, where both densities are rounded to 0. Work with their logarithms": (
            lambda X, mu0, Sigma0, *case: abs(X - mu0).max() > 30 * Sigma0.max() ** 0.5
        ),
        "the priors are unequal": lambda *case: case[-1] != 0.5,
        "the features are correlated": lambda *case: np.triu(case[2], 1).any() or np.triu(case[4], 1).any(),
    },
    hints=[
        r"Add three terms: $\frac12(q_0 - q_1)$, $\frac12\ln(|\Sigma_0| / |\Sigma_1|)$ and $-\ln(\pi_0 / \pi_1)$.",
        "Loop with `for x in X`. Compute $q_0$ and $q_1$ for that row, and append its $g$ to a list.",
        "Do not compute the densities and then divide: far from both means they are both rounded to 0.",
    ],
    reasoning=r"""
        $g = \frac12(q_0 - q_1) + \frac12\ln(|\Sigma_0| / |\Sigma_1|) - \ln(\pi_0 / \pi_1)$. Multiplying the rows
        $(x - \mu)^\top\Sigma^{-1}$ by the rows $x - \mu$ and summing each gives every $q$ at once. Nothing is
        exponentiated, so no value is rounded to 0.
    """,
    mistakes={
        r"You left out the prior: that is $h$. Subtract $\ln(\pi_0 / \pi_1)$.": _slip(prior=0),
        "The prior has the wrong sign. A larger prior of class 1 must raise $g$.": _slip(prior=-1),
        "You left out the determinants. They matter because a wider Gaussian has a lower peak.": _slip(det=0),
        r"The determinants are upside down: $|\Sigma_0|$ goes on top.": _slip(det=-0.5),
        r"The logarithm of the determinants needs its $\frac12$: the density has $\sqrt{|\Sigma|}$.": _slip(det=1),
        r"The distances need their $\frac12$.": _slip(q=1),
        "The distances are swapped. Being far from class 0 is evidence *for* class 1.": _slip(q=-0.5),
        "Far from the means, both densities are rounded to 0. Work with their logarithms throughout.": _by_dividing,
        "The sign is reversed: your function is positive where the decision is class 0.": _slip(
            q=-0.5, det=-0.5, prior=-1
        ),
        r"Your distances use $\Sigma$ where they need its inverse.": _slip(matrix=np.linalg.inv),
        "Your product combines every row with every other row, and only its diagonal holds $q$. Take one row at a "
        "time, or use `np.diag`.": _for_all_pairs,
    },
)
def discriminant(
    X: np.ndarray, mu0: np.ndarray, Sigma0: np.ndarray, mu1: np.ndarray, Sigma1: np.ndarray, prior1: float
) -> np.ndarray:
    q0, q1 = squared_distances(X, mu0, Sigma0), squared_distances(X, mu1, Sigma1)
    h = (q0 - q1) / 2 + np.log(np.linalg.det(Sigma0) / np.linalg.det(Sigma1)) / 2
    return h - np.log((1 - prior1) / prior1)


@paper_exercise(
    "Name the curve",
    number="7.5",
    givens={"mu1": [2, 4], "variances1": [1, 4]},
    parts=["M₁₁", "M₂₂", "B₁", "B₂", "C", "curve"],
    hints=[
        "The inverse of a diagonal matrix has the reciprocals on its diagonal.",
        r"$\Sigma_1^{-1}\mu_1 = (2, 1)$, $\mu_1^\top\Sigma_1^{-1}\mu_1 = 8$ and $|\Sigma_1| = 4$.",
        "Write out $h = 0$. Can you solve it for $x_1$?",
    ],
    reasoning=r"""
        $M = \frac12\operatorname{diag}(1 - 1,\ 1 - \frac14)$, $B = (2, 1)$ and $C = -\frac82 + \frac12\ln\frac14$.
        So the curve is $\frac38 x_2^2 + 2x_1 + x_2 - 4.693 = 0$.
        It gives $x_1$ as a quadratic in $x_2$: a parabola.
    """,
    mistakes={
        r"$M$ needs its $\frac12$.": {"M₂₂": 0.75},
        r"$M$ has the wrong sign: it is $\Sigma_0^{-1}$ minus $\Sigma_1^{-1}$.": {"M₂₂": -0.375},
        r"$B$ is not the mean itself: multiply by $\Sigma_1^{-1}$.": {"B₂": 4},
        "Your $C$ lacks the logarithm of the determinants.": {"C": -4},
        r"In $C$ the determinants are upside down: $|\Sigma_0|$ goes on top.": {"C": -4 + np.log(2)},
        "An ellipse needs $h$ to bend in both directions, but $M_{11} = 0$.": {"curve": "ellipse"},
        "Parallel lines need $h$ to be constant along the direction in which it does not bend. Here $B_1$ is not 0.": {
            "curve": "parallel lines"
        },
        "A hyperbola needs $h$ to bend up in one direction and down in the other, but $M_{11} = 0$.": {
            "curve": "hyperbola"
        },
        "The 4 in the covariance is a variance already. Do not square it.": {"M₂₂": 15 / 32, "B₂": 0.25},
    },
)
def name_the_curve(mu1: list, variances1: list) -> tuple:
    M, B = (1 - 1 / np.array(variances1)) / 2, np.divide(mu1, variances1)
    C = -(B @ mu1) / 2 - np.log(np.prod(variances1)) / 2
    return *M, *B, C, "parabola"


def _scatter(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)).T @ (X - X.mean(axis=0))


def _pooled(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return shared_covariance(X, y, 0)


def _classes_and_ridge(rng: np.random.Generator) -> tuple:
    classes = _inputs.size(rng, 2, 4)
    n = 2 * classes + int(rng.choice([0, 1, 3]))
    y = _inputs.labels(rng, n, classes, 2)
    return _inputs.table(rng, n, _inputs.size(rng, 2, 3)), y, float(rng.choice([0, 0, 0.1, 2]))


@function_exercise(
    "The covariance of LDA",
    number="7.6",
    cases=[
        ([[0.0, 0.0], [2.0, 2.0], [5.0, 0.0], [5.0, 2.0]], [0, 0, 1, 1], 0.0),
        ([[0.0, 1.0], [4.0, 3.0], [1.0, 0.0], [2.0, 5.0], [6.0, 1.0]], [1, 0, 1, 0, 1], 0.5),
        ([[1, 0, 7], [3, 1, 7], [0, 4, 7], [2, 2, 7], [5, 5, 7], [8, 3, 7], [1, 1, 7]], [0, 0, 1, 1, 2, 2, 2], 0.1),
    ],
    generate=_classes_and_ridge,
    edges={
        "there are more than two classes": lambda X, y, ridge: len(set(y)) > 2,
        "the classes differ in size. Weight each by its share of the records": (
            lambda X, y, ridge: len(set(np.unique(y, return_counts=True)[1])) > 1
        ),
        "the number of features is not two": lambda X, y, ridge: X.shape[1] != 2,
        "`ridge` is above 0. Add it once, to the diagonal only": lambda X, y, ridge: ridge > 0,
        _inputs.INTEGERS: lambda X, y, ridge: _inputs.holds_integers(X),
    },
    hints=[
        "From each record subtract the mean of *its own* class. `np.unique(y)` lists the classes.",
        "If the rows of `D` are deviations, `D.T @ D` is the sum of their products. The identity is `np.eye(d)`.",
    ],
    reasoning=r"""
        Centre each class on its own mean, add up the products of the deviations, and divide by $N$. A large class thus
        counts for more than a small one. The regularization `ridge` goes on the diagonal only.
    """,
    mistakes={
        "You measured from the overall mean, which counts the gap *between* the classes as spread.": (
            lambda X, y, ridge: _scatter(X) / len(X) + ridge * np.eye(X.shape[1])
        ),
        "You gave each class the same weight. Each *record* should have the same weight.": lambda X, y, ridge: (
            np.mean([_scatter(X[y == i]) / np.sum(y == i) for i in np.unique(y)], axis=0) + ridge * np.eye(X.shape[1])
        ),
        "You added `ridge` to every entry. It belongs on the diagonal only.": (
            lambda X, y, ridge: _pooled(X, y) + ridge
        ),
        "You left out the regularization, `ridge`.": lambda X, y, ridge: _pooled(X, y),
        "`np.cov` divides by one less than the number of records, unless you pass `bias=True`.": lambda X, y, ridge: (
            sum(np.cov(X[y == i].T) * np.mean(y == i) for i in np.unique(y)) + ridge * np.eye(X.shape[1])
        ),
    },
)
def shared_covariance(X: np.ndarray, y: np.ndarray, ridge: float) -> np.ndarray:
    deviations = np.vstack([X[y == i] - X[y == i].mean(axis=0) for i in np.unique(y)])
    return deviations.T @ deviations / len(X) + ridge * np.eye(X.shape[1])


def _qda(X: np.ndarray, y: np.ndarray, Q: np.ndarray, prior1: float) -> np.ndarray:
    return qda_posterior(X, y, Q, prior1)


def _lda_posterior(X: np.ndarray, y: np.ndarray, Q: np.ndarray, prior1: float) -> np.ndarray:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    return LinearDiscriminantAnalysis(priors=[1 - prior1, prior1]).fit(X, y).predict_proba(Q)[:, 1]


def _records_and_queries(rng: np.random.Generator) -> tuple:
    """Each class has the corners of a triangle among its points, so that its covariance is not singular."""
    y = np.append([0, 0, 0, 1, 1, 1], rng.integers(2, size=_inputs.size(rng, 0, 4)))
    corners = np.vstack([[[0, 0], [_inputs.size(rng, 2, 5), 1], [1, _inputs.size(rng, 2, 5)]] for _ in range(2)])
    X = np.vstack([corners, rng.integers(6, size=(len(y) - 6, 2))]) + y[:, None] / 2
    return X, y, rng.integers(8, size=(_inputs.size(rng, 1, 3), 2)) / 2, _inputs.prior(rng)


_SEVEN = [[0.0, 0.0], [2.0, 1.0], [1.0, 3.0], [1.0, 1.0], [6.0, 2.0], [2.0, 5.0], [4.0, 4.0]], [0, 0, 0, 1, 1, 1, 1]


@function_exercise(
    "QDA with other priors",
    number="7.7",
    cases=[(*_SEVEN, [[1.0, 2.0], [2.0, 2.0]], 0.5), (*_SEVEN, [[1.0, 2.0], [2.0, 2.0], [4.0, 3.0]], 0.1)],
    generate=_records_and_queries,
    without=("patrec_helpers",),
    hints=[
        "`priors` is a list with one entry for each class, class 0 first. Then call `.fit(X, y)`.",
        "`.predict_proba(Q)` has a column for each class. `[:, 1]` takes that of class 1.",
    ],
    reasoning="""
        `fit` estimates each class's mean and covariance from `X` and `y`. The priors that we give replace the classes'
        shares of the training records, so they move the threshold and leave $h$ as it is.
    """,
    mistakes={
        "You left out `priors`, so the model uses the classes' shares of the training records.": (
            lambda X, y, Q, prior1: _qda(X, y, Q, y.mean())
        ),
        "The priors are in the wrong order. Class 0 comes first.": (lambda X, y, Q, prior1: _qda(X, y, Q, 1 - prior1)),
        "That is the posterior of class 0. Take column 1.": lambda X, y, Q, prior1: 1 - _qda(X, y, Q, prior1),
        "Those are decisions. `predict_proba` gives the posteriors.": (
            lambda X, y, Q, prior1: _qda(X, y, Q, prior1) > 0.5
        ),
        "That is LDA. Use `QuadraticDiscriminantAnalysis`.": _lda_posterior,
    },
)
def qda_posterior(X: np.ndarray, y: np.ndarray, Q: np.ndarray, prior1: float) -> np.ndarray:
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    qda = QuadraticDiscriminantAnalysis(priors=[1 - prior1, prior1]).fit(X, y)
    return qda.predict_proba(Q)[:, 1]


def _flat(mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float) -> float:
    return flat_error(mu0, mu1, Sigma, prior1)


def _threshold_turned_over(mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float) -> float:
    delta = np.sqrt(squared_distances(mu1[None], mu0, Sigma)[0])
    if delta == 0:
        return min(prior1, 1 - prior1)
    shift = np.log(prior1 / (1 - prior1)) / delta
    return float(ndtr([-delta / 2 - shift, -delta / 2 + shift]) @ [1 - prior1, prior1])


def _gaussians_alike(rng: np.random.Generator) -> tuple:
    d, (origin, scale) = _inputs.size(rng, 1, 4), _inputs.unit(rng)
    mu0, Sigma = _gaussian(rng, d, origin, scale)
    return mu0, mu0 + scale * rng.integers(-2, 3, size=d) / 2, Sigma, _inputs.prior(rng)


@function_exercise(
    "The Bayes error of a linear boundary",
    number="7.8",
    cases=[
        ([0.0, 0.0], [2.0, 0.0], _I, 0.5),
        ([0.0, 0.0], [2.0, 0.0], _I, 0.2),
        ([1.0, -1.0], [2.0, 1.0], _TILTED, 0.7),
        ([1.0, 1.0], [1.0, 1.0], _TILTED, 0.3),
        ([1.0, 1.0], [1.0, 1.0], _I, 0.5),
        ([0.0, 1.0, 0.0], [1.0, 0.0, 2.0], _SOLID, 0.4),
    ],
    generate=_gaussians_alike,
    edges={
        "the two means coincide. Then Δ is 0, and the decision is always the more common class": (
            lambda mu0, mu1, Sigma, prior1: (mu0 == mu1).all()
        ),
        "the priors are unequal. They move the threshold, and they weight the two tails": lambda *case: case[-1] != 0.5,
        "the number of features is not two": lambda mu0, *case: len(mu0) != 2,
    },
    without=("bayes_error",),
    hints=[
        r"$h = B^\top x + C$ is Gaussian in each class, with mean $B^\top\mu_i + C$ and variance $B^\top\Sigma B$.",
        r"The means are $\mp\Delta^2 / 2$ and the variance is $\Delta^2$. Now the problem has one dimension.",
        r"Class 0 is misclassified where $h > \ln(\pi_0 / \pi_1)$, and class 1 elsewhere. Treat $\Delta = 0$ first.",
    ],
    reasoning=r"""
        With $B = \Sigma^{-1}(\mu_1 - \mu_0)$, the variance of $h$ is $B^\top\Sigma B = \Delta^2$, and its means are
        $\mp\Delta^2 / 2$. Writing $\tau = \ln(\pi_0 / \pi_1)$, the two tails give
        $R = \pi_0\,\Phi(-\Delta/2 - \tau/\Delta) + \pi_1\,\Phi(-\Delta/2 + \tau/\Delta)$.
        If the means coincide, the decision is always the more common class.
    """,
    mistakes={
        r"$\Phi(-\Delta / 2)$ holds for equal priors only. Other priors move the threshold.": (
            lambda mu0, mu1, Sigma, prior1: _flat(mu0, mu1, Sigma, 0.5)
        ),
        r"You used the Euclidean distance between the means. $\Delta$ is the Mahalanobis distance.": (
            lambda mu0, mu1, Sigma, prior1: _flat(mu0, mu1, np.eye(len(mu0)), prior1)
        ),
        r"Your threshold is upside down: it is $\ln(\pi_0 / \pi_1)$.": _threshold_turned_over,
        "Those are the wrong tails: you have the share of decisions that are right.": (
            lambda mu0, mu1, Sigma, prior1: 1 - _flat(mu0, mu1, Sigma, prior1)
        ),
    },
)
def flat_error(mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float) -> float:
    delta = np.sqrt((mu1 - mu0) @ np.linalg.inv(Sigma) @ (mu1 - mu0))
    if delta == 0:
        return min(prior1, 1 - prior1)
    shift = np.log((1 - prior1) / prior1) / delta
    return (1 - prior1) * ndtr(-delta / 2 - shift) + prior1 * ndtr(-delta / 2 + shift)
