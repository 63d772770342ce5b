"""Which classifier, or which remedy, fits a description?"""

import numpy as np

from .matching import Choice, match
from .problem import Problem

POOL = {
    "LDA": Choice(
        "LDA fits a Gaussian to each class, with one covariance matrix for all of them.",
        {
            "It fits a mean for each class, and one full covariance matrix for all classes.": (
                "The covariance is pooled over the classes."
            ),
            "It models correlated features with Gaussians, and its boundary between two classes is always straight.": (
                "With equal covariances, the quadratic terms cancel."
            ),
        },
    ),
    "QDA": Choice(
        "QDA fits a Gaussian to each class, each with its own full covariance matrix.",
        {
            "It fits a mean and a full covariance matrix for each class.": (
                "Its boundary is a quadratic curve or surface."
            ),
            "Its Gaussians can tell apart two classes that differ only in the correlation of their features.": (
                "Only a full covariance matrix for each class can show that difference."
            ),
        },
    ),
    "Gaussian naive Bayes": Choice(
        "Naive Bayes assumes that the features are independent within each class.",
        {
            "It fits a Gaussian to each class, with a diagonal covariance matrix.": (
                "The features are then independent within each class."
            ),
            "Given two nearly equal features, it multiplies their densities and so counts the same evidence twice.": (
                "It ignores the correlation between them."
            ),
        },
    ),
    "Logistic regression": Choice(
        "Logistic regression fits linear log-odds directly, and no densities.",
        {
            "It assumes that the log-odds are linear in x, and says nothing about how x is distributed.": (
                "It fits the posterior directly."
            ),
            "Its posterior has the same form as LDA's, but it estimates no means and no covariances.": (
                "It chooses the coefficients that make the log loss smallest."
            ),
        },
    ),
    "Regularization": Choice(
        "Regularization is no classifier. It steadies an estimate, for example of a covariance matrix.",
        {
            "It adds a small number to the diagonal of a covariance matrix.": (
                "This accepts some bias in return for less variance."
            ),
            "It changes a singular covariance matrix a little, so that it can be inverted.": (
                "This is needed when a class has fewer records than features."
            ),
        },
    ),
    "kNN": Choice(
        "kNN assumes no form for the densities or for the boundary.",
        {
            "With enough records it can follow a boundary of any shape.": (
                "The other classifiers here have linear or quadratic boundaries."
            ),
            "It keeps all the training records, and needs them for each prediction.": (
                "The other classifiers here keep only their fitted parameters."
            ),
        },
    ),
}


def propose(rng: np.random.Generator) -> Problem:
    hints = [
        "Ask whether a density is fitted for each class at all.",
        "If it is, ask what is assumed about the covariance matrices.",
    ]
    return match(rng, "Which method?", "Which method fits each description best?", POOL, hints)
