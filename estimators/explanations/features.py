"""The features that one step of a model finds in one sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Final

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

from ...data.errors import InputError
from ...data.types.samples import as_sentences
from ...data.types.sentence import Sentence
from ...features.attributes.tokens import Tokens
from ...features.templates.compiler import Features
from ...features.templates.groups import Templates
from ...features.templates.kernel import Hashes, Parts, feature_slots
from ...features.templates.language import PartKind
from ...features.templates.naming import Namer
from ...features.types import Ints
from ..base import Samples
from ..learning.chain import positions, transition_scores
from ..learning.online import Weights
from ..steps import thawed_steps
from ..templated import TemplateEstimator
from .explanation import Fired


def reach_step[E: TemplateEstimator](
    model: BaseEstimator, kind: type[E], X: Samples
) -> tuple[E, list[Sentence]]:
    """The model's last step of this kind, and the samples as the steps before it leave them."""
    steps = thawed_steps(model)
    numbers = [number for number, step in enumerate(steps) if isinstance(step, kind)]
    if not numbers:
        raise InputError(f"This needs a model with a {kind.__name__}; got {model!r:.80}.")
    step = steps[numbers[-1]]
    check_is_fitted(step)
    sentences = as_sentences(
        make_pipeline(*steps[: numbers[-1]]).transform(X) if numbers[-1] else X
    )
    step._check_input(sentences)
    return step, sentences


class NamedFeatures(Namer):
    """Tokens with their templates' groups. `slots`, `fired` and `named` are for one sentence."""

    def __init__(self, features: Features, templates: Templates, tokens: Tokens) -> None:
        super().__init__(features, tokens)
        self.words = self.encoded.values
        self.groups = {template: group for group in templates for template in templates[group]}

    def slots(self, kind: PartKind, parts: Parts) -> Hashes:
        return feature_slots(self.features.plan(kind), self.words, parts)

    def fired(
        self,
        kind: PartKind,
        parts: Parts,
        weights: Weights,
        labels: Sequence[int] | np.ndarray | None = None,
        label_names: Sequence[str] = (),
    ) -> Iterator[Fired]:
        """The features of these parts, each under its part's label if they have labels."""
        slots = self.slots(kind, parts)
        if labels is None:
            return self.named(kind, parts, weights.table[slots] * weights.scale)
        amounts = weights.table[slots + np.asarray(labels)] * weights.scale
        return self.named(kind, parts, amounts, [label_names[n] for n in labels])

    def named(
        self, kind: PartKind, parts: Parts, weights: np.ndarray, labels: Sequence[str] = ()
    ) -> Iterator[Fired]:
        """The features of these parts, given `weights[template, part]` and each part's label."""
        endings = [f" → {label}" for label in labels] or [""] * parts.shape[1]
        number = self.features.index(kind)
        names = self.names(number, parts)
        for template, row, amounts in zip(
            self.features.templates[number], names, weights.tolist(), strict=True
        ):
            text = str(template)
            for name, ending, weight in zip(row, endings, amounts, strict=True):
                yield Fired(self.groups[text], text, name + ending, weight)


class SentenceFeatures[E: TemplateEstimator](NamedFeatures):
    """A sentence as one step of a model encodes it."""

    def __init__(self, step: E, sentence: Sentence) -> None:
        super().__init__(step._features, step.templates_, step._tokens([sentence]))
        self.step: Final = step

    def chain_slots(self, length: int) -> Hashes:
        """The slots of each item of a chain, whose templates have one kind of part."""
        [kind] = self.features.scope.kinds
        return self.slots(kind, positions(length))

    def path_fired(self, path: Ints, label_names: Sequence[str]) -> Iterator[Fired]:
        """The features and transitions of a chain's labels."""
        weights = self.step.weights_
        [kind] = self.features.scope.kinds
        yield from self.fired(kind, positions(len(path)), weights, path, label_names)
        moves = pairwise([len(label_names), *path.tolist()])
        yield from transitions_fired(weights, moves, label_names)


def transitions_fired(
    weights: Weights, moves: Iterable[tuple[int, int]], label_names: Sequence[str]
) -> Iterator[Fired]:
    """A chain's moves from one label to the next. The start is the label after the last."""
    count = len(label_names)
    transitions = transition_scores(weights.table, np.zeros((count + 1, count), np.float32))
    names = [*label_names, "<root>"]
    for before, label in moves:
        weight = float(transitions[before, label]) * weights.scale
        yield Fired("transitions", "transition", f"after {names[before]} → {names[label]}", weight)
