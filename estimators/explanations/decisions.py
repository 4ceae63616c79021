"""Why this head, relation, tag or word boundary, rather than another.

Each function takes an estimator or a Pipeline, and one sample. Its margin is computed from the
decoder's own scores, and its features are named afresh from the sentence.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ...data.errors import InputError, check_integer
from ...data.types.samples import SentenceLike
from ...data.types.sentence import Sentence
from ...features.templates.kernel import label_scores
from ...features.types import Bools, Ints, Scores
from ..dependency.base import TemplateParser
from ..dependency.climbing import Climb, tree_score
from ..dependency.graph import build_graph
from ..dependency.labelling import LABEL_KIND
from ..dependency.mst import MSTParser
from ..dependency.pieces import LONGEST_WHOLE
from ..dependency.pruning import allowed_arcs
from ..dependency.scoring import TREE_KINDS, own_parts, score_graph
from ..dependency.search import decode
from ..dependency.trees import tree_parts
from ..learning.chain import ChainMasks, emission_scores, log_mask, transition_scores
from ..learning.spans import OPENS, PLACES
from ..learning.viterbi import viterbi
from ..sequence.segmenter import Segmenter
from ..sequence.tagger import Tagger
from ..sequence.tags import relation_names, tag_names
from ..templated import TemplateEstimator
from .explanation import Explanation, Fired, contrast, find_rivals
from .features import SentenceFeatures, reach_step


def _start[E: TemplateEstimator](
    model: BaseEstimator, kind: type[E], sample: SentenceLike
) -> tuple[SentenceFeatures[E], Sentence]:
    step, sentences = reach_step(model, kind, [sample])
    return SentenceFeatures(step, sentences[0]), step.predict(sentences)[0]


def _name(sentence: Sentence, head: int) -> str:
    return f"{sentence.require('words')[head - 1]} ({head})" if head else "the root"


def _check_word(sentence: Sentence, word: int) -> None:
    if not len(sentence):
        raise InputError("The sentence is empty.")
    check_integer("word", word, 0, len(sentence) - 1)


_RULED_OUT = "The other relation scores higher, but would break a rule of Universal Dependencies."


def explain_head(
    model: BaseEstimator, sample: SentenceLike, word: int, head: int | None = None
) -> Explanation[Sentence]:
    """Explain why a word has its head rather than another.

    Parameters
    ----------
    model : MSTParser, or a Pipeline with one
        A fitted model.
    sample : str, Sentence or list
        One sample, as for the model's `predict`.
    word : int
        The word's position, from 0.
    head : int, optional
        The other head, from 1 with 0 for the root, as in `Sentence.heads`. By default, the
        runner-up.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> import jufa
    >>> why = explain_head(jufa.load("gsd"), "她把窗户打开了。", word=2, head=1)
    >>> why.question
    'Why does 窗户 (3) hang from 打开 (4) rather than from 她 (1)?'
    >>> bool(np.isclose(why.features["contribution"].sum(), why.margin))
    True
    """
    features, best = _start(model, MSTParser, sample)
    _check_word(best, word)
    if not 1 < len(best) <= LONGEST_WHOLE:
        raise InputError(f"Heads are explained in sentences of 2 to {LONGEST_WHOLE} words.")
    chosen = np.array(best.heads, np.int32)
    allowed = allowed_arcs(features.step._search().pruner, features.words)
    rivals = np.ones(len(allowed), np.bool_)
    if head is not None:
        check_integer("head", head, 0, len(best))
        rivals = np.arange(len(allowed)) == head
    rivals[[chosen[word], word + 1]] = False
    if not rivals.any():
        cause = "its own head" if head == word + 1 else f"under {_name(best, chosen[word])} already"
        raise InputError(f"{_name(best, word + 1)} would be {cause}. Name another head.")
    heads = _best_tree_with(features, allowed, word, rivals)
    margin = _tree_score(features, chosen) - _tree_score(features, heads)
    names = (_name(best, number) for number in (word + 1, chosen[word], heads[word]))
    pruned = not allowed[np.arange(1, len(allowed)), heads].all()
    return Explanation(
        "Why does {} hang from {} rather than from {}?".format(*names),
        best,
        features.step.label([best.replace(heads=heads)])[0],
        margin,
        contrast(_own_features(features, chosen, heads), _own_features(features, heads, chosen)),
        "The other tree also has an arc that the first pass ruled out." if pruned else "",
    )


def _own_features(
    features: SentenceFeatures[MSTParser], heads: Ints, other: Ints
) -> Iterator[Fired]:
    """The features of the parts that a tree has and the other tree lacks."""
    for kind in features.step._scored_kinds():
        parts = own_parts(kind, features.words, heads, other)
        yield from features.fired(TREE_KINDS[kind], parts, features.step.weights_)


def _best_tree_with(
    features: SentenceFeatures[MSTParser], allowed: Bools, word: int, heads: Bools
) -> Ints:
    """The best tree in which a word has one of these heads: from the candidates, if they do."""
    search = features.step._search()
    table = features.step.weights_.table
    for arcs, own in (
        (allowed, heads & allowed[word + 1]),
        (allowed, heads),
        (np.ones_like(allowed), heads),
    ):
        arcs = arcs.copy()
        arcs[0] = False
        arcs[word + 1] = own
        graph = build_graph(arcs, search.order)
        tree = decode(
            search.decoder, graph, score_graph(search.plans, table, features.words, graph)
        )
        if np.count_nonzero(tree == 0) == 1:
            return tree
    raise InputError("No tree holds that arc.")


def _tree_score(features: SentenceFeatures[MSTParser], heads: Ints) -> float:
    search = features.step._search()
    weights = features.step.weights_
    arcs = np.zeros((len(heads) + 1,) * 2, np.bool_)
    arcs[np.arange(1, len(arcs)), heads] = True
    graph = build_graph(arcs, search.order)
    scores = score_graph(search.plans, weights.table, features.words, graph)
    climb = Climb(*np.tile(np.append(0, heads).astype(np.int32), (3, 1)))
    return tree_score(graph, scores, climb) * weights.scale


def explain_relation(
    model: BaseEstimator, sample: SentenceLike, word: int, relation: str | None = None
) -> Explanation[Sentence]:
    """Explain why a word's arc has its relation rather than another.

    Parameters
    ----------
    model : MSTParser or TransitionParser, or a Pipeline with one
        A fitted model.
    sample : str, Sentence or list
        One sample, as for the model's `predict`.
    word : int
        The word's position, from 0.
    relation : str, optional
        The other relation. By default, the runner-up.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> import jufa
    >>> explain_relation(jufa.load("gsd"), "我喜欢猫。", word=2, relation="nsubj").question
    'Why is 猫 (3) obj rather than nsubj?'
    """
    features, best = _start(model, TemplateParser, sample)
    _check_word(best, word)
    names = features.step.relations_
    weights = features.step.label_weights_
    heads = np.array(best.heads, np.int32)
    relations = list(relation_names(best))
    parts = tree_parts(heads)[:, word : word + 1].copy()
    chosen = names.index(relations[word])
    scores = label_scores(weights.table, features.slots(LABEL_KIND, parts), len(names))[0]
    possible = features.step.seen_relations_[min(heads[word], 1)]
    rivals = find_rivals([[name] for name in names], "relation", relation, chosen)
    if not (rivals & possible).any():
        raise InputError(f"Training never gave such an arc {relation or 'another relation'}.")
    rival = int(np.argmax(scores + log_mask(rivals & possible)))
    relations[word] = names[rival]
    return Explanation(
        f"Why is {_name(best, word + 1)} {names[chosen]} rather than {names[rival]}?",
        best,
        best.replace(relations=relations),
        float(scores[chosen] - scores[rival]) * weights.scale,
        contrast(
            *(
                features.fired(LABEL_KIND, parts, weights, [label], names)
                for label in (chosen, rival)
            )
        ),
        _RULED_OUT if scores[rival] > scores[chosen] else "",
    )


class _Chain:
    """The best path of a segmenter or tagger, to be set against others."""

    def __init__(
        self,
        features: SentenceFeatures[Segmenter | Tagger],
        names: Sequence[str],
        masks: ChainMasks,
    ) -> None:
        self.features = features
        self.names = names
        weights = features.step.weights_
        slots = features.chain_slots(len(masks.chosen))
        self.emissions = emission_scores(weights.table, slots, masks, 0)
        self.transitions = transition_scores(weights.table, masks.transitions)
        self.path = viterbi(self.emissions, self.transitions)

    def against(self, item: int, rivals: Bools) -> tuple[Ints, float, pd.DataFrame]:
        """The best path with a rival label at one item, its margin, and its features."""
        forced = self.emissions.copy()
        forced[item] += log_mask(rivals)
        other = viterbi(forced, self.transitions)
        margin = self._score(self.emissions, self.path) - self._score(forced, other)
        if not np.isfinite(margin):
            raise InputError("The model had no choice here: a rule or the dictionary decides it.")
        fired = (self.features.path_fired(path, self.names) for path in (self.path, other))
        return other, margin * self.features.step.weights_.scale, contrast(*fired)

    def _score(self, emissions: Scores, path: Ints) -> float:
        steps = self.transitions[np.append(len(self.names), path[:-1]), path]
        return float(
            steps.sum(dtype=float) + emissions[np.arange(len(path)), path].sum(dtype=float)
        )


def explain_tag(
    model: BaseEstimator, sample: SentenceLike, word: int, tag: str | None = None
) -> Explanation[Sentence]:
    """Explain why a word has its tag rather than another.

    Parameters
    ----------
    model : Tagger, or a Pipeline with one
        A fitted model.
    sample : str, Sentence or list
        One sample, as for the model's `predict`.
    word : int
        The word's position, from 0.
    tag : str, optional
        The other UPOS or XPOS. By default, the runner-up.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> import jufa
    >>> explain_tag(jufa.load("gsd"), "我喜欢猫。", word=2, tag="VV").question
    'Why is 猫 (3) tagged NOUN/NN rather than VERB/VV?'
    """
    features, best = _start(model, Tagger, sample)
    _check_word(best, word)
    names = tag_names(features.step.tags_)
    chain = _Chain(features, names, features.step._masker()(features.tokens))
    rivals = find_rivals(features.step.tags_, "tag", tag, chain.path[word])
    path, margin, table = chain.against(word, rivals)
    chosen = names[chain.path[word]]
    rival = names[path[word]]
    question = f"Why is {_name(best, word + 1)} tagged {chosen} rather than {rival}?"
    return Explanation(question, best, features.step._tagged([best], path, {})[0], margin, table)


def explain_boundary(
    model: BaseEstimator, text: str | Sentence, offset: int
) -> Explanation[Sentence]:
    """Explain why a word does, or does not, start at a character.

    Parameters
    ----------
    model : Segmenter, or a Pipeline with one
        A fitted model.
    text : str or Sentence
        One sentence.
    offset : int
        The character's position in the text, from 0.

    Returns
    -------
    Explanation

    Examples
    --------
    >>> import jufa
    >>> explain_boundary(jufa.load("gsd"), "我喜欢猫。", offset=2).question
    'Why is there no word boundary at 我喜|欢猫?'
    """
    features, best = _start(model, Segmenter, text)
    check_integer("offset", offset, 0, max(len(best.surface) - 1, 0))
    characters = features.step._tokens([best])
    units = characters.units
    if offset not in units.starts:
        raise InputError(f"No word can start at offset {offset}: a rule decides that.")
    chain = _Chain(features, PLACES, features.step._masker()(characters))
    unit = int(np.searchsorted(units.starts, offset))
    starts = OPENS[chain.path[unit]]
    path, margin, table = chain.against(unit, starts != OPENS)
    place = f"{best.surface[max(offset - 2, 0) : offset]}|{best.surface[offset : offset + 2]}"
    question = f"Why is there {'a' if starts else 'no'} word boundary at {place}?"
    return Explanation(question, best, units.sentences(OPENS[path])[0], margin, table)
