"""SVG shapes. All text passes through `Canvas.text`, which keeps it text."""

import html
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from rich.cells import cell_len

from ..types.sentence import word_spans
from .terminal import printable

INK, FAINT, LINE, WRONG = "#1f2328", "#59636e", "#0a5fb4", "#d1242f"
SHADES = ("#cfe4fb", "#fde3b8", "#cdeed3", "#e8d9fb", "#f9f0a8")
WORD_SIZE, LABEL_SIZE = 18, 12

_MARGIN = 12
_DASHES = ' stroke-dasharray="5 2"'


def text_width(text: str, size: float) -> float:
    """An estimate that errs wide, since the viewer's fonts draw the text."""
    return sum(1.05 if cell_len(c) > 1 else 0.75 if c.isupper() else 0.6 for c in text) * size


@dataclass
class Canvas:
    width: float = 0
    height: float = 0
    shapes: list[str] = field(default_factory=list)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        """What is drawn inside is this opaque, from 0 to 1."""
        first = len(self.shapes)
        yield
        if opacity < 1:
            self.shapes[first:] = [f'<g opacity="{opacity:.2f}">', *self.shapes[first:], "</g>"]

    def text(
        self, x: float, y: float, text: str, size: float = LABEL_SIZE, colour: str = INK
    ) -> None:
        """Text centred on x, with its baseline at y."""
        if not text:
            return
        self.width = max(self.width, x + text_width(text, size) / 2)
        self.height = max(self.height, y + size / 3)
        place = f'x="{x:.0f}" y="{y:.0f}" font-size="{size}" fill="{colour}"'
        self.shapes.append(f"<text {place}>{html.escape(printable(text))}</text>")

    def line(
        self, points: Sequence[tuple[float, float]], colour: str = LINE, solid: bool = False
    ) -> None:
        """What is marked as wrong is dashed too, for readers who cannot tell the colours apart."""
        dashes = _DASHES if colour == WRONG and not solid else ""
        path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
        self.shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}"{dashes}/>')

    def box(self, x: float, y: float, width: float, height: float, fill: str, wrong: bool) -> None:
        self.width = max(self.width, x + width)
        place = f'x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}"'
        edge = f' stroke="{WRONG}"{_DASHES}' if wrong else ""
        self.shapes.append(f'<rect {place} rx="4" fill="{fill}"{edge}/>')

    def caption(self, text: str) -> None:
        self.text(text_width(text, LABEL_SIZE) / 2, self.height + LABEL_SIZE, text, colour=FAINT)
        self.height += 6

    def append(self, other: Canvas, gap: float = 16) -> None:
        """Put another canvas below."""
        self.shapes += [f'<g transform="translate(0 {self.height:.0f})">', *other.shapes, "</g>"]
        self.width = max(self.width, other.width)
        self.height += other.height + gap

    def svg(self) -> str:
        size = f'width="{self.width + 2 * _MARGIN:.0f}" height="{self.height + _MARGIN:.0f}"'
        box = f"0 0 {self.width + 2 * _MARGIN:.0f} {self.height + _MARGIN:.0f}"
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="zh" {size} viewBox="{box}" '
                'font-family="sans-serif" text-anchor="middle">',
                f'<rect {size} fill="white"/><g transform="translate({_MARGIN} {_MARGIN})">',
                *self.shapes,
                "</g></svg>\n",
            ]
        )


def centres(widths: Sequence[float], gap: float) -> list[float]:
    """The middle of each of several things that stand in a row."""
    found = []
    left = 0.0
    for width in widths:
        found.append(left + width / 2)
        left += width + gap
    return found


def character_spans(words: Sequence[str]) -> list[tuple[int, int]]:
    """Each word's place among the characters, by which two segmentations are compared."""
    return word_spans("".join(word.split()) for word in words)
