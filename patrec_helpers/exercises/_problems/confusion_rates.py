"""Recall, FPR, precision and F1 from a confusion matrix, and the precision at another prevalence."""

import numpy as np

from .problem import Part, Problem, paragraphs, table


def confusion_rates(tn: int, fp: int, fn: int, tp: int, prevalence: float) -> tuple[float, ...]:
    recall, fpr, precision = tp / (tp + fn), fp / (tn + fp), tp / (tp + fp)
    f1 = 2 * precision * recall / (precision + recall)
    return recall, fpr, precision, f1, prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)


def propose(rng: np.random.Generator) -> Problem:
    tn, fp, fn, tp = rng.integers([100, 8, 5, 40], [400, 70, 50, 150]).tolist()
    prevalence = int(rng.integers(1, 9)) / 100
    recall, fpr, precision, _, _ = confusion_rates(tn, fp, fn, tp, prevalence)
    return Problem(
        title="One confusion matrix",
        solve=confusion_rates,
        givens={"tn": tn, "fp": fp, "fn": fn, "tp": tp, "prevalence": prevalence},
        setting=paragraphs(
            "A classifier gives these counts at one threshold. Class 1 is positive.",
            table({"records": ["called 0", "called 1"], "true class 0": [tn, fp], "true class 1": [fn, tp]}),
        ),
        questions=[
            Part(
                "recall",
                "Recall",
                1,
                "Find the recall, which is the true positive rate.",
                f"TP/(TP + FN) = {tp}/{tp + fn}.",
                {"That is the precision. Recall divides by the truly positive records.": precision},
            ),
            Part(
                "FPR",
                "False positive rate",
                1,
                "Find the FPR.",
                f"FP/(TN + FP) = {fp}/{tn + fp}.",
                {"You divided by the records called positive. FPR divides by the true class 0.": 1 - precision},
            ),
            Part(
                "precision",
                "Precision",
                1,
                "Find the precision.",
                f"TP/(TP + FP) = {tp}/{tp + fp}.",
                {"That is the accuracy. Precision ignores the records called 0.": (tp + tn) / (tn + fp + fn + tp)},
            ),
            Part(
                "F1",
                "F1 score",
                1,
                "Find F1.",
                f"2 × precision × recall/(precision + recall) = 2 TP/(2 TP + FP + FN) = {2 * tp}/{2 * tp + fp + fn}.",
                {"The factor 2 is missing from F1.": tp / (2 * tp + fp + fn)},
            ),
            Part(
                "new_precision",
                "Precision at a new prevalence",
                2,
                f"What is the precision if the prevalence falls to {prevalence}, and TPR and FPR stay the same?",
                f"""
                Of all records, {prevalence} × {recall} are true positives and {1 - prevalence} × {fpr} are false
                positives. Divide the first product by the sum of the two.
                """,
                {
                    "TPR and FPR do not depend on the prevalence, but the precision does.": precision,
                    "Weight TPR by the prevalence, and FPR by 1 − prevalence.": recall / (recall + fpr),
                },
            ),
        ],
        hints=[
            "Recall and FPR divide by a row of the table. Precision divides by a column.",
            "F1 is 2 × precision × recall/(precision + recall).",
            "Take 10,000 records at the new prevalence. How many are true positives, and how many false positives?",
        ],
    )
