"""The ROC curve and the AUC of nine or ten records, two of which are tied."""

from collections.abc import Sequence

import numpy as np

from patrec_helpers import auc, roc_curve

from .problem import Part, Problem, listed, paragraphs, table


def roc_table(y: Sequence[int], score: Sequence[float]) -> tuple[np.ndarray, np.ndarray, float]:
    curve = roc_curve(y, score)
    return curve.fpr[1:], curve.tpr[1:], auc(y, score)


def propose(rng: np.random.Generator) -> Problem | None:
    n = int(rng.integers(9, 11))
    positives = int(rng.integers(3, n - 2))
    negatives, pairs = n - positives, positives * (n - positives)
    y = rng.permutation([1] * positives + [0] * negatives)
    score = rng.choice(np.arange(1, 20), n, replace=False) / 20
    tie = score[np.argmax(y == 0)] = score[np.argmax(y == 1)]
    wins = [np.sum(score[y == 0] < s) + np.sum(score[y == 0] == s) / 2 for s in np.sort(score[y == 1])[::-1]]
    if not 0.55 <= sum(wins) / pairs <= 0.95:
        return None

    fpr, tpr, area = roc_table(y.tolist(), score.tolist())
    cuts, fp, tp = np.unique(score)[::-1], fpr * negatives, tpr * positives
    return Problem(
        title="An ROC table",
        solve=roc_table,
        givens={"y": y.tolist(), "score": score.tolist()},
        setting=paragraphs(
            f"Here are {n} records. Class 1 is positive, and a record is called positive when its score ≥ t.",
            table({"record": range(1, n + 1), "score": [f"{s:.2f}" for s in score], "class": y}),
        ),
        reasoning=paragraphs(
            "Lower t through the distinct scores, and count the negatives (FP) and positives (TP) with score ≥ t.",
            table({"t": [f"{t:.2f}" for t in cuts], "FP": fp, "TP": tp}),
        ),
        questions=[
            Part(
                "FPR",
                "False positive rates",
                2,
                "List the FPR with t at each distinct score in turn, from the highest down.",
                f"Divide FP by the {negatives} negatives.",
                {f"You divided FP by all {n} records. FPR divides by the negatives alone.": fp / n},
                any_order=True,
            ),
            Part(
                "TPR",
                "True positive rates",
                2,
                "List the TPR at the same thresholds.",
                f"Divide TP by the {positives} positives.",
                {f"You divided TP by all {n} records. TPR divides by the positives alone.": tp / n},
                any_order=True,
            ),
            Part(
                "AUC",
                "AUC",
                2,
                "Sketch the ROC curve, and find the area under it.",
                f"""
                The curve joins (0, 0) to these points, with a diagonal step for the tie at {tie:.2f}. For the area,
                count the negatives that score below each positive, a tie as ½:
                ({listed(wins, " + ")})/({positives} × {negatives}).
                """,
                {
                    "You gave the tied pair nothing. It counts ½: its step is diagonal.": area - 0.5 / pairs,
                    "You counted the tied pair as in the right order. It counts only ½.": area + 0.5 / pairs,
                    "That is the area *above* the curve. Count the pairs whose positive scores higher.": 1 - area,
                },
            ),
        ],
        mistakes={
            "FPR and TPR have changed places. FPR counts the negatives that are called positive.": {
                "FPR": tpr,
                "TPR": fpr,
            },
            "You used score > t. A record whose score equals t is called positive too, so the curve reaches (1, 1).": {
                "FPR": [0.0, *fpr[:-1]],
                "TPR": [0.0, *tpr[:-1]],
            },
        },
        hints=[
            "Sort by score. At each distinct score, count the records of each class that score at least that.",
            f"FPR divides by the {negatives} negatives, TPR by the {positives} positives. Tied records move together.",
            f"The AUC is the share of the {pairs} positive–negative pairs in the right order. A tie counts ½.",
        ],
    )
