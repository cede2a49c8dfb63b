"""How a figure is written, in the terminal and on a page alike."""

NO_VALUE = "–"


def percent(rate: float | None) -> str:
    return NO_VALUE if rate is None else f"{100 * rate:.1f}%"


def points(difference: float | None) -> str:
    return NO_VALUE if difference is None else f"{100 * difference:+.1f}".replace("-", "−")


def points_reversed(difference: float | None) -> str:
    """The same difference, seen from the other side."""
    return points(None if difference is None else 0 - difference)


def whole(number: float | None) -> str:
    return NO_VALUE if number is None else f"{number:,.0f}"


def decimal(number: float | None) -> str:
    return NO_VALUE if number is None else f"{number:.2f}"


def plain(number: float | None) -> str:
    return NO_VALUE if number is None else f"{number:.12g}"


def whole_percent(rate: float | None) -> str:
    return NO_VALUE if rate is None else f"{100 * rate:.0f}%"


def dollars(amount: float | None) -> str:
    return "unknown" if amount is None else f"${amount:,.2f}"


def interval(low: float | None, high: float | None) -> str:
    return NO_VALUE if low is None else f"{percent(low)} to {percent(high)}"


FORMATS = {
    function.__name__: function
    for function in (percent, points, points_reversed, whole, decimal, plain, whole_percent, dollars)
}
