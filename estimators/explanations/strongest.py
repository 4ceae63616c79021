"""Each template's strongest features."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ...data.errors import InputError, check_integer
from ...data.types.sentence import Sentence
from ...features.templates.kernel import Encoded, Hashes
from ..base import Samples
from ..batching import batches
from ..dependency.base import TemplateParser
from ..dependency.labelling import LABEL_KIND
from ..dependency.mst import MSTParser
from ..dependency.pieces import LONGEST_WHOLE
from ..dependency.scoring import TREE_KINDS, all_parts
from ..dependency.transition.parser import TransitionParser
from ..dependency.transition.steps import BestPath
from ..dependency.transition.systems import ACTIONS, STATE_KIND
from ..dependency.trees import tree_parts
from ..learning.chain import positions
from ..learning.online import Weights
from ..learning.spans import PLACES, encode_places
from ..roles.labeler import RoleLabeler
from ..sequence.segmenter import Segmenter
from ..sequence.tagger import Tagger
from ..sequence.tags import relation_names, tag_names, tag_pairs
from ..steps import thawed_steps
from ..templated import TemplateEstimator
from .features import NamedFeatures, reach_step, transitions_fired
from .roles import tally_roles
from .tally import FeatureTally


def strongest_features(model: BaseEstimator, X: Samples, top: int = 5) -> pd.DataFrame:
    """List each template's weightiest features, among those that fire on `X`.

    A model keeps hashes and no names, so the names come from its own analysis of `X`.

    Parameters
    ----------
    model : Segmenter, Tagger, MSTParser, TransitionParser, RoleLabeler or Pipeline
        Of a Pipeline, the last step is read; `model[:1]` and `model[:2]` give the earlier ones.
    X : list, array or Series
        Samples, as for the model's `predict`. A `RoleLabeler` also takes sentences.
    top : int, default=5
        How many features to list for each template.

    Returns
    -------
    DataFrame
        The columns are group, template, feature, weight and count.

    Examples
    --------
    >>> gold = [[("我", "PRON"), ("来", "VERB")]]
    >>> tagger = Tagger(templates={"words": "this.word"}).fit(gold)
    >>> table = strongest_features(tagger, [["我"]])
    >>> table.loc[table["group"] == "words", "feature"].tolist()
    ['this.word=我 → PRON']
    """
    check_integer("top", top, 1)
    tally = FeatureTally(top)
    if isinstance(labeler := thawed_steps(model)[-1], RoleLabeler):
        tally_roles(tally, labeler, X)
        return tally.table()
    step, sentences = reach_step(model, TemplateEstimator, X)
    if not isinstance(step, Segmenter | Tagger | TemplateParser):
        raise InputError(f"The features of {type(step).__name__} cannot be listed.")
    for batch in batches(filter(len, step.predict(sentences))):
        features = NamedFeatures(step._features, step.templates_, step._tokens(batch))
        if isinstance(step, Segmenter):
            starts = step._tokens(batch).units.word_starts(batch)
            _tally_chain(tally, features, step.weights_, encode_places(starts), PLACES)
        elif isinstance(step, Tagger):
            path = _numbers(step.tags_, map(tag_pairs, batch))
            _tally_chain(tally, features, step.weights_, path, tag_names(step.tags_))
        else:
            _tally_trees(tally, features, step, batch)
    return tally.table()


def _numbers(names: Sequence[Hashable], layers: Iterable[Iterable[Hashable]]) -> np.ndarray:
    index = {name: number for number, name in enumerate(names)}
    return np.array([index[name] for layer in layers for name in layer])


def _sentences(batch: Encoded) -> list[Hashes]:
    return list(map(batch.sentence, range(batch.n_sentences())))


def _tally_chain(
    tally: FeatureTally,
    features: NamedFeatures,
    weights: Weights,
    path: np.ndarray,
    names: Sequence[str],
) -> None:
    """`path` has the labels of all the sentences, end to end."""
    batch = features.encoded
    [kind] = features.features.scope.kinds
    items = zip(_sentences(batch), map(positions, batch.lengths().tolist()), strict=True)
    tally.add_parts(features, kind, items, weights, path, names)
    before = np.roll(path, 1)
    before[features.tokens.bounds[:-1]] = len(names)
    moves = Counter(zip(before.tolist(), path.tolist(), strict=True))
    for fired, count in zip(transitions_fired(weights, moves, names), moves.values(), strict=True):
        tally.add(fired, count)


def _tally_trees(
    tally: FeatureTally, features: NamedFeatures, parser: TemplateParser, trees: list[Sentence]
) -> None:
    words = _sentences(features.encoded)
    heads = [np.array(tree.heads, np.int32) for tree in trees]
    arcs = zip(words, map(tree_parts, heads), strict=True)
    labels = _numbers(parser.relations_, map(relation_names, trees))
    tally.add_parts(features, LABEL_KIND, arcs, parser.label_weights_, labels, parser.relations_)
    if isinstance(parser, MSTParser):
        for kind in parser._scored_kinds():
            parts = zip(
                words, map(partial(all_parts, kind), words, heads, strict=True), strict=True
            )
            tally.add_parts(features, TREE_KINDS[kind], parts, parser.weights_)
    elif isinstance(parser, TransitionParser):
        search = parser._search(parser._features, parser.system_)
        states = []
        actions = []
        for own, tree in zip(words, trees, strict=True):
            if len(tree) <= LONGEST_WHOLE:
                alone = Encoded(own, np.array([0, len(own)]))
                derivation = BestPath.find(search, parser.weights_.table, alone)
                states.append((derivation.words, derivation.parts()))
                actions += derivation.beam.actions[derivation.nodes].tolist()
        tally.add_parts(features, STATE_KIND, states, parser.weights_, actions, ACTIONS)
