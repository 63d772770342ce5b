"""Exercises that say why an answer is wrong.

Each lesson has a module here, such as `start`; `practice` draws paper problems with fresh numbers.
"""

from ._checker.cells import guard_exercise_cells
from ._checker.exercise import Exercise
from ._checker.function import Attempt, FunctionExercise, function_exercise
from ._checker.paper import PaperExercise, paper_exercise
from ._checker.progress import progress
from ._checker.verdict import Verdict

__all__ = [
    "Attempt",
    "Exercise",
    "FunctionExercise",
    "PaperExercise",
    "Verdict",
    "function_exercise",
    "paper_exercise",
    "progress",
]

guard_exercise_cells()
