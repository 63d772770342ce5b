import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from figures.driver import drive
from figures.seeing import see
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import binom
from sklearn.metrics import brier_score_loss, log_loss

import patrec_helpers as ph
from patrec_helpers import datasets, style
from patrec_helpers.figures import calibration as figures
from patrec_helpers.figures._parts.diagram import BAND
from patrec_helpers.figures.calibration import _seattle
from patrec_helpers.forecasting import diary, repair_by_counting, simulate_days


def bin_of(p, bins):
    return np.minimum(np.floor(np.asarray(p) * bins + 1e-12), bins - 1)


def table(y, p, bins=10):
    days = pd.DataFrame({"y": np.asarray(y), "p": np.asarray(p)})
    return days.groupby(bin_of(p, bins)).agg(n=("y", "size"), rainy=("y", "sum"), f=("y", "mean"), p=("p", "mean"))


def ece(y, p, bins=10):
    rows = table(y, p, bins)
    return np.average(abs(rows.f - rows.p), weights=rows.n)


def assert_shows(text, digits, *expected):
    """The numbers with this many decimals are the expected ones, in order, whichever way a half was rounded."""
    shown = [float(number) for number in re.findall(rf"\d+\.\d{{{digits}}}\b", text)]
    assert shown == pytest.approx(expected, abs=0.5001 * 10**-digits)


def assert_diagram(view, rows, colour=style.MODEL, **look):
    assert view.points(colour, **look) == approx(rows[["p", "f"]].to_numpy(float))
    assert view.curve(style.GUIDE, dashed=False).at([0.1, 0.9]) == approx([0.1, 0.9])


def strokes(view, colour):
    """(x, from, to) for each vertical stroke."""
    (mark,) = view.marks("line", colour, moving=True)
    return np.array([(x, start, end) for (x, start), (_, end) in mark.pieces])


def assert_gaps(view, rows):
    assert strokes(view, style.ERROR) == approx(rows[["p", "p", "f"]].to_numpy(float))


def assert_bands(view, rows):
    """Return how many points are ringed."""
    low, high = binom.interval(0.9, rows.n, rows.p)
    outside = rows[(rows.rainy < low) | (rows.rainy > high)]
    assert strokes(view, BAND) == approx(np.c_[rows.p, low / rows.n, high / rows.n])
    assert view.points(style.ERROR, hollow=True) == approx(outside[["p", "f"]].to_numpy(float))
    return len(outside)


def assert_bars(view, heights):
    (bars,) = view.marks("area", style.tint(style.MODEL, 0.5))
    edges = np.linspace(0, 1, len(heights) + 1)
    shown = [bars.area(edges[i : i + 2], view.ylim) * len(heights) for i in range(len(heights))]
    assert shown == approx(list(heights), abs=1e-9)


def assert_whole_curve(view, colour, x, y):
    assert view.curve(colour).xy == approx(np.c_[x, y])
    assert view.ylim[0] < min(y) <= max(y) < view.ylim[1]


def assert_handles(figure, key, *expected):
    """Each is (view, x, y)."""
    shown = [(view.ax, *place) for view, *place in see(figure).handle(key)]
    assert shown == [(view.ax, approx(x), approx(y)) for view, x, y in expected]


def test_counting():
    y, p = diary()
    figure = figures.counting()

    def check(text, days):
        for said in (0.2, 0.5, 0.9):
            outcomes = [rain for rain, forecast in zip(y[:days], p[:days], strict=True) if forecast == said]
            assert (f"Said {said:.0%}: rain on {sum(outcomes)} of {len(outcomes)}," in text) == bool(outcomes)
        left, right = see(figure)
        for rain in 0, 1:
            counted = [[day + 1, p[day]] for day in range(days) if y[day] == rain]
            assert left.points(style.CLASS[rain], marker=style.MARKER[rain]).tolist() == counted
        assert left.uprights(style.INK) == [days + 0.5]
        assert_handles(figure, "days", (left, days + 0.5, None))
        assert_diagram(right, rows := table(y[:days], p[:days]))
        assert_gaps(right, rows)

    drive(figure, check, combinations=4)


def right_table(y, p, bins):
    rows = table(y, p, bins).reindex(range(bins))
    return rows.n.fillna(0), rows.p, rows.f


def dry_table(y, p, bins):
    return right_table(1 - y, p, bins)


