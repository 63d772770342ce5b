"""Which part of the i.i.d. assumption fails, if any?"""

import numpy as np

from .matching import Choice, match
from .problem import Problem

POOL = {
    "Covariate shift": Choice(
        "In covariate shift, p(x) changes and P(y|x) stays the same.",
        {
            "A model predicts illness from age. The patients are now older, but the risk at each age is the same.": (
                "p(x) changes, and P(y|x) does not."
            ),
            "More people now ask for large loans. For any given application, the chance of repayment is as before.": (
                "The features have a new distribution, but each x means what it did."
            ),
        },
    ),
    "Prior shift": Choice(
        "In prior shift, the priors change and p(x|y) stays the same.",
        {
            "In winter, flu is five times as common. Ill people and healthy people each look as they did before.": (
                "The priors change, and p(x|y) does not."
            ),
            "The training set was sampled to be half fraud. In use, 1% is fraud. Each class was sampled at random.": (
                "Only the shares of the classes differ."
            ),
        },
    ),
    "Concept drift": Choice(
        "In concept drift, P(y|x) changes over time, and not only because the priors do.",
        {
            "A website changes its rules. The same kinds of post arrive, but some that were allowed are now banned.": (
                "The same x now has another class."
            ),
            "A word that used to mark sports news is now mostly used in political news.": (
                "The meaning of a feature changes, so P(y|x) changes."
            ),
        },
    ),
    "Groups of related records": Choice(
        "Records of one group, such as one person, are alike, and shuffling puts them on both sides.",
        {
            "Each of 15 speakers gave 60 recordings. Shuffled folds give 2% error, but new speakers give 40%.": (
                "Each speaker must be kept in one fold."
            ),
            "Each patient has five similar X-ray images. The images are split at random into training and test.": (
                "A test image nearly always has a close relative in the training set."
            ),
        },
    ),
    "Dependence between neighbours in time": Choice(
        "This means that each record is much like the one just before it, in one long series.",
        {
            "A stable machine's temperature is read every second. Each reading is close to the one before.": (
                "The distribution stays the same, but the readings are not independent."
            ),
            "The frames of one long video are shuffled. Each test frame is nearly equal to the frame just before it.": (
                "Shuffling hides the order, but does not make the frames independent."
            ),
        },
    ),
    "Nothing: the i.i.d. assumption holds": Choice(
        "That needs independent records, all from one distribution, in training and in use.",
        {
            "Two sets of 100 people, drawn at random from one large population, give test errors of 11% and 14%.": (
                "A difference of this size is ordinary sampling variability."
            ),
            "A program draws each class from a fixed prior, then x from that class. It once gives five 1s in a row.": (
                "Independent draws produce such runs by chance."
            ),
        },
    ),
}


def propose(rng: np.random.Generator) -> Problem:
    hints = [
        "First ask whether the data distribution changes, or whether records depend on each other.",
        "If it changes, ask what stays the same: P(y|x), or p(x|y), or neither.",
    ]
    return match(rng, "Is it i.i.d.?", "What goes wrong in each case? Choose the most specific answer.", POOL, hints)
