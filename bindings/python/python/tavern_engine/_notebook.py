"""Drawings for a notebook. They load nothing, and take their text's colour from its theme."""

from collections.abc import Sequence
from html import escape

_Chance = tuple[float, str]
"""A probability, and how it prints."""

# Blue against orange can be told apart with any colour vision.
_WIN, _TIE, _LOSS = "#2f7ed8", "#8c8c8c", "#e07b26"
_WIDTH = 480
_TALLEST = 70
_BASELINE = 135
_MOST_LABELS = 16


def odds(verdicts: Sequence[_Chance], damage: Sequence[tuple[int, _Chance]], report: str) -> str:
    """A bar of the three verdicts above a histogram of the damage, and the report in a fold."""
    summary = "Win {}, tie {}, loss {}".format(*(text for _, text in verdicts))
    return (
        f'<div><svg role="img" aria-label="{escape(summary)}" viewBox="0 0 {_WIDTH} 172" '
        f'style="width:{_WIDTH}px;max-width:100%;font:12px sans-serif" fill="currentColor">'
        f"{_verdicts(verdicts)}{_histogram(damage)}</svg>"
        f"<details><summary>Report</summary><pre>{escape(report)}</pre></details></div>"
    )


def framed(title: str, page: str) -> str:
    """A whole page in a frame, where its script cannot reach the notebook."""
    return (
        f'<iframe title="{escape(title)}" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        'style="width:100%;height:720px;border:0;resize:vertical"></iframe>'
    )


def _verdicts(verdicts: Sequence[_Chance]) -> str:
    """What the three parts leave of the outline is the share of unfinished battles."""
    looks = [("Win", _WIN, "start"), ("Tie", _TIE, "middle"), ("Loss", _LOSS, "end")]
    shapes, left = [], 0.0
    for place, ((name, colour, anchor), (chance, text)) in enumerate(
        zip(looks, verdicts, strict=True)
    ):
        shapes.append(_text(place * _WIDTH / 2, 14, anchor, f"{name} {text}", size=15))
        shapes.append(_bar(left, 22, chance * _WIDTH, 20, colour, f"{name} {text}"))
        left += chance * _WIDTH
    outline = f'<rect y="22" width="{_WIDTH}" height="20" fill="none" stroke="{_TIE}"/>'
    return "".join(shapes) + outline


def _histogram(damage: Sequence[tuple[int, _Chance]]) -> str:
    """Wins are on the left, as in the bar above."""
    if not damage:
        return ""
    amounts = range(max(amount for amount, _ in damage), min(a for a, _ in damage) - 1, -1)
    step = min((_WIDTH - 16) / len(amounts), 48)
    margin = (_WIDTH - step * len(amounts)) / 2
    likeliest = max(chance for _, (chance, _) in damage) or 1

    def middle(amount: int) -> float:
        return margin + (amounts.index(amount) + 0.5) * step

    shapes = [_text(_WIDTH / 2, _BASELINE + 32, "middle", "Damage dealt (+) or taken (-)")]
    for amount, (chance, text) in damage:
        colour = _WIN if amount > 0 else _LOSS if amount < 0 else _TIE
        height, width = max(chance / likeliest * _TALLEST, 1), max(step * 0.8, 1)
        left, title = middle(amount) - width / 2, f"{_signed(amount)}: {text}"
        shapes.append(_bar(left, _BASELINE - height, width, height, colour, title))
    every = len(amounts) // _MOST_LABELS + 1
    for amount in amounts[amounts.start % every :: every]:
        shapes.append(_text(middle(amount), _BASELINE + 14, "middle", _signed(amount)))
    return "".join(shapes)


def _signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def _bar(x: float, y: float, width: float, height: float, colour: str, title: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'fill="{colour}"><title>{escape(title)}</title></rect>'
    )


def _text(x: float, y: float, anchor: str, text: str, size: int = 12) -> str:
    return (
        f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}" font-size="{size}">{escape(text)}</text>'
    )
