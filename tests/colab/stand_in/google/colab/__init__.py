"""A stand-in for Colab's own package, which its kernel has always imported."""

import chardet  # noqa: F401  Anything that imports `requests` there loads the old chardet before our set-up runs.

from . import output  # noqa: F401
