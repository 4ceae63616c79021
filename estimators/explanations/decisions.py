"""Why this head, relation, tag or word boundary, rather than another.

Each function takes an estimator or a Pipeline, and one sample. Its margin is computed from the
decoder's own scores, and its features are named afresh from the sentence.
"""

from typing import Any

import numpy as np

from ...data.errors import InputError, check_integer, unknown_name
from ...data.types.sentence import Sentence
from ...features.templates.kernel import label_scores
from ...features.types import Ints
from ..dependency.base import TemplateParser
from ..dependency.climbing import Climb, tree_score
from ..dependency.graph import build_graph
from ..dependency.mst import MSTParser
from ..dependency.pieces import LONGEST_WHOLE
from ..dependency.pruning import allowed_arcs
from ..dependency.scoring import KIND_ORDERS, own_parts, score_graph
from ..dependency.search import decode
from ..dependency.trees import tree_parts
from ..learning.chain import emission_scores, log_mask, positions, transition_scores
from ..learning.spans import OPENS, PLACES
from ..learning.viterbi import viterbi
from ..sequence.segmenter import Segmenter
from ..sequence.tagger import Tagger
from ..sequence.tags import tag_names
from .explanation import Explanation, contrast
from .reading import Reading, reach_step


def _start(model: Any, kind: type, sample: Any) -> tuple[Reading, Sentence]:
    step, sentences = reach_step(model, kind, [sample])
    return Reading(step, sentences[0]), step.predict(sentences)[0]


def _name(sentence: Sentence, head: int) -> str:
    return f"{(sentence.words or ())[head - 1]} ({head})" if head else "the root"


def _check_word(sentence: Sentence, word: int) -> None:
    if not len(sentence):
        raise InputError("The sentence is empty.")
    check_integer("word", word, 0, len(sentence) - 1)


def explain_head(model: Any, sample: Any, word: int, head: int | None = None) -> Explanation:
    """Why an `MSTParser` gives a word its head rather than `head`, by default the runner-up.

    `word` counts from 0, and `head` from 1 with 0 for the root, as in `Sentence.heads`.

    >>> import jufa
    >>> why = explain_head(jufa.load(), "她把窗户打开了。", word=2, head=1)
    >>> why.question
    'Why does 窗户 (3) hang from 打开 (4) rather than from 她 (1)?'
    >>> bool(np.isclose(why.features["contribution"].sum(), why.margin))
    True
    """
    reading, best = _start(model, MSTParser, sample)
    _check_word(best, word)
    if not 1 < len(best) <= LONGEST_WHOLE:
        raise InputError(f"Heads are explained in sentences of 2 to {LONGEST_WHOLE} words.")
    chosen, search = np.array(best.heads, np.int32), reading.step._search()
    allowed = allowed_arcs(search.pruner, reading.words)
    rivals = np.ones(len(allowed), np.bool_)
    if head is not None:
        check_integer("head", head, 0, len(best))
        rivals = np.arange(len(allowed)) == head
    rivals[[chosen[word], word + 1]] = False
    if not rivals.any():
        cause = "its own head" if head == word + 1 else f"under {_name(best, chosen[word])} already"
        raise InputError(f"{_name(best, word + 1)} would be {cause}. Name another head.")
    heads = _best_tree_with(reading, allowed, word, rivals)
    margin = _tree_score(reading, chosen) - _tree_score(reading, heads)
    fired = [
        [
            feature
            for kind, order in enumerate(KIND_ORDERS)
            if order <= search.order
            for feature in reading.fired(
                kind, own_parts(kind, reading.words, *trees), reading.step.weights_
            )
        ]
        for trees in ((chosen, heads), (heads, chosen))
    ]
    names = (_name(best, number) for number in (word + 1, chosen[word], heads[word]))
    pruned = not allowed[np.arange(1, len(allowed)), heads].all()
    return Explanation(
        "Why does {} hang from {} rather than from {}?".format(*names),
        best,
        reading.step.label([best.replace(heads=heads)])[0],
        margin,
        contrast(*fired),
        "The other tree also has an arc that the first pass ruled out." if pruned else "",
    )


def _best_tree_with(reading: Reading, allowed: np.ndarray, word: int, heads: np.ndarray) -> Ints:
    """The best tree in which a word has one of these heads: from the candidates, if they do."""
    search, table = reading.step._search(), reading.step.weights_.table
    for arcs, own in (
        (allowed, heads & allowed[word + 1]),
        (allowed, heads),
        (np.ones_like(allowed), heads),
    ):
        arcs = arcs.copy()
        arcs[0], arcs[word + 1] = False, own
        graph = build_graph(arcs, search.order)
        tree = decode(search.decoder, graph, score_graph(search.plans, table, reading.words, graph))
        if np.count_nonzero(tree == 0) == 1:
            return tree
    raise InputError("No tree holds that arc.")


def _tree_score(reading: Reading, heads: Ints) -> float:
    search, weights = reading.step._search(), reading.step.weights_
    arcs = np.zeros((len(heads) + 1,) * 2, np.bool_)
    arcs[np.arange(1, len(arcs)), heads] = True
    graph = build_graph(arcs, search.order)
    scores = score_graph(search.plans, weights.table, reading.words, graph)
    climb = Climb(*np.tile(np.append(0, heads).astype(np.int32), (3, 1)))
    return tree_score(graph, scores, climb) * weights.scale


