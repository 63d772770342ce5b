"""What Python's and NumPy's usual errors and warnings mean, in a student's terms."""

import re
import traceback

from .running import Run
from .values import shorten

AMBIGUOUS = "truth value of an? (empty )?(array|Series)"
XOR = r"bitwise_xor|for \^:"
ROWS = "To ask whether two whole rows are equal, write `(a == b).all()`."
NOT_A_POWER = "In Python `^` is not a power. Write `x ** 2`."
OWN_BRACKETS = "To compare the results of comparisons, put each in its own brackets: `(a > 0.5) != (b > 0.5)`."

ORDER, COMPARISON = "[<>]=?", "([<>]=?|[=!]=)"
# What stands between two comparisons of one chain. Any brackets in it are closed again.
OPERAND = r"((?!\b(and|or|if|else|for)\b)[^][()<>=!&|,:]|\(([^()]|\([^()]*\))*\)|\[[^][]*\])+"

# A pattern for the error, a pattern for the student's line, and the cause. The first that fits is shown.
CAUSES = [
    (
        f"{AMBIGUOUS}|bitwise_(and|or)|for [&|]:",
        r"[<>=!]=[^()<>=,]*[&|]|[<>][^()<>=,]*[&|]|[&|][^()<>=,]*[<>=!]",
        "`&` and `|` are evaluated before a comparison. Each comparison needs its brackets: `(a > 0) & (b > 0)`.",
    ),
    (
        AMBIGUOUS,
        f"{COMPARISON}{OPERAND}!=|!={OPERAND}{COMPARISON}|{ORDER}{OPERAND}==|=={OPERAND}({ORDER}|=={OPERAND}==)",
        f"Python reads comparisons in a row as one chain, like `0 < x < 5`. {OWN_BRACKETS}",
    ),
    (
        AMBIGUOUS,
        r"(?<![.\w])(max|min)\([^()]*(\(.*\))?[^()]*,",
        "Python's `max` and `min` compare single numbers. To compare arrays item by item, use `np.maximum` or "
        "`np.minimum`.",
    ),
    (
        AMBIGUOUS,
        r"(?<![.\w])(max|min|sorted)\(",
        "Python's `max`, `min` and `sorted` cannot compare whole rows. Use `np.max`, `np.min` or `np.sort`.",
    ),
    (
        AMBIGUOUS,
        r"\b(if|elif|while)\b(?!.* in )",
        "A condition must be one `True` or `False`, but comparing an array gives one for each item. To decide item by "
        f"item, use a loop or `np.where(condition, a, b)`. {ROWS}",
    ),
    (
        AMBIGUOUS,
        r"\b(and|or|not)\b(?! in )",
        "`and`, `or` and `not` work on single values. On arrays use `&`, `|` and `~`, with brackets: "
        "`(a > 0) & (b > 0)`.",
    ),
    (
        AMBIGUOUS,
        f"{COMPARISON}{OPERAND}{COMPARISON}",
        "A double comparison such as `a <= x < b` does not work on arrays. Write `(a <= x) & (x < b)`.",
    ),
    (AMBIGUOUS, "", f"An array is used where Python needs one `True` or `False`. {ROWS}"),
    (
        XOR,
        rf"{COMPARISON}{OPERAND}\^(?! *\d){OPERAND}{COMPARISON}",
        f"`^` is evaluated before a comparison. {OWN_BRACKETS}",
    ),
    (XOR, "", NOT_A_POWER),
    ("ufunc 'invert'|unary ~", "", "`~` swaps `True` and `False`. Use it on a comparison, such as `~(y == 1)`."),
    (
        "only (0-dimensional|length-1|size-1) arrays",
        "",
        "`int`, `float` and the functions of `math` take one number, but here one of them gets an array. Use "
        "`a.astype(int)` or NumPy's function, such as `np.exp`.",
    ),
    (
        "could not be broadcast|could not broadcast",
        "",
        "Two arrays there have shapes that do not fit together. The error gives both shapes. Which one did you not "
        "expect?",
    ),
    ("matmul: |not aligned", "", "In a matrix product, the left side needs as many columns as the right has rows."),
    ("boolean index did not match", "", "A mask needs one `True` or `False` for each item that it chooses from."),
    ("^AxisError|exceptions.AxisError", "", "That array has no such axis. A 1-D array has only `axis=0`."),
    ("too many indices|invalid index to scalar", "", "That value has fewer dimensions than you give it indices."),
    (
        "only integers, slices|must be of integer|indices must be integers.*float|interpreted as an integer",
        "",
        "A position or a size must be a whole number of type `int`. `/` and `np.floor` give floats: use `int(x)` or "
        "`a.astype(int)`.",
    ),
    (
        "list indices must be|only integer scalar arrays|operand type.*'list'|multiply sequence|concatenate list|"
        "supported between.*'list'|'list' object has no attribute",
        "",
        "A list is used there as if it were an array. Turn it into one with `np.array(...)`.",
    ),
    (
        "'numpy.ndarray' object has no attribute '(append|count|index|pop|remove|extend)'",
        "",
        "That method belongs to lists, and this is an array. `list(a)` makes a list from it.",
    ),
    ("unhashable type", "", "A row cannot be a key or go into a set as it is. Use `tuple(row)`."),
    (
        "Cannot cast ufunc",
        "",
        "`+=`, `-=` and `/=` write into the array, and an array of integers cannot hold fractions. Write `a = a / b`.",
    ),
    ("numpy boolean subtract", "", "`True` and `False` cannot be subtracted. Use `!=`, or `a.astype(int)` first."),
    (
        r"\b(sum|min|max|any|all)\(\).*keyword argument|'axis' is an invalid keyword",
        "",
        "Python's own `sum`, `min`, `max`, `any` and `all` have no `axis`. Use NumPy's, such as `np.sum`.",
    ),
    (
        "zero-size array|empty sequence|argument is empty|axis 0 with size 0",
        "",
        "On this input there is nothing to choose from: the sequence is empty. Handle that case first.",
    ),
    (
        "'NoneType'",
        "",
        "A value there is `None`. Methods such as `.sort()` and `.append()` return `None`, and so does a function "
        "without `return`.",
    ),
    ("'builtin_function_or_method'|'method'", "", "A function is named there but not called. Add its brackets: `()`."),
    (
        "object is not callable",
        "",
        "Round brackets call a function, but this is not one. Use `[ ]` to index and `*` to multiply, and do not give "
        "a variable the name of a function, such as `sum`.",
    ),
    ("has no len|is not iterable|is not subscriptable", "", "A single number is used there as if it were a sequence."),
    ("values to unpack", "", "The number of names on the left is not the number of values that they get."),
    (
        "^UnboundLocalError",
        "",
        "That variable has no value yet on this input. Give it one before the `if` or the loop.",
    ),
    ("^NameError", "", "A name is not defined there. Check its spelling, and that the cell which defines it has run."),
    ("^KeyError", "", "That key is not in the dictionary on this input. `d.get(key, default)` handles that case."),
    ("^ZeroDivisionError", "", "Your function divides by zero on this input. Handle that case separately."),
    ("math domain error|expected a (positive|nonnegative)", "", "That is the root or logarithm of a number below 0."),
    (
        "out of (bounds|range)",
        "",
        "A position there is past the end. Positions run from 0 to one less than the length.",
    ),
    ("^RecursionError", "", "The function calls itself and never stops."),
    ("^(TimeLimitError|KeyboardInterrupt)", "", "Your function did not finish. Is there a loop that never ends?"),
]

# Where a result that is NaN or infinite came from.
WARNINGS = [
    ("Mean of empty slice", "Your function takes the mean of no values on this input, which gives NaN."),
    ("in sqrt", "Your function takes the square root of a negative number on this input, which gives NaN."),
    ("in log", "Your function takes the logarithm of 0 or of a negative number on this input."),
    ("in (scalar )?divide", "Your function divides by zero on this input. NumPy gives NaN or infinity for that."),
    ("overflow", "A number in your function grows too large for a float on this input."),
]


def error_text(error: BaseException) -> str:
    """The error as Python names it, without NumPy's advice to use a.any(), which is seldom what is needed."""
    text = traceback.format_exception_only(error)[-1].strip().removeprefix(f"{type(error).__module__}.")
    return shorten(text.removesuffix(" Use a.any() or a.all()"))


def cause_of_error(record: Run) -> str | None:
    if record.error is None:
        return None
    text, line = error_text(record.error), record.line.text.partition("#")[0] if record.line else ""
    return next((cause for error, code, cause in CAUSES if re.search(error, text) and re.search(code, line)), None)


def cause_of_nan(record: Run) -> str | None:
    return next((cause for warning, cause in WARNINGS if re.search(warning, record.warnings)), None)
