"""Lesson 07: decision surfaces."""

from .curves import gallery, surfaces, your_discriminant
from .estimated import learning, penguin_species
from .known import h_histogram, one_gaussian, shared_covariance, straight_cut
from .stills import (
    correlations,
    covariance_models,
    h_contours,
    logistic_curve,
    principal_axes,
    two_gaussians,
    two_regions,
)

__all__ = [
    "correlations",
    "covariance_models",
    "gallery",
    "h_contours",
    "h_histogram",
    "learning",
    "logistic_curve",
    "one_gaussian",
    "penguin_species",
    "principal_axes",
    "shared_covariance",
    "straight_cut",
    "surfaces",
    "two_gaussians",
    "two_regions",
    "your_discriminant",
]
