"""The small changes that undo students' usual slips.

Each rule is (what was written, what may have been meant). A capital letter stands for any expression, N for a name.
"""


def _both_ways(*pairs: tuple[str, str]) -> list[tuple[str, str]]:
    return [*pairs, *((meant, written) for written, meant in pairs)]


def _calls(*pairs: tuple[str, str]) -> list[tuple[str, str]]:
    """For functions that may be built in, NumPy's, or methods."""
    return _both_ways(*((prefix + one, prefix + other) for one, other in pairs for prefix in ("", "A.")))


# Rules that apply in few places, and so seldom make a function right by chance.
SHARP = {
    "The duplicates must be removed here first.": [("sorted(N)", "np.unique(N)"), ("A.sort(N)", "np.unique(N)")],
    "Look at the case where the two sides of this comparison are equal. It gives the wrong result.": _both_ways(
        ("A < B", "A <= B"), ("A > B", "A >= B")
    ),
    "This comparison points the wrong way.": _both_ways(
        ("A < B", "A > B"), ("A <= B", "A >= B"), ("A < B", "A >= B"), ("A <= B", "A > B"), ("A == B", "A != B")
    ),
    "`is` asks whether two things are the same object. Compare values with `==` or `!=`.": [
        ("A is B", "A == B"),
        ("A is not B", "A != B"),
    ],
    "This is off by one.": [("A + 1", "A"), ("A - 1", "A")],
    "Brackets are missing or misplaced here. Python does `*` and `/` first, from left to right.": [
        *_both_ways(("A / B * C", "A / (B * C)"), ("A - B + C", "A - (B + C)"), ("A * B - C", "A * (B - C)")),
        *_both_ways(("A + B / C", "(A + B) / C"), ("A - B / C", "(A - B) / C"), ("A / B + C", "A / (B + C)")),
        *_both_ways(("A + B * C", "(A + B) * C"), ("A - B * C", "(A - B) * C"), ("A / B - C", "A / (B - C)")),
        ("A / B * C * D", "A / (B * C * D)"),
        ("A + B - C * D", "A + (B - C) * D"),
        ("A - B * C / D", "(A - B) * C / D"),
        ("A * B / C - D", "A * B / (C - D)"),
    ],
    "A power or a root applies to the wrong part here.": [
        *_both_ways(("A * B ** C", "(A * B) ** C"), ("A - B ** C", "(A - B) ** C"), ("A / B ** C", "(A / B) ** C")),
        *_both_ways(("F(A) ** B", "F(A ** B)"), ("(A ** B).sum()", "A.sum() ** B")),
        ("A ** B / C", "A ** (B / C)"),
    ],
    "`&` is evaluated before a comparison. Each comparison needs its brackets.": [
        ("A == B & C", "(A == B) & C"),
        ("A & B == C", "A & (B == C)"),
    ],
    "An array of 0s and 1s is taken as positions, not as a mask. Make a mask with `y == 1` or `y == 0`.": [
        ("A[B]", "A[B == 1]"),
        ("A[~B]", "A[B == 0]"),
    ],
    "On integers, `~` gives −1 and −2. For the opposite of 0s and 1s, write `y == 0`.": [("~A", "A == 0")],
    "`[[]] * n` is one list, n times over. Write `[[] for _ in range(n)]`.": [("[[]] * A", "[[] for _ in range(A)]")],
    "`zip` pairs the first with the first, and so on. All the pairs need two nested loops.": [
        ("zip(A, B)", "[(a_, b_) for a_ in A for b_ in B]")
    ],
    "This loop leaves out the earlier positions.": [("range(A, B)", "range(B)")],
    "`return_index` gives a position for each different value. `return_inverse` gives one for each record.": [
        ("F(A, return_index=True)", "F(A, return_inverse=True)")
    ],
    "The absolute value removes a sign that matters here.": [("abs(A)", "A"), ("A.abs(B)", "B")],
    "This product pairs every row with every other. Only its diagonal is wanted.": [("A @ B.T", "np.diag(A @ B.T)")],
    "Without an axis, `norm` gives one number for the whole array.": [("A.norm(B)", "abs(B)")],
    "`//` gives the quotient. The remainder is `%`.": [("A // B", "A % B")],
    "`//` drops the fraction. Divide with `/`.": [("A // B", "A / B")],
    "`*` multiplies item by item, and `@` is the matrix product. The other one is needed here.": (
        _both_ways(("A * B", "A @ B"))
    ),
    "`* 2` doubles, and `** 2` squares. The other one is needed here.": _both_ways(("A * 2", "A ** 2")),
    "“And” and “or” are mixed up here. Must both conditions hold, or only one of them?": (
        _both_ways(("A and B", "A or B"), ("A & B", "A | B"))
    ),
    "`any` asks whether at least one is true, and `all` whether every one is. The other is needed here.": (
        _calls(("any", "all"))
    ),
    "The smallest and the largest are mixed up here.": (
        _calls(("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"))
    ),
    "A value and its position are mixed up here: `argsort`, `argmin` and `argmax` give positions.": (
        _calls(("sort", "argsort"), ("min", "argmin"), ("max", "argmax"))
    ),
    "A sum and a mean are mixed up here.": [*_calls(("sum", "mean")), ("sum", "np.mean")],
    "The variance and the standard deviation are mixed up here.": _calls(("var", "std")),
    "The natural logarithm, `np.log`, is needed here.": [("A.log10", "A.log"), ("A.log2", "A.log")],
    "`np.log1p(x)` is ln(1 + x). It is mixed up with `np.log` here.": _calls(("log", "log1p")),
    "This rounds in the wrong direction. `int` and `np.floor` round down.": [
        ("round", "int"),
        ("A.round", "A.floor"),
        ("A.ceil", "A.floor"),
    ],
    "The length counts the `False` items too. To count the `True` ones, take the sum.": [("len", "np.sum")],
    "Row and column have changed places in this index.": [("A[B][C]", "A[C][B]"), ("A[B, C]", "A[C, B]")],
    "The table is transposed here: rows and columns have changed places.": [
        ("A.T", "A"),
        ("A @ B.T", "A.T @ B"),
    ],
    "This replaces the total in every round (iteration) of the loop. Add to it with `+=`.": [("N = A", "N += A")],
    "This array takes the type of the one that it copies. Integers and text cannot hold every number.": [
        ("A.zeros_like(B)", "A.zeros_like(B, dtype=float)"),
        ("A.empty_like(B)", "A.empty_like(B, dtype=float)"),
        ("A.copy()", "A.astype(float)"),
    ],
    "A set has no order. Sort it.": [("set(A)", "sorted(set(A))")],
    "A sign is wrong here.": [*_both_ways(("A + B", "A - B")), ("-A", "A"), ("A - B", "B - A")],
    "The numerator and the denominator have changed places here.": [("A / B", "B / A")],
    "Multiplying and dividing are mixed up here.": _both_ways(("A * B", "A / B")),
    "Adding and multiplying are mixed up here.": _both_ways(("A + B", "A * B")),
    "These values are in the wrong order.": [("(A, B)", "(B, A)"), ("(A, B, C)", "(A, C, B)"), ("F(A, B)", "F(B, A)")],
    "The two cases have changed places here.": [
        ("A if B else C", "C if B else A"),
        ("A.where(B, C, D)", "A.where(B, D, C)"),
    ],
}

