"""Charts as inline SVG. They are narrow enough for a phone, and take their colours from the page's style sheet."""

import hashlib
import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.dates import DateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

# matplotlib draws in these stand-in colours, and each is then replaced by a CSS variable.
_VARIABLES = ("ink", "muted", "rule", "paper", "accent", "found", "not-found", "gone", "unverifiable")
_COLOURS = {name: f"#0a0b{index:02x}" for index, name in enumerate(_VARIABLES)}
# A shape and a line for each series, so that colour is never the only signal.
_SERIES = (
    ("accent", "o", "-"),
    ("not-found", "D", "--"),
    ("found", "s", ":"),
    ("muted", "^", "-."),
    ("gone", "v", "--"),
)
_OUTCOMES = (("found", ""), ("not-found", "////"), ("gone", "xxxx"), ("unverifiable", "...."))
_WIDTH, _ROW, _AXIS, _LEGEND_LINE, _MARGIN = 380, 46, 24, 20, 18
_MAX_LABEL = 52
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_STYLE: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 12.5,
    "text.color": _COLOURS["ink"],
    "xtick.labelcolor": _COLOURS["muted"],
    "ytick.labelcolor": _COLOURS["muted"],
    "grid.color": _COLOURS["rule"],
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "lines.solid_capstyle": "butt",
}

Entry = dict[str, Any]
# Where it is set, each figure is also handed to it, with the name of each stand-in colour.
on_drawn: ContextVar[Callable[[Figure, dict[str, str]], None] | None] = ContextVar("on_drawn", default=None)


@dataclass
class _Chart:
    axes: Axes
    svg: Markup = field(default_factory=Markup)


def intervals(
    description: str, rows: Sequence[tuple[str, Sequence[Entry | None]]], legend: Sequence[str] = ()
) -> Markup:
    """A row for each label, with a point and its interval for each entry. An entry with no point is a range."""
    with _chart(description, _ROW * len(rows), len(legend), left=_MARGIN) as chart:
        for place, (_, entries) in enumerate(rows):
            track: Entry = {"color": _COLOURS["rule"], "linewidth": 1.2, "markersize": 7, "clip_on": False}
            chart.axes.plot(_QUARTERS, [place] * len(_QUARTERS), "|-", **track)
            for entry, (colour, marker, _) in zip(entries, _SERIES, strict=False):
                if entry:
                    _mark(chart.axes, place, entry, _COLOURS[colour], marker)
        for label, (colour, marker, _) in zip(legend, _SERIES, strict=False):
            chart.axes.plot([], [], marker, color=_COLOURS[colour], label=label)
        _label_rows(chart.axes, [label for label, _ in rows])
    return chart.svg


def _mark(axes: Axes, place: int, entry: Entry, colour: str, marker: str) -> None:
    point = entry.get("rate", entry.get("value"))
    if entry.get("ci_low") is not None:
        width = 2 if point is not None else 7
        axes.plot([entry["ci_low"], entry["ci_high"]], [place, place], color=colour, linewidth=width, clip_on=False)
    if point is not None:
        axes.plot(point, place, marker, color=colour, markersize=9, markeredgecolor=_COLOURS["paper"], clip_on=False)


def shares(description: str, rows: Sequence[tuple[str, Sequence[Entry]]], legend: Sequence[str]) -> Markup:
    """A bar for each label, divided among the four outcomes."""
    with _chart(description, _ROW * len(rows), len(legend), left=_MARGIN) as chart:
        starts = [0.0] * len(rows)
        for index, (colour, hatch) in enumerate(_OUTCOMES):
            widths = [entries[index]["rate"] for _, entries in rows]
            style: Entry = {
                "color": _COLOURS[colour],
                "edgecolor": _COLOURS["paper"],
                "hatch": hatch,
                "label": legend[index],
            }
            chart.axes.barh([place + 0.06 for place in range(len(rows))], widths, 0.38, starts, zorder=2, **style)
            starts = [start + width for start, width in zip(starts, widths, strict=True)]
        _label_rows(chart.axes, [label for label, _ in rows])
    return chart.svg


