"""The one span codec: each item's place in its span."""

import numpy as np

from ...features.types import Bools, Ints

PLACES = "BIES"
BEGIN, INSIDE, END, SINGLE = range(4)

OPENS = np.array([True, False, False, True])
CLOSES = np.array([False, False, True, True])
MAY_FOLLOW = CLOSES[:, None] == OPENS  # [place before, place]


def encode_places(opens: Bools) -> Ints:
    """Each item's place, for spans that cover all items and start where `opens` is set.

    `OPENS[places]` turns them back.
    """
    closes = np.append(opens[1:], True)[: len(opens)]
    return np.array([INSIDE, BEGIN, END, SINGLE], np.int32)[opens + 2 * closes]
