"""Each template's strongest features."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ...data.errors import InputError, check_integer
from ...data.types.sentence import Sentence
from ..dependency.base import TemplateParser
from ..dependency.mst import MSTParser
from ..dependency.scoring import KIND_ORDERS, all_parts
from ..dependency.trees import tree_parts
from ..learning.spans import PLACES, encode_places
from ..sequence.segmenter import Segmenter
from ..sequence.tagger import Tagger
from ..sequence.tags import tag_names, tag_pairs
from ..templated import TemplateEstimator
from .explanation import Fired
from .reading import Reading, reach_step


def strongest_features(model: Any, X: Any, top: int = 5) -> pd.DataFrame:
    """The `top` weightiest features of each template, among those that fire on `X`.

    A model keeps hashes and no names, so the names come from its own analysis of `X`. Of a
    Pipeline, this reads the last step; `model[:1]` and `model[:2]` give the earlier ones.

    Returns
    -------
    DataFrame with the columns group, template, feature, weight and count.
    """
    check_integer("top", top, 1)
    step, sentences = reach_step(model, TemplateEstimator, X)
    if not isinstance(step, Segmenter | Tagger | TemplateParser):
        raise InputError(f"The features of {type(step).__name__} cannot be listed.")
    kept: dict[str, Counter[Fired]] = defaultdict(Counter)
    floors: dict[str, float] = defaultdict(float)  # a weaker feature can never reach the top
    for sentence in filter(len, step.predict(sentences)):
        for fired in _fired(Reading(step, sentence), sentence):
            if abs(fired.weight) >= floors[fired.template]:
                counts = kept[fired.template]
                counts[fired] += 1
                if len(counts) > top:
                    del counts[min(reversed(counts), key=_strength)]
                    floors[fired.template] = min(map(_strength, counts))
    strongest = sorted(chain(*kept.values()), key=lambda f: (f.group, f.template, -_strength(f)))
    rows = [(*fired, kept[fired.template][fired]) for fired in strongest]
    return pd.DataFrame(rows, columns=pd.Index([*Fired._fields, "count"]))


def _strength(fired: Fired) -> float:
    return abs(fired.weight)


def _fired(reading: Reading, sentence: Sentence) -> Iterator[Fired]:
    step = reading.step
    if isinstance(step, Segmenter):
        starts = step._tokens([sentence]).units.word_starts([sentence])
        yield from reading.path_fired(encode_places(starts), PLACES)
    elif isinstance(step, Tagger):
        path = np.array(list(map(step.tags_.index, tag_pairs(sentence))))
        yield from reading.path_fired(path, tag_names(step.tags_))
    else:
        heads = np.array(sentence.heads, np.int32)
        labels = list(map(step.relations_.index, sentence.relations or "_" * len(sentence)))
        yield from reading.fired(
            -1, tree_parts(heads), step.label_weights_, labels, step.relations_
        )
        for kind, order in enumerate(KIND_ORDERS):
            if isinstance(step, MSTParser) and order <= step.order_:
                yield from reading.fired(kind, all_parts(kind, reading.words, heads), step.weights_)
