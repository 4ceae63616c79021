"""Sentences, trees and frames, their file formats and pictures, corpora and word lists."""

import lazy_loader

from .types.chunk import ChunkedPair
from .types.frame import Frame
from .types.sentence import Sentence
from .types.tree import Tree

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _repr_svg_(item: object) -> str:
    from .display.drawing import draw

    return str(draw(item))


# A notebook looks for this method. It is added here so that `types` need not know `display`.
for _kind in (Sentence, Tree, Frame, ChunkedPair):
    _kind._repr_svg_ = _repr_svg_  # pyright: ignore[reportAttributeAccessIssue]
