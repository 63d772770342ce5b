"""Take labels and scores as people keep them, or say what is wrong and how to put it right.

docs/own-data.md is the manual. `read_columns` gives the cells of a file, and `records` gives labels and scores.
"""

from pathlib import Path

from ..datasets import DATA
from ._errors import DataError, briefly
from ._layout import column_names
from ._records import Data, Records, records
from ._table import read_columns

__all__ = ["Data", "DataError", "Records", "briefly", "column_names", "example_csv", "read_columns", "records"]


def example_csv() -> Path:
    """The path of a file with the columns ``email``, ``label`` and ``score``: lesson 09's filter on its test set."""
    return DATA / "spam_scores.csv"