def lines(description: str, series: Sequence[tuple[str, Sequence[tuple[date | int, Entry | None]]]]) -> Markup:
    """Shares by day, or by age in days. A day with no figure breaks its line."""
    with _chart(description, 190, len(series), left=44) as chart:
        axes, steps = chart.axes, sorted({step for _, points in series for step, _ in points})
        is_by_date = isinstance(steps[0], date)
        places = {step: float(date2num(step)) if isinstance(step, date) else step for step in steps}  # type: ignore[no-untyped-call]
        for index, (label, points) in enumerate(series):
            colour, marker, dashes = _SERIES[index % len(_SERIES)]
            values = [entry.get("rate", entry.get("value")) if entry else None for _, entry in points]
            style: Entry = {
                "color": _COLOURS[colour],
                "marker": marker,
                "linestyle": dashes,
                "markersize": 5,
                "clip_on": False,
            }
            axes.plot(
                [places[step] for step, _ in points],
                [float("nan") if v is None else v for v in values],
                label=label[:22],
                **style,
            )
        axes.set_xticks([places[step] for step in steps[:: -(-len(steps) // 5)]])
        axes.xaxis.set_major_formatter(DateFormatter("%d %b") if is_by_date else "{x:.0f} d")  # type: ignore[no-untyped-call]
        axes.set_ylim(-0.05, 1.05)
        axes.set_yticks(_QUARTERS)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
    return chart.svg


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    for place, label in enumerate(labels):
        text = label if len(label) <= _MAX_LABEL else f"{label[: _MAX_LABEL - 1]}…"
        axes.text(0, place - 0.25, re.sub(r"[\x00-\x1f]", " ", text))
    axes.set(xlim=(0, 1), ylim=(len(labels) - 0.65, -0.65), xticks=_QUARTERS, yticks=[])
    axes.xaxis.set_major_formatter(PercentFormatter(1))


@contextmanager
def _chart(description: str, height: int, legend_entries: int, left: int) -> Iterator[_Chart]:
    legend_height = _LEGEND_LINE * -(-legend_entries // 2) + 6
    total = height + _AXIS + legend_height
    salt = hashlib.sha256(description.encode()).hexdigest()
    # The browser draws the text, so it does not matter that matplotlib's font lacks a glyph.
    with matplotlib.rc_context(_STYLE | {"svg.hashsalt": salt}), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(_WIDTH / 72, total / 72), frameon=False)
        axes = figure.add_axes(
            (left / _WIDTH, _AXIS / total, 1 - (left + _MARGIN + 4) / _WIDTH, height / total), frameon=False
        )
        axes.tick_params(length=0)
        chart = _Chart(axes)
        yield chart
        if legend_entries:
            figure.legend(
                loc="upper left", bbox_to_anchor=(0.03, 1), ncols=2, borderaxespad=0, borderpad=0.2, labelspacing=0.4
            )
        drawn = io.StringIO()
        figure.savefig(drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        if receive := on_drawn.get():
            receive(figure, {colour: name for name, colour in _COLOURS.items()})
    chart.svg = _inline(drawn.getvalue(), description, total)


def _inline(svg: str, description: str, height: int) -> Markup:
    body = re.sub(r"(?s)<style.*?</style>", "", svg[svg.index(">", svg.index("<svg")) + 1 :])

    def restyle(tag: re.Match[str]) -> str:
        text = re.sub(r'^<g id="[^"]*"', "<g", tag[0])
        text = re.sub(r"font-family: [^;\"]*;?", "", text)
        text = re.sub(r'fill="(#0a0b..)"', r'style="fill: \1"', text)
        return re.sub(r"#0a0b(..)\b", lambda colour: f"var(--{_VARIABLES[int(colour[1], 16)]})", text)

    opening = Markup('<svg class="chart" viewBox="0 0 {} {}" role="img" aria-label="{}">').format(
        _WIDTH, height, description
    )
    return opening + Markup(re.sub(r"<[^>]+>", restyle, body))
