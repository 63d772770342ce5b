"""Turn what a caller passes into NumPy arrays, or say what is wrong with it."""

import math
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Sized
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import floats, tables

LABELS_LISTED = 8
LARGEST_FLOAT: Any = float(np.finfo(float).max)
MOST_BINS = 10_000
LARGEST_FEATURE = 1e150  # the square of anything much larger overflows


def array(values: ArrayLike, name: str) -> np.ndarray:
    """A non-empty array, in which numbers mixed with text are still numbers, and float32 is read as it prints."""
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Drop those records or fill them in.")
    try:
        result = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if result.size == 0:
        raise ValueError(f"{name} is empty.")
    if result.dtype.kind == "U" and not isinstance(values, np.ndarray):
        result = np.asarray(values, dtype=object)  # NumPy would turn ["yes", nan] into ["yes", "nan"]
    return floats.widen(result, values)


def _refuse(bad: np.ndarray, values: np.ndarray, name: str, rule: str) -> None:
    """Raise an error that points at the first of the bad values, if there is one."""
    if bad.any():
        first = tuple(np.argwhere(bad)[0])
        place = f"{name}[{', '.join(map(str, first))}]" if first else "it"
        others = f" (one of {bad.sum():,} such values)" if bad.sum() > 1 else ""
        raise ValueError(f"{name} {rule}, but {place} is {values[first]}{others}.")


def _missing(value: Any) -> bool:
    """None, or a value that does not equal itself: NaN, NaT and pandas' NA."""
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def complete(values: np.ndarray, name: str) -> None:
    """Insist that no value is missing."""
    missing = np.vectorize(_missing, otypes=[bool])(values) if values.dtype == object else values != values
    _refuse(missing, values, name, "must have no missing values (drop those records or fill them in)")


def numbers(values: ArrayLike, name: str) -> np.ndarray:
    """Floats of any shape. They may be infinite, but not NaN."""
    given = array(values, name)
    if given.dtype.kind in "cmM":
        raise ValueError(f"{name} must hold real numbers, not {given.dtype}.")
    try:
        result = given.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        complete(given, name)
        raise ValueError(f"{name} must hold numbers only: {error}.") from None
    _refuse(np.isnan(result), result, name, "must have no NaN or missing values (drop those records or fill them in)")
    return result


def finite(values: ArrayLike, name: str) -> np.ndarray:
    """Finite floats of any shape."""
    result = numbers(values, name)
    _refuse(np.isinf(result), result, name, "must be finite")
    return result


def probabilities(values: ArrayLike, name: str) -> np.ndarray:
    """Floats from 0 to 1, of any shape."""
    return _from_0_to_1(numbers(values, name), name)


def _from_0_to_1(values: np.ndarray, name: str) -> np.ndarray:
    _refuse((values < 0) | (values > 1), values, name, "must hold probabilities, between 0 and 1")
    return values


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False) -> float:
    """One finite float from low to high; with `strict`, the two ends are excluded."""
    value = floats.widen_one(value)
    if not isinstance(value, Real) or not -LARGEST_FLOAT <= value <= LARGEST_FLOAT:
        raise ValueError(f"{name} must be one finite number, not {reprlib.repr(value)}.")
    result = float(value)
    if not (low < result < high if strict else low <= result <= high):
        lower, upper = ("greater than", "less than") if strict else ("at least", "at most")
        limits = f"{lower} {low:g}" + (f" and {upper} {high:g}" if high < math.inf else "")
        raise ValueError(f"{name} must be {limits}, not {value}.")
    return result


def count(value: Any, name: str, most: float = math.inf) -> int:
    """A whole number, 1 or more."""
    result = number(value, name, 1, most)
    if not result.is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}.")
    return int(result)


def bins(value: Any) -> int:
    """A number of bins."""
    return count(value, "bins", MOST_BINS)


def ks(given: Iterable[int]) -> np.ndarray:
    """Several numbers of neighbours."""
    values = [count(k, "k") for k in given] if np.iterable(given) else []
    if not values:
        raise ValueError("ks must list at least one value of k, as in [1, 3, 5].")
    return np.array(values)


def cost_matrix(costs: ArrayLike) -> np.ndarray:
    """A private copy of costs[true][decided]."""
    result = finite(costs, "costs")
    if result.shape != (2, 2):
        raise ValueError(f"costs must be a 2 × 2 table, costs[true][decided], but its shape is {result.shape}.")
    return result.copy()


def column(values: np.ndarray, name: str) -> np.ndarray:
    """The values, provided that there is one per record."""
    if values.ndim != 1:
        raise ValueError(f"{name} must be a 1-D sequence with one value per record, but its shape is {values.shape}.")
    return values


def one_class(values: np.ndarray, name: str) -> np.ndarray:
    """Values of any shape, provided that they are not what `predict_proba` gives: rows that sum to 1."""
    is_table = values.ndim > 1 and values.shape[-1] > 1 and values.min() >= 0
    if is_table and np.allclose(values.sum(axis=-1), 1, atol=0.01):
        raise ValueError(
            f"{name} must have one value per record, but it has a column for each class (its shape is {values.shape}). "
            "Take the positive class's column: [:, 1] for class 1."
        )
    return values