def percent_table(y, p, bins):
    count, forecast, frequency = right_table(y, p, bins)
    return 10 * count, forecast, 100 * frequency


@pytest.mark.parametrize(
    ("function", "status"),
    [
        (None, "not attempted"),
        (right_table, "agrees"),
        (dry_table, "differs"),
        (percent_table, "outside"),
        (lambda y, p, bins: 1 / 0, "ZeroDivisionError"),
        (lambda y, p, bins: (["a"] * bins,) * 3, "not the form"),
    ],
)
def test_your_table(function, status):
    y, chance = simulate_days(300, seed=1)

    figure = figures.your_table(function)

    def check(text, bins, confidence):
        p = expit(confidence * logit(chance))
        rows = table(y, p, bins)
        assert f"holds {rows.n.max()}." in text
        assert status in text
        left, right = see(figure)
        assert_diagram(left, rows)
        assert_bars(right, rows.n.reindex(range(bins), fill_value=0))
        if function in (right_table, dry_table, percent_table):
            count, forecast, frequency = function(y, p, bins)
            assert left.points(style.YOURS) == approx(np.c_[forecast, frequency][count > 0])
            assert right.points(style.YOURS) == approx(np.c_[(np.arange(bins) + 0.5) / bins, count])
        else:
            assert left.points(style.YOURS).size == right.points(style.YOURS).size == 0

    drive(figure, check, combinations=2, runs_students_code=True)


def test_forecaster():
    y, chance = simulate_days(20_000)

    def check(text, confidence, bias):
        p = expit(confidence * logit(chance) + bias)
        assert_shows(text, 3, ece(y, p), brier_score_loss(y, p))
        assert_shows(text, 2, p.mean(), y.mean())
        said = [word in text for word in ("overconfident", "underconfident", "towards rain", "towards dry")]
        assert said == [confidence > 1, confidence < 1, bias > 0, bias < 0]
        left, right = see(figure)
        assert_diagram(left, rows := table(y, p))
        assert_gaps(left, rows)
        assert_bars(right, rows.n.reindex(range(10), fill_value=0) / len(y))
        held = [(expit(confidence * logit(q) + bias), q) for q in (0.7, 0.5)]
        assert left.points(style.INK, marker="D") == approx(np.array(held))
        assert_handles(figure, "confidence", (left, *held[0]))
        assert_handles(figure, "bias", (left, *held[1]))
        assert right.curve(style.INK).at(np.arange(0.05, 1, 0.1)) == approx(table(y, chance).n.to_numpy() / len(y))

    figure = figures.forecaster()
    drive(figure, check, combinations=7)
    settings = [(confidence, bias) for confidence in (0.9, 1, 1.1) for bias in (-0.1, 0, 0.1)]
    assert round(min(ph.brier(y, ph.distort(chance, *setting)) for setting in settings), 3) == 0.171


def test_wobble():
    figure = figures.wobble()
    sizes = figure.controls["days"].values

    def check(text, days, bins, sample):
        y, chance = simulate_days(sizes[-1], seed=sample)
        rows, eces = table(y[:days], chance[:days], bins), {n: ece(y[:n], chance[:n], bins) for n in sizes}
        assert_shows(text, 3, eces[days])
        left, right = see(figure)
        assert_diagram(left, rows)
        assert f"band: {assert_bands(left, rows)} of {len(rows)}." in text
        assert_whole_curve(right, style.ERROR, sizes, [*eces.values()])
        assert right.points(style.ERROR) == approx(np.array([[days, eces[days]]]))
        assert_handles(figure, "days", (right, days, eces[days]))

    drive(figure, check, combinations=6)


def test_skill():
    figure = figures.skill()

    def check(text, insight, bias):
        share, f = np.array([0.6, 0.4]), np.array([0.4 - 0.4 * insight, 0.4 + 0.6 * insight])
        p = expit(logit(f) + bias)
        score, gain = share @ (f * (1 - p) ** 2 + (1 - f) * p**2), 0.24 * insight**2
        assert_shows(text, 3, 0.24, gain, share @ (p - f) ** 2, score, share @ abs(p - f))
        left, right = see(figure)
        assert_diagram(left, rows := pd.DataFrame({"p": p, "f": f}).drop_duplicates())
        assert_gaps(left, rows)
        assert_handles(figure, "bias", (left, p[0], f[0]))
        assert_handles(figure, "insight", (left, p[1], f[1]))
        bars = {style.GUIDE: (0, 0.24), style.MODEL: (0.24 - gain, 0.24), style.ERROR: (0.24 - gain, score)}
        for row, (colour, ends) in enumerate({**bars, style.INK: (0, score)}.items()):
            (bar,) = right.marks("area", colour)
            assert (bar.xy[:, 0][:4].min(), bar.xy[:, 0][:4].max()) == approx(ends, abs=1e-9)
            assert np.nanmean(bar.xy[:, 1]) == approx(row)

    drive(figure, check)