# Rules for what a loop goes through.
IN_LOOPS = {
    "This loop visits each value as often as it occurs. Loop over `np.unique` of them.": [("N", "np.unique(N)")],
    "This loop goes through the values, where it needs their positions.": [("N", "range(len(N))")],
}

# Rules that apply nearly everywhere. They are tried last.
BROAD = {
    # These two come first, since a square or a root changes the type as well.
    "`True` and `False` do not act as 1 and 0 here. Turn them into integers first.": [("A", "A * 1")],
    "This holds integers, and an array of integers drops every fraction that is stored in it.": [("A", "A * 1.0")],
    "This compares item by item. To pair each with each, add an axis: `a[:, None]`.": [("N", "N[:, None]")],
    "An absolute value is missing here, so negative differences count wrongly.": [("A", "abs(A)")],
    "A square root is missing here.": [("A", "A ** 0.5")],
    "A square is missing here.": [("A", "A ** 2")],
    "There is an extra square or square root here.": [("A ** B", "A"), ("A.sqrt(B)", "B")],
    "A factor of 2 or ½ is missing here.": [("A", "A / 2"), ("A", "2 * A")],
    "This needs the complement: a probability and 1 minus it are mixed up.": [("1 - A", "A"), ("A", "1 - A")],
    "This is off by one.": [("A", "A + 1"), ("A", "A - 1")],
    "The sign is wrong here.": [("A", "-A")],
    "There is an extra factor or divisor here.": [("A * B", "A"), ("A * B", "B"), ("A / B", "A")],
    "There is an extra term here.": [("A + B", "A"), ("A + B", "B"), ("A - B", "A")],
    "The order is reversed here. Sorting puts the smallest first.": [("A[::-1]", "A"), ("F(A)", "F(A)[::-1]")],
    "A logarithm is missing here.": [("A / B", "np.log(A / B)"), ("N", "np.log1p(N)")],
    "The inverse of the matrix is needed here.": [("N", "np.linalg.inv(N)")],
    "The result is right without this step.": [("F(A)", "A"), ("F(A, B)", "A")],
}

# Steps that may be missing from a result. {0} is each of the function's arguments in turn.
WITH_AN_ARGUMENT = [
    ("This is a total. It still has to be divided by the number of records.", "/ len({0})"),
    ("This is a mean, where a total is needed.", "* len({0})"),
    ("A factor is missing here. It depends on `{0}`.", "* {0}"),
    ("A factor is missing here. It depends on `{0}`.", "* (1 - {0})"),
    ("A divisor is missing here. It depends on `{0}`.", "/ {0}"),
    ("`{0}` is sorted, but this is not put in the same order.", "[np.argsort({0})]"),
]

ALONG_AN_AXIS = {"sum", "cumsum", "mean", "std", "var", "any", "all", "norm", "unique"}
ALONG_AN_AXIS |= {"min", "argmin", "max", "argmax", "sort", "argsort"}

# Keyword arguments: the mistake, the functions that take the argument, and the values to try. None leaves it out.
KEYWORDS: dict[str, tuple[str, set[str], list[object]]] = {
    "axis": ("This needs another `axis`: 0 works down each column, and 1 along each row.", ALONG_AN_AXIS, [0, 1, None]),
    "ddof": ("Check the divisor here: NumPy divides by N, or with `ddof=1` by N − 1.", {"std", "var"}, [1, None]),
    "bias": ("`np.cov` divides by N − 1, unless you pass `bias=True`.", {"cov"}, [True]),
    "rowvar": ("`np.cov` takes each *row* for a feature, unless you pass `rowvar=False`.", {"cov"}, [False]),
}
