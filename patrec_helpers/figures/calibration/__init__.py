"""Lesson 01: reliability diagrams, the umbrella, and recalibration."""

from .game import be_the_forecaster
from .judging import counting, forecaster, skill, wobble, your_table
from .measures import binning, distances, losses
from .using import repair, seattle, umbrellas

__all__ = [
    "be_the_forecaster",
    "binning",
    "counting",
    "distances",
    "forecaster",
    "losses",
    "repair",
    "seattle",
    "skill",
    "umbrellas",
    "wobble",
    "your_table",
]
