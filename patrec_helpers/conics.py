"""The curve on which two Gaussian classes in the plane tie: its name, its outline, and how much of it a window shows.

Rounding would turn every parabola into an ellipse or a hyperbola, so the name is found in exact fractions, with each
number taken as the decimal that it prints as: 0.1 is one tenth.
"""

import math
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ._maths import checks
from ._maths.gaussian_bayes import GaussianBayes

Shape = tuple[float, float, float]  # the standard deviations of x₁ and of x₂, and their correlation
Window = tuple[tuple[float, float], tuple[float, float]]  # the limits of x₁ and of x₂

UNDIVIDED = ("none", "point", "double line", "whole plane")  # the kinds across which the decision never changes


@dataclass(frozen=True, eq=False)
class Conic:
    """The points where g(x) = xᵀMx + Bᵀx + C is 0. The classifier `model` decides class 1 where g is positive.

    `kind` is "line", "circle", "ellipse", "parabola", "hyperbola", "crossing lines", "parallel lines", or one of
    `UNDIVIDED`. `winner` is the class on the inside of a circle or an ellipse, the class between two branches or
    parallel lines, or the class that has an undivided plane. Other kinds have no winner.
    """

    kind: str
    winner: int | None
    model: GaussianBayes
    M: np.ndarray
    B: np.ndarray
    C: float

    def outline(self, reach: float) -> tuple[int, list[np.ndarray]]:
        """A class, and polygons that enclose its region. They are right within `reach` of the origin.

        Joined in order, the corners trace the curve. A point or a double line gives a polygon without area.
        """
        scales, axes = np.linalg.eigh(self.M)
        order = np.argsort(-abs(scales))
        (a, a_v), axes = scales[order], axes[:, order]
        if self.kind == "line":
            normal = self.B / np.linalg.norm(self.B)
            edge = min(-self.C / float(np.linalg.norm(self.B)), reach)
            corners = np.array([(reach, -reach), (edge, -reach), (edge, reach), (reach, reach)])
            return 1, [corners @ np.array([normal, (-normal[1], normal[0])])]
        if self.kind in UNDIVIDED:  # a point or a double line needs equal means, so it passes through the origin
            ties = {"point": [np.zeros((2, 2))], "double line": [np.outer([-reach, reach], axes[:, 1])]}
            return int(not self.winner), ties.get(self.kind, [])
        # Along M's axes, g = a u² + b u + (a_v v² + b_v v + C). For each v, keep the u between its two roots.
        b, b_v = self.B @ axes
        discriminant = -4 * a * a_v, -4 * a * b_v, b**2 - 4 * a * self.C
        turns = [*_roots(*discriminant), *_roots(0, 2 * discriminant[0], discriminant[1])]
        polygons: list[list[np.ndarray]] = []
        for low, high in pairwise(sorted({-reach, reach, *(v for v in turns if abs(v) < reach)})):
            if np.polyval(discriminant, (low + high) / 2) > 0:
                v = low + (high - low) * np.sin(np.linspace(0, np.pi / 2, 80)) ** 2  # dense where the curve turns
                root = np.sqrt(np.polyval(discriminant, v).clip(0))
                sides = np.column_stack([(-b - root) / (2 * a), v]), np.column_stack([(root - b) / (2 * a), v])
                if polygons and polygons[-1][0][-1, 1] >= low - 1e-12 * reach:
                    polygons[-1] = [np.vstack(pair) for pair in zip(polygons[-1], sides, strict=True)]
                else:
                    polygons.append(list(sides))
        return int(a < 0), [np.vstack([one, other[::-1]]) @ axes.T for one, other in polygons]

    def view(self, window: Window) -> str:
        """What a window shows of a curve that divides the plane.

        "nothing"; "part" of a circle or an ellipse; "one" of two branches or parallel lines; crossing lines with
        "no crossing"; or else "all" that there is to see.
        """
        exits = self._exits(window)
        if self.kind in ("circle", "ellipse"):
            if len(exits):
                return "part"
            corner = np.array(window)[:, 0]
            surrounded = (corner @ self.M @ corner + self.B @ corner + self.C > 0) != self.winner
            return "all" if surrounded and self._centre_in(window) else "nothing"
        if not len(exits):
            return "nothing"
        if self.kind == "crossing lines" and not self._centre_in(window):
            return "no crossing"
        if self.kind in ("hyperbola", "parallel lines"):
            # Along the axis that joins the branches, g rises through one of them and falls through the other.
            across = np.linalg.eigh(self.M)[1][:, 0 if self.winner else 1]
            if len(set((2 * exits @ self.M + self.B) @ across > 0)) == 1:
                return "one"
        return "all"

    def _centre_in(self, window: Window) -> bool:
        centre = np.linalg.solve(2 * self.M, -self.B)
        return all(low < x < high for x, (low, high) in zip(centre, window, strict=True))

    def _exits(self, window: Window) -> np.ndarray:
        """The points at which the curve crosses the window's frame."""
        M, B, found = self.M, self.B, []
        for fixed, free in (0, 1), (1, 0):
            for edge in window[fixed]:
                constant = (M[fixed, fixed] * edge + B[fixed]) * edge + self.C
                for x in _roots(M[free, free], 2 * M[0, 1] * edge + B[free], constant):
                    if window[free][0] - 1e-9 <= x <= window[free][1] + 1e-9:  # rounding must not lose a corner
                        found.append((x, edge) if fixed else (edge, x))
        return np.array(found)


