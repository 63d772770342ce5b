"""The nearest of ten records, and the three outputs of kNN."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from patrec_helpers import KNN

from .problem import Part, Problem, listed, paragraphs, table

N, MIN_SHARE = 10, 0.65


def knn_by_hand(X: Sequence[Sequence[int]], y: Sequence[int], query: Sequence[int], k: int) -> tuple[Any, ...]:
    # With record numbers for labels, 1-NN names the nearest record.
    nearest = KNN(1).fit(X, range(1, N + 1)).predict([query])[0]
    model = KNN(k).fit(X, y)
    share = model.predict_proba([query])[0, 1]
    return nearest, share, model.predict([query])[0], model.predict([query], min_share=MIN_SHARE)[0]


def propose(rng: np.random.Generator) -> Problem | None:
    X, query = np.column_stack(np.divmod(rng.choice(144, N, replace=False), 12)), rng.integers(4, 8, 2)
    k = int(rng.choice([3, 5, 7]))
    steps = X - query
    squared, manhattan = (steps**2).sum(axis=1), np.abs(steps).sum(axis=1)
    order = np.argsort(squared, kind="stable")
    ranked = squared[order]
    untied = 0 < ranked[0] < ranked[1] and ranked[k - 1] < ranked[k]
    if not (untied and np.sum(manhattan < manhattan[order[0]]) == 1):
        return None

    y, votes = rng.integers(2, size=N), int(rng.integers(1, k))
    y[order[:k]] = rng.permutation(k) < votes  # Independent classes would nearly always give a close vote.
    if not 3 <= y.sum() <= N - 3:
        return None

    forced, winning = int(2 * votes > k), max(votes, k - votes) / k
    misjudged = (
        {f"Compare the winner's share with {MIN_SHARE}: a majority is not enough.": forced}
        if winning < MIN_SHARE
        else {f"It is the *winner's* share that must reach {MIN_SHARE}, whichever class wins.": None}
    )
    records = {"record": range(1, N + 1)}
    return Problem(
        title="Nearest neighbours by hand",
        solve=knn_by_hand,
        givens={"X": X.tolist(), "y": y.tolist(), "query": query.tolist(), "k": k},
        setting=paragraphs(
            f"Classify the point ({listed(query)}) from these training records, by Euclidean distance.",
            table({**records, "x₁": X[:, 0], "x₂": X[:, 1], "class": y}),
        ),
        reasoning=table({**records, "Δx₁": steps[:, 0], "Δx₂": steps[:, 1], "Δx₁² + Δx₂²": squared}),
        questions=[
            Part(
                "nearest",
                "Nearest record",
                3,
                "Give the number of the nearest record.",
                "Subtract the point from each record. Squared distances rank the records just as distances do.",
                {
                    "That record is the nearest by *Manhattan* distance. Square the differences before you add them.": (
                        np.argmin(manhattan) + 1
                    ),
                    "That record is the *farthest*. The nearest has the smallest distance.": order[-1] + 1,
                },
            ),
            Part(
                "share",
                "Share of class 1",
                3,
                f"What probability does {k}-NN give to class 1?",
                f"The {k} nearest are records {listed(order[:k] + 1)}, and class 1 has {votes} of their votes.",
                {
                    "That is the share of class 0. Count the neighbours of class 1.": 1 - votes / k,
                    f"You divided by all {N} records. Only the {k} neighbours vote.": votes / N,
                },
            ),
            Part(
                "forced",
                "Forced choice",
                1,
                f"Which class does {k}-NN choose, if it must choose?",
                "This class has the most votes.",
                choices=(0, 1),
            ),
            Part(
                "cautious",
                "With a reject option",
                1,
                f"What does it answer if it says “don't know” whenever the winner's share is below {MIN_SHARE}?",
                f"The winner's share is {winning}.",
                misjudged,
                choices=(0, 1, None),
            ),
        ],
        hints=[
            "Squared distances come in the same order as distances, so you need no square roots.",
            f"Rank the records by squared distance, and count the classes of the first {k}.",
        ],
    )
