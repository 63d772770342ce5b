"""Conceptual problems: cases drawn from a pool, to be matched with a shuffled list of choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from .problem import Part, Problem, paragraphs

CASES = 4


@dataclass(frozen=True)
class Choice:
    """`meaning` is the diagnosis wherever this choice is wrong. `cases` has the reason for each case that it fits."""

    meaning: str
    cases: Mapping[str, str]


def letters(choices: Sequence[str], fitting: Sequence[str]) -> tuple[str, ...]:
    return tuple(ascii_uppercase[choices.index(choice)] for choice in fitting)


class Matching(Problem):
    @property
    def solution_markdown(self) -> str:
        """There is no calculation to show as code."""
        return self.reasoning


def match(rng: np.random.Generator, title: str, task: str, pool: Mapping[str, Choice], hints: Sequence[str]) -> Problem:
    choices = rng.permutation(list(pool)).tolist()
    lettered = dict(zip(ascii_uppercase, choices, strict=False))
    cases = [(name, case, reason) for name, choice in pool.items() for case, reason in choice.cases.items()]
    drawn = [cases[i] for i in rng.choice(len(cases), CASES, replace=False)]
    return Matching(
        title=title,
        solve=letters,
        givens={"choices": choices, "fitting": [name for name, _, _ in drawn]},
        setting=paragraphs(
            f"{task} A letter may be right more than once.",
            "\n".join(f"- **{letter}.** {name}" for letter, name in lettered.items()),
        ),
        questions=[
            Part(
                f"case{i}",
                f"Case {i}",
                1,
                case,
                f"{name}. {reason}",
                {
                    f"Case {i} does not fit {letter}. {pool[other].meaning}": letter
                    for letter, other in lettered.items()
                    if other != name
                },
                choices=tuple(lettered),
            )
            for i, (name, case, reason) in enumerate(drawn, 1)
        ],
        hints=hints,
    )