def test_umbrellas():
    y, chance = simulate_days(100_000)
    users = [(2, 10), (2, 5), (70, 100)]
    z = logit(chance)
    forecasts = {"calibrated": chance, "biased towards rain": expit(z + 1.5), "underconfident": expit(0.3 * z)}

    @cache
    def bill(forecaster, cost, loss, threshold):
        return np.where(forecasts[forecaster] > threshold, cost, loss * y).mean()

    def check(text, threshold, forecaster):
        shared = [bill(forecaster, cost, loss, threshold) for cost, loss in users]
        own = [bill(forecaster, cost, loss, cost / loss) for cost, loss in users]
        assert_shows(text, 2, threshold, *shared, *own)
        grid = np.arange(21) / 20
        for view, (cost, loss), paid in zip(see(figure), users, shared, strict=True):
            curve = [bill(forecaster, cost, loss, t) for t in grid]
            assert_whole_curve(view, style.ERROR, grid, curve)
            assert view.points(style.ERROR, marker="*") == approx(np.array([[grid[np.argmin(curve)], min(curve)]]))
            assert view.points(style.INK) == approx(np.array([[threshold, paid]]))
            assert view.uprights(style.GUIDE) == approx([cost / loss])
        assert_handles(figure, "threshold", *zip(see(figure), [threshold] * 3, shared, strict=True))

    figure = figures.umbrellas()
    drive(figure, check, combinations=6)
    for cost, loss in users:
        assert min(figure.controls["threshold"].values, key=lambda t: bill("calibrated", cost, loss, t)) == cost / loss


def test_repair():
    y, chance = simulate_days(10_000)
    raw = expit(3 * logit(chance))

    figure = figures.repair()

    def check(text, days, bins, sample):
        y_past, chance_past = simulate_days(days, seed=sample + 1)
        past = table(y_past, expit(3 * logit(chance_past)), bins)
        counted = past.f.reindex(bin_of(raw, bins))
        repaired = np.where(counted.isna(), raw, counted)
        scores = [brier_score_loss(y, p) for p in (raw, repaired)]
        assert_shows(text, 3, 0, ece(y, raw), ece(y, repaired), *scores)
        left, right = see(figure)
        assert_diagram(left, past)
        steps = [((i + end) / bins, f) for i, f in past.f.items() for end in (0, 1)]
        assert np.vstack(left.curve(style.RIVAL).pieces) == approx(np.array(steps))
        assert_diagram(right, table(y, raw))
        assert_diagram(right, table(y, repaired), style.RIVAL, marker="D")

    drive(figure, check, combinations=6)


def test_seattle():
    weather = datasets.seattle_weather()
    wet = weather.precipitation > 0
    days = weather.assign(rain=wet, today=wet.shift(), month=weather.date.dt.month, nothing=0).iloc[1:]
    past, later = days[days.date < "2014"], days[days.date >= "2014"]

    def forecast(knows):
        kind = ["month", "today"] if knows == "both" else [knows]
        return later.join(past.groupby(kind).rain.mean().rename("p"), on=kind).p

    def bill(p, cost):
        return np.where(p.to_numpy() > cost / 10, cost, 10 * later.rain.to_numpy()).mean()

    figure = figures.seattle()

    def check(text, cost, knows):
        p, plain = forecast(knows), forecast("nothing")
        assert_shows(text, 3, ece(later.rain, p), brier_score_loss(later.rain, p))
        assert_shows(text, 2, cost, bill(p, cost), bill(plain, cost))
        left, right = see(figure)
        assert_diagram(left, rows := table(later.rain, p))
        assert_bands(left, rows)
        savings = {c: bill(plain, c) - bill(p, c) for c in np.arange(2, 39) / 4}
        assert_whole_curve(right, style.MODEL, [*savings], [*savings.values()])
        assert right.points(style.INK) == approx(np.array([[cost, savings[cost]]]))
        assert right.uprights(style.INK) == [cost]
        assert_handles(figure, "cost", (right, cost, None))

    drive(figure, check, combinations=6)


