"""Sentences, trees and frames, their file formats and pictures, corpora and word lists."""

import lazy_loader

from .display.drawing import show_in_notebooks as _show_in_notebooks

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

_show_in_notebooks()