def explain_relation(
    model: Any, sample: Any, word: int, relation: str | None = None
) -> Explanation:
    """Why a word's arc has its relation rather than `relation`, by default the runner-up."""
    reading, best = _start(model, TemplateParser, sample)
    _check_word(best, word)
    names, weights = reading.step.relations_, reading.step.label_weights_
    heads, relations = np.array(best.heads, np.int32), list(best.relations or "_" * len(best))
    parts, chosen = tree_parts(heads)[:, word : word + 1].copy(), names.index(relations[word])
    scores = label_scores(weights.table, reading.slots(-1, parts), len(names))[0]
    possible = reading.step.seen_relations_[min(heads[word], 1)]
    rivals = _rivals([[name] for name in names], "relation", relation, chosen)
    if not (rivals & possible).any():
        raise InputError(f"Training never gave such an arc {relation or 'another relation'}.")
    rival = int(np.argmax(scores + log_mask(rivals & possible)))
    relations[word] = names[rival]
    return Explanation(
        f"Why is {_name(best, word + 1)} {names[chosen]} rather than {names[rival]}?",
        best,
        best.replace(relations=relations),
        float(scores[chosen] - scores[rival]) * weights.scale,
        contrast(*(reading.fired(-1, parts, weights, [label], names) for label in (chosen, rival))),
    )


def _rivals(labels: Any, kind: str, wanted: str | None, chosen: int) -> np.ndarray:
    """Which labels, each a tuple of names, answer to `wanted`; or all but the chosen one."""
    if wanted is None:
        return np.arange(len(labels)) != chosen
    if wanted in labels[chosen]:
        raise InputError(f"The model chose {wanted} itself. Name another {kind}.")
    rivals = np.array([wanted in label for label in labels])
    if not rivals.any():
        raise unknown_name(kind, wanted, sorted({name for label in labels for name in label}))
    return rivals


class _Chain:
    """The best path of a segmenter or tagger, to be set against others."""

    def __init__(self, reading: Reading, names: Any) -> None:
        self.reading, self.names, weights = reading, names, reading.step.weights_
        masks = reading.step._masker()(reading.tokens)
        slots = reading.slots(0, positions(len(masks.chosen)))
        self.emissions = emission_scores(weights.table, slots, masks, 0)
        self.transitions = transition_scores(weights.table, masks.transitions)
        self.path = viterbi(self.emissions, self.transitions)

    def against(self, item: int, rivals: np.ndarray) -> tuple[np.ndarray, float, Any]:
        """The best path with a rival label at one item, its margin, and its features."""
        forced = self.emissions.copy()
        forced[item] += log_mask(rivals)
        other = viterbi(forced, self.transitions)
        margin = self._score(self.emissions, self.path) - self._score(forced, other)
        if not np.isfinite(margin):
            raise InputError("The model had no choice here: a rule or the dictionary decides it.")
        fired = (self.reading.path_fired(path, self.names) for path in (self.path, other))
        return other, margin * self.reading.step.weights_.scale, contrast(*fired)

    def _score(self, emissions: np.ndarray, path: np.ndarray) -> float:
        steps = self.transitions[np.append(len(self.names), path[:-1]), path]
        return float(
            steps.sum(dtype=float) + emissions[np.arange(len(path)), path].sum(dtype=float)
        )


def explain_tag(model: Any, sample: Any, word: int, tag: str | None = None) -> Explanation:
    """Why a word has its tag rather than `tag`, a UPOS or XPOS; by default the runner-up."""
    reading, best = _start(model, Tagger, sample)
    _check_word(best, word)
    names = tag_names(reading.step.tags_)
    chain = _Chain(reading, names)
    rivals = _rivals(reading.step.tags_, "tag", tag, chain.path[word])
    path, margin, features = chain.against(word, rivals)
    chosen, rival = names[chain.path[word]], names[path[word]]
    question = f"Why is {_name(best, word + 1)} tagged {chosen} rather than {rival}?"
    return Explanation(question, best, reading.step._tagged([best], path, {})[0], margin, features)


def explain_boundary(model: Any, text: Any, offset: int) -> Explanation:
    """Why a word does, or does not, start at the character `text[offset]`."""
    reading, best = _start(model, Segmenter, text)
    check_integer("offset", offset, 0, max(len(best.surface) - 1, 0))
    units = reading.step._tokens([best]).units
    if offset not in units.starts:
        raise InputError(f"No word can start at offset {offset}: a rule decides that.")
    chain, unit = _Chain(reading, PLACES), int(np.searchsorted(units.starts, offset))
    starts = OPENS[chain.path[unit]]
    path, margin, features = chain.against(unit, starts != OPENS)
    place = f"{best.surface[max(offset - 2, 0) : offset]}|{best.surface[offset : offset + 2]}"
    question = f"Why is there {'a' if starts else 'no'} word boundary at {place}?"
    return Explanation(question, best, units.sentences(OPENS[path])[0], margin, features)