@cache
def seattle_days():
    """The weather by date, with the counting forecaster's forecast for each day."""
    days = datasets.seattle_weather().set_index("date").assign(rain=lambda days: days.precipitation > 0)
    days = days.assign(before=days.rain.shift()).iloc[1:]
    return days.assign(counted=days.before.map(days[:"2013"].groupby("before").rain.mean()))


def days_of_round(number):
    first = pd.Timestamp("2014-01-14") + pd.Timedelta(weeks=number % 4)
    return seattle_days().loc[pd.date_range(first, periods=25, freq="28D")]


def play(figure, forecasts):
    panel = figure.open_panel()
    for forecast in forecasts:
        panel.inputs["chance"].value = int(forecast)
        panel.buttons["Forecast"].click()
    panel.close()


def new_round(figure):
    figure.set(**figure.actions["New round"](**figure.values))


def lead_of(days, said):
    leads = (days.counted - days.rain) ** 2 - (np.asarray(said) / 100 - days.rain) ** 2
    return leads.mean(), 2 * leads.std(ddof=0) / np.sqrt(len(leads))


def test_be_the_forecaster():
    figure = figures.be_the_forecaster()

    def check(text, chance, said):
        days, mine = days_of_round(len(said) - 1), np.array(said[-1]) / 100
        known, today = days[: len(mine)], days.index[min(len(mine), 24)] - pd.Timedelta(days=1)
        evening, bar, you, counting, strip = see(figure)
        shown = seattle_days()[:today].tail(5)[["precipitation", "temp_max", "temp_min", "wind"]]
        *cells, heading = (words.replace("−", "-") for words, *_ in evening.texts(moving=True))
        assert [*map(float, cells)] == shown.to_numpy().ravel().tolist()
        assert heading.endswith(f"of {today.day} {today:%B %Y}") == (len(mine) < 25)
        assert bar.curve(style.MODEL).at(0) == approx(chance / 100)
        assert_handles(figure, "chance", (bar, 0, chance / 100))
        for rain in 0, 1:
            assert strip.points(style.CLASS[rain])[:, 0].tolist() == [*np.flatnonzero(known.rain == rain) + 1]
        for view, colour, p in (you, style.MODEL, mine), (counting, style.RIVAL, known.counted):
            written = [words for words, *_ in strip.texts(colour)]
            assert written == [f"{100 * forecast:.0f}" for forecast in p] + ["?"] * (len(p) < 25)
            if len(p):
                assert_diagram(view, rows := table(known.rain, p, 3), colour)
                assert_bands(view, rows)
                assert_shows(view.texts(colour)[0][0], 3, np.mean((p - known.rain) ** 2))
            else:
                assert view.points(colour).size == 0
        if len(mine):
            last = known.iloc[-1]
            assert f"on {last.name.day} {last.name:%B} it {'rained' if last.rain else 'stayed dry'}" in text
            assert f"You said {said[-1][-1]}%, counting {last.counted:.0%}." in text
        assert ("±" in text) == (len(mine) == 25)

    drive(figure, check, combinations=3)
    for forecasts in np.split(np.random.default_rng(0).integers(21, size=25) * 5, [1, 2, 12, 24]):
        play(figure, forecasts)
        check(figure.text, **figure.values)
        assert not see(figure).lost_marks()


def test_no_evening_shows_a_day_that_is_forecast_or_the_day_after():
    forecast = pd.concat(map(days_of_round, range(4))).index
    shown = {day - pd.Timedelta(days=back) for day in forecast for back in range(1, 6)}
    assert forecast.is_unique
    assert shown.isdisjoint({*forecast, *forecast + pd.Timedelta(days=1)})


def test_the_game_does_not_give_tomorrow_away(monkeypatch):
    def after_three_days():
        figure = figures.be_the_forecaster()
        play(figure, [20, 50, 90])
        return figure.png(), figure.text

    real, weather = after_three_days(), datasets.seattle_weather()
    future = weather.date >= days_of_round(0).index[3]
    weather.loc[future, "precipitation"] = np.where(weather.precipitation[future] > 0, 0, 9)
    weather.loc[future, ["temp_max", "temp_min", "wind"]] += 3
    monkeypatch.setattr(_seattle, "seattle_weather", lambda: weather)
    assert after_three_days() == real