def same_length(**sequences: Sized) -> None:
    """Insist that the named sequences describe the same number of records."""
    if len({len(sequence) for sequence in sequences.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(sequence):,}" for name, sequence in sequences.items())
        raise ValueError(f"{' and '.join(sequences)} must have the same length, but {lengths} records.")


def table(values: np.ndarray, name: str, width: int | None = None) -> np.ndarray:
    """One row per record. A 1-D input is one feature, unless the model's `width` says that it is one point."""
    if values.ndim > 2:
        raise ValueError(f"{name} must have one row per record, but its shape is {values.shape}. Flatten each record.")
    if values.ndim < 2:
        values = values.reshape(-1, 1) if width in (None, 1) else values.reshape(1, -1)
    if width not in (None, values.shape[1]):
        raise ValueError(f"The model has {width} feature(s), but {name} has {values.shape[1]}.")
    return values


def points(values: ArrayLike, name: str, width: int | None = None) -> np.ndarray:
    """A table of floats between which distances can be computed."""
    result = numbers(values, name)
    if max(result.max(), -result.min()) > LARGEST_FEATURE:
        _refuse(abs(result) > LARGEST_FEATURE, result, name, f"must be finite (within ±{LARGEST_FEATURE:g})")
    return table(result, name, width)


def listing(found: Sequence[Any]) -> str:
    """Labels for an error message, quoted so that stray spaces show."""
    plain = (label.item() if isinstance(label, np.generic) else label for label in found[:LABELS_LISTED])
    more = f" and {len(found) - LABELS_LISTED:,} more" if len(found) > LABELS_LISTED else ""
    return ", ".join(map(reprlib.repr, plain)) + more


def labels(y: ArrayLike, name: str = "y") -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each record's position among them."""
    given = column(array(y, name), name)
    if given.dtype != object:
        complete(given, name)
        classes = np.unique(given)
        return classes, classes.searchsorted(given)
    items = given.tolist()  # hashing Python objects is far quicker than sorting them
    try:
        found = set(items)
    except TypeError:
        raise ValueError(f"Each label in {name} must be a single number or string.") from None
    if any(map(_missing, found)):
        complete(given, name)
    try:
        position = {label: i for i, label in enumerate(sorted(found))}
    except TypeError:
        mixed = sorted(found, key=repr)
        kinds = " and ".join(sorted({type(label).__name__ for label in mixed}))
        raise ValueError(f"{name} mixes labels of type {kinds}: {listing(mixed)}. Use one type for all.") from None
    return np.array(list(position)), np.fromiter(map(position.__getitem__, items), np.intp, len(items))


def spelling(label: Any) -> str:
    """What is left of a label or a name without its type, capitals, spacing, and the way its letters are stored."""
    return " ".join(unicodedata.normalize("NFKC", str(label)).replace("\u200b", "").casefold().split())


def training(X: ArrayLike, table: Sized, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The `labels` of y, provided that a model can learn them from X, which has been read as `table`."""
    classes, codes = labels(y)
    same_length(X=table, y=codes)
    tables.same_order(X=X, y=y)
    tables.without_labels(X, y)
    if classes.dtype.kind == "f" and len(classes) > LABELS_LISTED and (classes != np.rint(classes)).any():
        raise ValueError(f"y must hold classes, but it looks like measurements: {listing(classes.tolist())}.")
    if classes.dtype.kind == "U" and len(set(np.strings.strip(classes))) < len(classes):
        raise ValueError(f"Some labels in y differ only in spaces: {listing(classes.tolist())}. Remove the spaces.")
    return classes, codes


def held_out(X: Sized, folds: ArrayLike) -> Iterator[np.ndarray]:
    """For each fold, which records of X are in it."""
    names, codes = labels(folds, "folds")
    same_length(X=X, folds=codes)
    if len(names) < 2:
        raise ValueError("folds must name at least two folds, or no records are left to train on.")
    return (codes == code for code in range(len(names)))


def positives(y: ArrayLike, positive: Any) -> np.ndarray:
    """True for each record of the positive class."""
    given = column(array(y, "y"), "y")
    if np.ndim(positive):
        raise ValueError(f"positive must be one label, not {reprlib.repr(positive)}.")
    if given.dtype.kind in "biufU":  # two comparisons settle the usual cases, with no list of classes
        chosen = given == (1 if positive is None else positive)
        other = 0 if positive is None else given[chosen.argmin()]
        if chosen.any() and (chosen | (given == other)).all():
            return chosen
    classes, codes = labels(given)
    found = classes.tolist()
    if len(found) > 2:
        raise ValueError(f"y must have at most two labels, but it has {len(found):,}: {listing(found)}.")
    if positive is None:
        if not (set(found) <= {0, 1} or set(found) <= {-1, 1}):
            raise ValueError(f"The labels in y are {listing(found)}. Say which is the positive one with positive=...")
        positive = 1
    if positive in found:
        return codes == found.index(positive)
    # A sample may hold negatives only, but not under a label that is `positive` spelt differently.
    other_type = isinstance(found[0], str) != isinstance(positive, str)
    if len(found) == 2 or other_type or spelling(found[0]) == spelling(positive):
        raise ValueError(f"positive={listing([positive])} is not among the labels in y: {listing(found)}.")
    return np.zeros(len(codes), dtype=bool)


def scored(y: ArrayLike, score: ArrayLike, positive: Any, name: str = "score") -> tuple[np.ndarray, np.ndarray]:
    """Which records are positive, and their scores."""
    is_positive, values = positives(y, positive), column(one_class(numbers(score, name), name), name)
    same_length(y=is_positive, **{name: values})
    tables.same_order(y=y, **{name: score})
    return is_positive, values


def forecasts(y: ArrayLike, p: ArrayLike, positive: Any) -> tuple[np.ndarray, np.ndarray]:
    """Which records are positive, and the probabilities that were forecast for that."""
    is_positive, p = scored(y, p, positive, "p")
    return is_positive, _from_0_to_1(p, "p")


def fitted(model: object) -> None:
    """Insist that the model has seen its training data."""
    if not hasattr(model, "classes_"):
        raise ValueError(f"This {type(model).__name__} has no training data yet. Call .fit(X, y) first.")
