"""Leave-one-out cross-validation of 1-NN and 3-NN, with one feature."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .problem import Part, Problem, paragraphs, table


def leave_one_out(x: Sequence[int], y: Sequence[int]) -> tuple[Any, ...]:
    others = np.argsort(np.abs(np.subtract.outer(x, x)), axis=1)[:, 1:]  # Column 0 is the record itself.
    one, three = (np.array(y)[others[:, :k]].sum(axis=1) * 2 // (k + 1) for k in (1, 3))
    return one, np.mean(one != y), three, np.mean(three != y)


def propose(rng: np.random.Generator) -> Problem | None:
    n = int(rng.integers(7, 11))
    x = np.cumsum(rng.integers(1, 10, n))
    y = rng.binomial(1, np.linspace(0.15, 0.85, n), n) ^ rng.integers(2)  # Either class may lie on the left.
    gaps = np.abs(x[:, None] - x)
    order, ranked = np.argsort(gaps, axis=1, kind="stable"), np.sort(gaps, axis=1)
    if (ranked[:, [1, 3]] == ranked[:, [2, 4]]).any() or not 3 <= y.sum() <= n - 3:
        return None

    questions = []
    for k in 1, 3:
        predicted, with_itself = (y[order[:, first : first + k]].sum(axis=1) * 2 // (k + 1) for first in (1, 0))
        wrong = np.sum(predicted != y)
        questions += [
            Part(
                f"classes{k}",
                f"Predictions of {k}-NN",
                3,
                f"List the class that {k}-NN gives to each record when that record is left out.",
                "Take the class of the nearest other record." if k == 1 else "Take the majority of the nearest three.",
                {f"In your {k}-NN each record votes for itself. Leave it out of its own training set.": with_itself},
            ),
            Part(
                f"error{k}",
                f"Error of {k}-NN",
                1,
                f"What is the cross-validated error rate of {k}-NN?",
                f"It is wrong on {wrong} of the {n} records.",
                {f"That is the *number* of errors of {k}-NN. Divide by the number of records.": wrong},
            ),
        ]
    records = {"record": range(1, n + 1)}
    three = [", ".join(map(str, np.sort(row))) for row in order[:, 1:4] + 1]
    return Problem(
        title="Leave-one-out cross-validation",
        solve=leave_one_out,
        givens={"x": x.tolist(), "y": y.tolist()},
        setting=paragraphs(
            f"These {n} records have one feature, x. Each in turn is left out, and classified from the others.",
            table({**records, "x": x, "class": y}),
        ),
        reasoning=table({**records, "nearest other": order[:, 1] + 1, "nearest three": three}),
        questions=questions,
        hints=[
            "Mark the records on a line. Cover one of them, and find its nearest neighbours among the others.",
            "The three nearest may all lie on one side. The error rate is the share of predictions that are wrong.",
        ],
    )
