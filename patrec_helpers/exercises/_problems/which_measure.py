"""Which measure of a classifier answers a question that is put in words?"""

import numpy as np

from .matching import Choice, match
from .problem import Problem

POOL = {
    "Recall (TPR)": Choice(
        "Recall is the share of the truly positive records that are called positive.",
        {
            "Of the patients who are ill, what share does the test find?": "It is TP/(TP + FN).",
            "A part is cracked. How likely is the alarm to ring?": "The true class is given, and it is positive.",
            "What share of all fraudulent payments does the system block?": "It divides by the truly positive records.",
        },
    ),
    "False positive rate": Choice(
        "The FPR is the share of the truly negative records that are called positive.",
        {
            "A person is healthy. How likely is the test to call them ill?": (
                "The true class is given, and it is negative."
            ),
            "What share of the genuine emails does the filter mark as spam?": "It is FP/(TN + FP).",
            "Of the honest payments, what share does the fraud system block?": (
                "It divides by the truly negative records."
            ),
        },
    ),
    "Precision": Choice(
        "Precision is the share of the records called positive that truly are positive.",
        {
            "My test says that I am ill. How likely is it that I really am?": (
                "The decision is given, and it is positive."
            ),
            "What share of the emails marked as spam really are spam?": "It is TP/(TP + FP).",
            "The alarm rings. How likely is the part to be cracked?": (
                "It divides by the records that are called positive."
            ),
        },
    ),
    "F1 score": Choice(
        "F1 is the harmonic mean of precision and recall.",
        {
            "In one number: does the filter catch most of the spam, and is most of what it catches spam?": (
                "F1 is high only if both recall and precision are high."
            ),
            "In one number: does the test find most ill patients, and are most of its alarms true?": (
                "The first is recall and the second is precision. F1 combines them."
            ),
        },
    ),
    "AUC": Choice(
        "The AUC is the share of positive–negative pairs in the right order. It needs no threshold.",
        {
            "How likely is a random ill patient to score higher than a random healthy one, if no scores are tied?": (
                "It compares the two records of a pair."
            ),
            "How well does the score rank spam above genuine email, over all thresholds?": (
                "Only the AUC judges the order of the scores, and not one threshold."
            ),
        },
    ),
    "Prevalence": Choice(
        "The prevalence is the share of all records that are truly positive. No classifier changes it.",
        {
            "Before any test, how likely is a random patient to be ill?": "It is (TP + FN)/N.",
            "What share of all payments are fraudulent?": "It depends on the true classes alone.",
        },
    ),
}


def propose(rng: np.random.Generator) -> Problem:
    hints = [
        "Ask which records the question is about. They are the divisor.",
        "Rates divide by a true class. Precision divides by the records that were called positive.",
    ]
    task = "Which measure answers each question? The positive class is ill, cracked, fraudulent or spam."
    return match(rng, "Which measure?", task, POOL, hints)
