"""What do two rows of a reliability table say about a forecaster?"""

import numpy as np

from .matching import Choice, match
from .problem import Problem


def _rows(reason: str, *rows: tuple[int, int, int, int]) -> dict[str, str]:
    case = "The forecasts are {}% and {}%. It rains on {}% and {}% of those days, in that order."
    return {case.format(*row): reason for row in rows}


POOL = {
    "Overconfident": Choice(
        "An overconfident forecaster's low forecasts are too low, and the high ones too high.",
        _rows("Both forecasts are too far from 50%.", (10, 90, 30, 70), (5, 80, 20, 65), (20, 95, 35, 80)),
    ),
    "Underconfident": Choice(
        "An underconfident forecaster's low forecasts are too high, and the high ones too low.",
        _rows("Both forecasts are too near to 50%.", (40, 60, 15, 85), (30, 65, 10, 80), (35, 75, 20, 95)),
    ),
    "Biased towards rain": Choice(
        "With a bias towards rain, the low and the high forecasts are both too high.",
        _rows("It rains less often than either forecast says.", (30, 80, 15, 60), (40, 90, 20, 75), (25, 75, 10, 55)),
    ),
    "Biased towards dry weather": Choice(
        "With a bias towards dry weather, the low and the high forecasts are both too low.",
        _rows("It rains more often than either forecast says.", (10, 60, 25, 80), (20, 70, 40, 85), (15, 55, 30, 75)),
    ),
    "Calibrated, with some discrimination": Choice(
        "That needs forecasts that differ from day to day, each equal to its frequency of rain.",
        _rows("The forecasts differ, and each equals its frequency.", (10, 70, 10, 70), (30, 85, 30, 85)),
    ),
    "Calibrated, with no discrimination": Choice(
        "That forecaster always gives the base rate, and so does not tell rainy days from dry ones.",
        {
            f"The forecast is always {rate}%. It rains on {rate}% of all days.": "It is always the base rate."
            for rate in (20, 45)
        },
    ),
}


def propose(rng: np.random.Generator) -> Problem:
    hints = [
        "Compare each forecast with the frequency of rain after it. Is the forecast too high, or too low?",
        "A bias moves both forecasts the same way. Wrong confidence moves them in opposite ways.",
    ]
    task = "Each case counts thousands of days of one forecaster. Which description fits it best?"
    return match(rng, "What kind of forecaster?", task, POOL, hints)
