"""The evidence, a posterior, the Bayes classifier and the Bayes error, for a feature with four values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .discrete import VALUES, distribution, joint_working
from .problem import Part, Problem, listed


def bayes_theorem(prior1: float, likelihood: Sequence[Sequence[float]], x: int) -> tuple[Any, ...]:
    joint = np.multiply(likelihood, [[1 - prior1], [prior1]])
    evidence = joint[:, x - 1].sum()
    return evidence, joint[1, x - 1] / evidence, joint.argmax(axis=0), joint.min(axis=0).sum()


def propose(rng: np.random.Generator) -> Problem | None:
    prior1, likelihood, joint, setting = distribution(rng)
    x = int(rng.choice(VALUES))
    if abs(joint[0] - joint[1]).min() < 0.001:
        return None

    here, within = joint[:, x - 1], likelihood[:, x - 1]
    return Problem(
        title="Bayes' theorem and the Bayes classifier",
        solve=bayes_theorem,
        givens={"prior1": prior1, "likelihood": likelihood.tolist(), "x": x},
        setting=setting,
        reasoning=joint_working(joint),
        questions=[
            Part(
                "evidence",
                "Evidence",
                1,
                f"What is the probability that a record has x = {x}?",
                f"Add the two joint probabilities: {listed(here, ' + ')}.",
                {"Weight each likelihood by its prior before you add them.": within.sum()},
            ),
            Part(
                "posterior",
                "Posterior",
                2,
                f"What is the probability of class 1, given x = {x}?",
                f"Divide the joint probability by the evidence: {here[1]}/{here.sum()}.",
                {
                    "That is the likelihood, the probability of x given class 1.": within[1],
                    "That is the joint probability. Divide it by the evidence.": here[1],
                    "You left the priors out of the posterior.": within[1] / within.sum(),
                },
            ),
            Part(
                "decisions",
                "Bayes classifier",
                1,
                f"List the class that the Bayes classifier chooses at x = {listed(VALUES)}.",
                "At each x, take the class with the larger joint probability.",
                {"You compared the likelihoods. Weight them by the priors first.": likelihood.argmax(axis=0)},
            ),
            Part(
                "error",
                "Bayes error",
                2,
                "Find the Bayes error.",
                f"At each x the smaller joint probability is an error: {listed(joint.min(axis=0), ' + ')}.",
                {"That is the probability of being *right*. Add the smaller values.": joint.max(axis=0).sum()},
            ),
        ],
        hints=[
            "Make the table of joint probabilities first: multiply each row by its prior.",
            "The evidence is the sum of a column. The Bayes classifier takes the larger entry in each column.",
        ],
    )
