"""What explains an observation about kNN or a straight line?"""

import numpy as np

from .matching import Choice, match
from .problem import Problem

POOL = {
    "High variance: the rule is too flexible": Choice(
        "A rule with high variance follows the noise, so it changes much with the training set.",
        {
            "Two training sets from the same distribution give very different 1-NN boundaries.": (
                "The rule depends on the sample."
            ),
            "1-NN makes no training errors, but its test error is far above that of 15-NN.": (
                "This is overfitting: 1-NN fits the noise in the labels."
            ),
            "One wrongly labelled record makes a small region of its own around it.": (
                "A single record decides the prediction there."
            ),
        },
    ),
    "High bias: the rule is too inflexible": Choice(
        "A rule with high bias is wrong in the same way for nearly every training set.",
        {
            "A straight line misses a curved boundary in the same way, however many records it is given.": (
                "No line can follow the curve."
            ),
            "With k close to N, kNN gives the same class everywhere, although the classes hardly overlap.": (
                "The vote averages over nearly all the records."
            ),
            "A small cluster of class 1 is found with k = 5, but in no training set with k = 75.": (
                "The large neighbourhood smooths away real structure."
            ),
        },
    ),
    "The Bayes error: the classes overlap": Choice(
        "The Bayes error is the error that remains for the best possible rule.",
        {
            "Even a rule that knows the true probabilities is wrong on 20% of new records.": (
                "No rule on these features can do better."
            ),
            "Records with exactly the same features often have different classes, so every rule makes errors.": (
                "The features do not determine the class."
            ),
        },
    ),
    "The same records were used to choose and to judge": Choice(
        "Records that helped to choose a rule give too low an estimate of its error.",
        {
            "The best of 200 settings on a small validation set tends to do worse on new records than it did there.": (
                "The winner was partly lucky on those records."
            ),
            "A team picks k by its test error and reports that error. Such reports are too low on average.": (
                "The test set took part in the choice."
            ),
        },
    ),
    "Each query measures the distance to all N records": Choice(
        "Without an index, the time of a query grows in proportion to N × d.",
        {
            "With no index, ten times the training records make each prediction ten times as slow.": (
                "A query takes about N × d steps."
            ),
            "With two features and no index, kNN trains at once, but is too slow for live video.": (
                "Training only stores the records. The work is done at each query."
            ),
        },
    ),
    "An index rules out little when d is large": Choice(
        "With many features, a k-d tree must open nearly all of its cells.",
        {
            "A k-d tree is 100 times as fast as a full search with 2 features, but no faster with 50.": (
                "With many features, few cells are far enough away to be skipped."
            ),
            "With N fixed, a k-d tree visits more and more of the records as independent features are added.": (
                "The distance along one feature says less and less about the whole distance."
            ),
        },
    ),
}


def propose(rng: np.random.Generator) -> Problem:
    hints = [
        "Ask whether the observation is about the error, about an estimate of the error, or about time.",
        "Variance shows when the training set is redrawn. Bias stays, whichever training set is drawn.",
    ]
    return match(rng, "What is the cause?", "What best explains each observation?", POOL, hints)