def test_each_round_ends_with_its_lead_until_the_days_run_out():
    figure, days, said = figures.be_the_forecaster(), [], []
    players = [lambda days: 100 * days.rain, lambda days: 100 * ~days.rain, lambda days: 50 + 0 * days.rain]
    players.append(lambda days: np.where(days.before, 70, 25))
    for number, player in enumerate(players):
        days.append(days_of_round(number))
        said.append(player(days[-1]))
        play(figure, [*said[-1], 50])  # one click too many
        assert len(figure.values["said"][-1]) == 25
        leads = [lead_of(days[-1], said[-1]), lead_of(pd.concat(days), np.concatenate(said))][: number + 1]
        assert_shows(figure.text, 3, *np.abs(leads).ravel())
        told = re.findall(r"(you are|counting is) better by [^:]+: ([^.]+)", figure.text)
        assert [("you" in who, "more than" in meaning) for who, meaning in told] == [
            (lead > 0, abs(lead) > bar) for lead, bar in leads
        ]
        assert ("last new round" in figure.text) == (number == 3)
        assert len(figure.text) <= 115 * figure.lines
        new_round(figure)
        new_round(figure)  # a double click
    assert figure.text.startswith("Round 5 (a repeat), day 1 ")
    play(figure, said[0])
    assert "proves nothing" in figure.text
    assert "±" not in figure.text


def test_a_round_left_early_still_counts_in_the_total():
    figure = figures.be_the_forecaster()
    play(figure, [100] * 3)
    new_round(figure)
    play(figure, [40] * 25)
    days = pd.concat([days_of_round(0)[:3], days_of_round(1)])
    assert_shows(figure.text.partition("On all 28 days")[2], 3, *np.abs(lead_of(days, [100] * 3 + [40] * 25)))


def test_what_the_lesson_says_about_the_game():
    rounds = [days_of_round(number) for number in range(4)]
    bold = np.array([lead_of(days, 100 * days.before.astype(int)) for days in rounds])
    everything = pd.concat(rounds)
    assert lead_of(everything, 100 * everything.before.astype(int))[1] == approx(bold[:, 1].mean() / 2, rel=0.15)


@pytest.mark.parametrize(("days", "bins", "harms"), [(30, 10, True), (100, 4, False), (1000, 10, False)])
def test_what_the_steps_say_about_recalibration_holds_in_most_samples(days, bins, harms):
    y, chance = simulate_days(10_000)
    raw = ph.distort(chance, 3)
    pasts = (simulate_days(days, seed) for seed in range(1, 41))
    scores = np.array([ph.brier(y, repair_by_counting(rain, ph.distort(q, 3), raw, bins)) for rain, q in pasts])
    assert np.mean((scores > ph.brier(y, raw)) == harms) >= 0.8


def test_binning():
    y, chance = simulate_days(60, seed=2)
    p = expit(2 * logit(chance))
    days, points = see(figures.binning())
    for rain in 0, 1:
        assert days.points(style.CLASS[rain]) == approx(np.c_[p, y][y == rain])
    rows = table(y, p, 5)
    assert days.texts()[:5] == [(f"$n_b$ = {n}", approx(b / 5 + 0.1), 0.5) for b, n in rows.n.items()]
    assert_diagram(points, rows)


def test_losses():
    p = [0.05, 0.5, 0.9]
    for y, view in enumerate(see(figures.losses())):
        assert ("rains" in view.ax.get_title()) == y
        assert view.curve(style.MODEL).at(p) == approx([log_loss([y], [q], labels=[0, 1]) for q in p], abs=0.001)
        assert view.curve(style.RIVAL).at(p) == approx([brier_score_loss([y], [q]) for q in p], abs=0.001)
        assert view.texts(style.MODEL)[0][0].startswith("log loss")


def test_distances():
    rows = table(*diary())
    left, right = see(figures.distances())
    for view, colour, start in (left, style.ERROR, rows.p), (right, style.MODEL, [12 / 25] * 3):
        assert_diagram(view, rows)
        (mark,) = view.marks("line", colour)
        assert np.array(mark.pieces).reshape(3, 4) == approx(np.c_[rows.p, start, rows.p, rows.f])
