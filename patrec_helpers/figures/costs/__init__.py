"""Lesson 08: decisions with a price."""

from .operating_points import equal_cost_lines, neyman_pearson, roc_slope
from .records import bills, hull_bins, repairs, ten_records
from .risks import minimax, new_prior, reject_band, risk_lines, your_rule
from .views import four_views

__all__ = [
    "bills",
    "equal_cost_lines",
    "four_views",
    "hull_bins",
    "minimax",
    "new_prior",
    "neyman_pearson",
    "reject_band",
    "repairs",
    "risk_lines",
    "roc_slope",
    "ten_records",
    "your_rule",
]