def covariance(across: float, up: float, rho: float) -> np.ndarray:
    """The covariance matrix of two features with these standard deviations and this correlation."""
    return np.array([[across**2, rho * across * up], [rho * across * up, up**2]])


def stretch(z: ArrayLike, Sigma: ArrayLike) -> np.ndarray:
    """Stretch and tilt the rows of z, so that a standard Gaussian cloud gets the covariance Sigma."""
    return np.asarray(z) @ np.linalg.cholesky(np.asarray(Sigma)).T


def whiten(x: ArrayLike, Sigma: ArrayLike) -> np.ndarray:
    """Undo `stretch`. The length of each row is then its Mahalanobis distance from the origin."""
    return np.linalg.solve(np.linalg.cholesky(np.asarray(Sigma)), np.transpose(x)).T


def decision_curve(mean1: tuple[float, float], shape0: Shape, shape1: Shape, prior1: float = 0.5) -> Conic:
    """The Bayes boundary between class 0, centred on the origin, and class 1, centred on `mean1`."""
    if (len(mean1), len(shape0), len(shape1)) != (2, 3, 3):
        raise ValueError("mean1 must be two numbers, and each shape three: two standard deviations and a correlation.")
    prior1 = checks.number(prior1, "prior1", 0, 1, strict=True)
    mean1 = checks.number(mean1[0], "mean1[0]"), checks.number(mean1[1], "mean1[1]")
    shape0, shape1 = _shape(shape0), _shape(shape1)
    model = GaussianBayes([(0, 0), mean1], [covariance(*shape0), covariance(*shape1)], [1 - prior1, prior1])
    M, B, C = model.quadratic_form()
    exact = ([Fraction(str(x)) for x in numbers] for numbers in (mean1, shape0, shape1, [prior1]))
    return Conic(*_name(*exact), model, M, B, C - math.log((1 - prior1) / prior1))


def _shape(shape: Shape) -> Shape:
    across, up = (checks.number(spread, "A standard deviation", 0, strict=True) for spread in shape[:2])
    return across, up, checks.number(shape[2], "A correlation", -1, 1, strict=True)


def _name(
    mean: list[Fraction], shape0: list[Fraction], shape1: list[Fraction], prior: list[Fraction]
) -> tuple[str, int | None]:
    """The kind and the winner, from D = Σ₁ − Σ₀, whose eigenvalues have the same signs as M's.

    Where g has a stationary point, its value there is ½ (ln K − µᵀD⁻¹µ), with K = π₁²|Σ₀| / (π₀²|Σ₁|).
    """
    (x, y), (prior1,) = mean, prior
    (a0, b0, c0), (a1, b1, c1) = ((s * s, rho * s * t, t * t) for s, t, rho in (shape0, shape1))
    det0, det1 = a0 * c0 - b0 * b0, a1 * c1 - b1 * b1
    a, b, c = a1 - a0, b1 - b0, c1 - c0
    det, K = a * c - b * b, (prior1 / (1 - prior1)) ** 2 * det0 / det1
    if a == b == c == 0:
        return ("line", None) if x or y else ("whole plane" if K == 1 else "none", int(K > 1))
    twist = c * x * x - 2 * b * x * y + a * y * y
    if det == 0 and twist != 0:  # the means differ along the direction in which g does not bend
        return "parabola", None
    middle = _log_minus(K, twist / det if det else (x * x + y * y) / (a + c))
    if det < 0:
        return ("hyperbola", int(middle > 0)) if middle else ("crossing lines", None)
    wider = int(a + c > 0)  # the class that wins far away
    if middle == 0:
        return "point" if det else "double line", wider
    if (middle > 0) == wider:
        return "none", wider
    is_round = b0 / det0 == b1 / det1 and (a0 - c0) / det0 == (a1 - c1) / det1
    return "parallel lines" if det == 0 else "circle" if is_round else "ellipse", 1 - wider


def _log_minus(K: Fraction, r: Fraction) -> Fraction:
    """ln K − r, to 60 digits. It can be 0 only if K = 1, since every other fraction has an irrational logarithm."""
    digits = Context(prec=60)
    return Fraction(digits.ln(digits.divide(K.numerator, K.denominator))) - r


def _roots(a: float, b: float, c: float) -> list[float]:
    """Where a x² + b x + c changes sign, without loss of digits when a is small."""
    if b * b <= 4 * a * c:
        return []
    q = -(b + math.copysign(math.sqrt(b * b - 4 * a * c), b)) / 2
    return [c / q, q / a] if a else [c / q]
