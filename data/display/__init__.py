"""Sentences, trees, frames and entailment chunks as SVG."""


class Drawable:
    """A notebook shows such an object as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from .drawing import draw

        return str(draw(self))
