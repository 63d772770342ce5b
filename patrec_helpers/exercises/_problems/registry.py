"""The kinds of problem that each lesson has, and how a well-posed one is drawn."""

from collections.abc import Iterable
from importlib import import_module
from itertools import permutations
from numbers import Integral
from typing import Any
from zlib import crc32

import numpy as np

from .._checker.rounding import Fit, fit
from .._checker.values import is_sequence, same
from .problem import Problem

BY_LESSON = {
    "01": ("reliability_table", "forecast_scores", "forecast_faults"),
    "02": ("roc_table", "confusion_rates", "which_measure"),
    "03": ("knn_by_hand", "distances"),
    "04": ("leave_one_out", "bias_variance", "query_cost", "which_cause"),
    "05": ("joint_table", "error_interval", "which_shift"),
    "06": ("thresholds", "bayes_theorem", "unequal_spreads"),
    "07": ("qda_by_hand", "lda_boundary", "which_model"),
    "08": ("costs", "operating_point"),
}
KINDS = {kind: import_module(f".{kind}", __package__) for kinds in BY_LESSON.values() for kind in kinds}


def kinds_of(lessons: Iterable[int | str] | int | str) -> list[str]:
    """The kinds of these lessons, in the course's order. A lesson is written 4 or "04"."""
    several = isinstance(lessons, Iterable) and not isinstance(lessons, str)
    wanted = {str(lesson).zfill(2) for lesson in (lessons if several else [lessons])}  # type: ignore[union-attr]
    if not wanted or not wanted <= BY_LESSON.keys():
        unknown = ", ".join(sorted(wanted - BY_LESSON.keys())) or "an empty list of lessons"
        raise ValueError(f"There are problems for lessons {min(BY_LESSON)} to {max(BY_LESSON)}, but not for {unknown}.")
    return [kind for lesson in sorted(wanted) for kind in BY_LESSON[lesson]]


def generator(seed: int | None, purpose: str) -> np.random.Generator:
    """A stream of its own for each purpose, so that the problems on one sheet do not share their shuffles."""
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    return np.random.default_rng(None if seed is None else [crc32(purpose.encode()), seed])


def draw(kind: str, seed: int | None) -> Problem:
    """Propose problems until one is well posed. A proposer returns None for numbers that it cannot use."""
    rng = generator(seed, kind)
    for _ in range(20_000):  # A few hundred are enough, even for the choosiest proposer.
        problem: Problem | None = KINDS[kind].propose(rng)
        if problem and _mistakes_stand_apart(problem) and problem.judge(_rounded(problem.answer)).status == "correct":
            return problem
    raise RuntimeError(f"{kind} proposes no problem whose known mistakes can be told apart.")


def _rounded(value: Any) -> Any:
    """As `PRECISION` asks. This must pass, but Python reads 0.730 as 0.73, which may fit a mistake as well."""
    if is_sequence(value):
        return list(map(_rounded, value))
    return float(f"{value:.3g}") if isinstance(value, float) and not same(value, round(value)) else value


def _mistakes_stand_apart(problem: Problem) -> bool:
    """Whether no known mistake could be taken for the answer or for another mistake."""
    right = dict(zip(problem.parts, problem.answer, strict=True))
    wrongs = problem.wrong_answers
    changes: list[dict[str, Any]] = [{}, *wrongs.values()]
    return all(
        any(fit(a.get(key, right[key]), b.get(key, right[key]), problem.atol) < Fit.NEAR for key in a | b)
        for a, b in permutations(changes, 2)
    ) and all(problem.judge(right | wrong).mistake == text for text, wrong in wrongs.items())
