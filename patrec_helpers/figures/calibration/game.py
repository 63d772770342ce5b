"""The reader forecasts real days, and is judged beside the counting forecaster."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ... import brier, reliability, style
from ...forecasting import brier_lead
from ...live import LiveFigure, Slider, State, handle
from .._parts import diagram
from .._parts.labels import key, stamp
from .._parts.marks import boxes, ring
from ._seattle import later_years

# The days to forecast, counted from 1 January 2014, with a row for each round. They are a week apart and an evening
# shows fewer days than that, so no evening of any round shows one of them, or the day after one.
ROUNDS = np.arange(13, 713, 7).reshape(-1, 4).T
LENGTH, DAYS_SHOWN = ROUNDS.shape[1], 5
BINS = 3  # about eight days in each
PLAYERS = {"you": style.MODEL, "counting": style.RIVAL}
ROWS = {"precipitation": "rain (mm)", "temp_max": "high (°C)", "temp_min": "low (°C)", "wind": "wind (m/s)"}
FULL_BAR, BAR_HEIGHT = 56, 3  # the wettest day's millimetres, and the height of its bar in rows
INVITATIONS = {"you": ("Your points", "appear here"), "counting": ("Can you", "beat it?")}

Said = tuple[tuple[int, ...], ...]  # the reader's forecasts in per cent, for each round that they have begun


def be_the_forecaster(chance: int = 50) -> LiveFigure:
    """A game: give tomorrow's chance of rain on real evenings in Seattle."""
    weather, rain, forecasts = later_years()
    dates, readings, counted = list(weather["date"]), weather[list(ROWS)].to_numpy(), forecasts["today"]

    def results(said: Said, first: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """From the round `first` on: the outcomes, the reader's forecasts and the counting forecaster's."""
        rounds = range(first, len(said))
        days = np.concatenate([ROUNDS[i % len(ROUNDS), : len(said[i])] for i in rounds])
        return rain[days], np.concatenate(said[first:]) / 100, counted[days]

    def verdict(said: Said) -> str:
        number = len(said)
        if number > len(ROUNDS):
            return "This round repeats an earlier one, so a better score proves nothing. Press New round."
        text = _lead("In this round", *results(said, number - 1))
        if (played := sum(map(len, said))) > LENGTH:
            text += " " + _lead(f"On all {played} days", *results(said, 0))
        return text + (
            " Press New round." if number < len(ROUNDS) else " That was the last new round. Later ones are repeats."
        )

    def draw(axes: dict[str, Axes], chance: int, said: Said) -> str:
        days, done = ROUNDS[(len(said) - 1) % len(ROUNDS)], len(said[-1])
        y, *both = results(said, len(said) - 1)
        tomorrow = days[min(done, LENGTH - 1)]
        today = dates[tomorrow - 1]
        heading = f"Seattle, evening of {today.day} {today:%B %Y}" if done < LENGTH else "The round is over"
        _draw_evening(axes["evening"], heading, readings[tomorrow - DAYS_SHOWN : tomorrow])
        _draw_chance(axes["chance"], chance)
        _draw_diary(axes["diary"], y, both)
        for (name, colour), p in zip(PLAYERS.items(), both, strict=True):
            _draw_score(axes[name], name, colour, y, p)

        place = f"Round {len(said)}{' (a repeat)' if len(said) > len(ROUNDS) else ''}"
        ask = f"{place}, day {done + 1} of {LENGTH}: will it rain tomorrow? Press Forecast to say {chance}%."
        if not done:
            return f"{ask} Then you see what happened, and what the counting forecaster said."
        day = days[done - 1]
        outcome = f"it rained ({readings[day, 0]:.1f} mm)" if y[-1] else "it stayed dry"
        news = f"Your last forecast: on {dates[day].day} {dates[day]:%B} {outcome}."
        news += f" You said {said[-1][-1]}%, counting {counted[day]:.0%}."
        # A lead that is tested after every day would pass by luck far more often, so it is judged only at the end.
        return f"{news} {ask} Scores are compared after day {LENGTH}." if done < LENGTH else f"{news} {verdict(said)}"

    return LiveFigure(
        "Five days of Seattle's weather and your chance of rain for tomorrow, beside your reliability diagram "
        "and the counting forecaster's",
        _backdrop,
        draw,
        {"chance": Slider("chance of rain (%)", chance, 0, 100, 5), "said": State(((),))},
        actions={"Forecast": _forecast, "New round": _new_round},
        ahead=True,
        height=4.0,
        lines=3,
    )


def _forecast(chance: int, said: Said) -> dict[str, Any]:
    return {"said": (*said[:-1], (*said[-1], chance))} if len(said[-1]) < LENGTH else {}


def _new_round(chance: int, said: Said) -> dict[str, Any]:
    return {"said": (*said, ())} if said[-1] else {}  # a second click must not use up a round


def _lead(where: str, y: np.ndarray, yours: np.ndarray, counted: np.ndarray) -> str:
    lead, bar = brier_lead(y, yours, counted)
    meaning = "probably more than luck" if abs(lead) > bar else "this could be luck"
    return f"{where} {'you are' if lead > 0 else 'counting is'} better by {abs(lead):.3f} ± {bar:.3f}: {meaning}."


def _backdrop(figure: Figure) -> dict[str, Axes]:
    panels: Any = [["evening", "chance", *PLAYERS], ["diary"] * 4]
    axes: Any = figure.subplot_mosaic(panels, width_ratios=(1.75, 0.36, 1, 1), height_ratios=(3.2, 1))
    evening, chance, diary = axes["evening"], axes["chance"], axes["diary"]
    evening.set(xlim=(0.5 - DAYS_SHOWN, 0.5), ylim=(0.5 - len(ROWS), 0.7 + BAR_HEIGHT), title=" ", xlabel="days ago")
    evening.set_xticks(range(1 - DAYS_SHOWN, 1), [*map(str, range(DAYS_SHOWN - 1, 0, -1)), "today"])
    evening.set_yticks(-np.arange(len(ROWS)), ROWS.values())
    evening.axvspan(-0.5, 0.5, color="#F0F0F0", linewidth=0, zorder=0)
    evening.axhline(0.5, color=style.GUIDE, linewidth=1)
    chance.set(xlim=(-1, 1), ylim=diagram.LIMITS, xticks=[], yticks=[0, 0.5, 1], xlabel="tomorrow?")
    chance.yaxis.set_major_formatter(PercentFormatter(1))
    chance.spines["bottom"].set_visible(False)
    style.area(chance, [-0.8, 0.8], 0, 1, "#F0F0F0")
    for name in PLAYERS:
        diagram.frame(axes[name], " ")
        axes[name].set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    axes["counting"].set(ylabel="", yticklabels=[])
    diary.set(xlim=(0.4, LENGTH + 2.6), ylim=(-2.7, 0.5), xticks=[])
    diary.set_yticks([0, -1, -2], [*(f"{name} (%)" for name in PLAYERS), "outcome"])
    diary.plot(np.arange(1, LENGTH + 1), np.full(LENGTH, -2), ".", color=style.GUIDE)
    looks = {"rain": 1, "dry": 0}
    entries = {word: {"color": style.CLASS[c], "marker": style.MARKER[c], "ls": "none"} for word, c in looks.items()}
    key(diary, entries, loc="center right", bbox_to_anchor=(1, 0.4), ncols=1, handlelength=0.8, fontsize=11)
    for ax in evening, diary:
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
    return axes


def _draw_evening(ax: Axes, heading: str, readings: np.ndarray) -> None:
    """A column of readings for each day, under a bar for its rain."""
    x = np.arange(1 - len(readings), 1)
    tops = 0.5 + BAR_HEIGHT * np.sqrt(readings[:, 0] / FULL_BAR)  # the root keeps a drizzle visible
    boxes(ax, np.c_[x - 0.3, np.full(len(x), 0.5)], np.c_[x + 0.3, tops], facecolor=style.CLASS[1])
    cells = [(float(x[day]), -row, f"{value:.1f}".replace("-", "−")) for (day, row), value in np.ndenumerate(readings)]
    stamp(ax, cells, size=11)
    _title(ax, heading, style.INK, 0.42)


def _draw_chance(ax: Axes, chance: int) -> None:
    style.area(ax, [-0.8, 0.8], 0, chance / 100, style.tint(style.MODEL, 0.5))
    style.line(ax, [-0.8, 0.8], [chance / 100] * 2, style.MODEL, solid_capstyle="butt")
    stamp(ax, [(0, chance / 100 + (0.18 if chance <= 70 else -0.18), f"{chance}%")], size=12)
    handle(ax, 0, lambda chance: chance / 100, control="chance")


def _draw_diary(ax: Axes, y: np.ndarray, both: list[np.ndarray]) -> None:
    """The round so far, with a ring for the day to come."""
    style.points(ax, np.c_[np.arange(1, len(y) + 1), np.full(len(y), -2)], y, markersize=11)
    for row, (colour, p) in enumerate(zip(PLAYERS.values(), both, strict=True)):
        cells = [(day, -row, f"{100 * forecast:.0f}") for day, forecast in enumerate(p, 1)]
        stamp(ax, cells + [(len(y) + 1, -row, "?")] * (len(y) < LENGTH), colour, 11)
    if len(y) < LENGTH:
        ring(ax, len(y) + 1, -2, markersize=11)


def _draw_score(ax: Axes, name: str, colour: str, y: np.ndarray, p: np.ndarray) -> None:
    if not len(y):
        _title(ax, name.capitalize(), colour)
        stamp(ax, [(0.36, 0.94 - 0.1 * i, line) for i, line in enumerate(INVITATIONS[name])], colour, 11)
        return
    table = reliability(y, p, bins=BINS)
    diagram.band(ax, table, 11)
    diagram.curve(ax, table.forecast, table.frequency, colour, linewidth=1.2, clip_on=False)
    _title(ax, f"{name.capitalize()}: Brier {brier(y, p):.3f}", colour, 0.46)


def _title(ax: Axes, text: str, colour: str, across: float = 0.5) -> None:
    """A title that changes, in the room that the backdrop's blank one keeps. `set_title` would redraw everything."""
    x, y = ax.transLimits.inverted().transform((across, 1.062))
    stamp(ax, [(x, y, text)], colour, 12)
