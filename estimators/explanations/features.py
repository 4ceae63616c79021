"""One sentence as one step of a model sees it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

from ...data.errors import InputError
from ...data.types.samples import as_sentences
from ...data.types.sentence import Sentence
from ...features.templates.kernel import Parts, feature_slots
from ..base import steps_of
from ..learning.chain import positions, transition_scores
from ..learning.online import Weights
from ..templated import TemplateEstimator
from .explanation import Fired


def reach_step(model: Any, kind: type, X: Any) -> tuple[Any, list[Sentence]]:
    """The model's last step of this kind, and the samples as the steps before it leave them."""
    steps = steps_of(model)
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


class Reading:
    def __init__(self, step: TemplateEstimator, sentence: Sentence) -> None:
        self.step: Any = step
        self.features, self.tokens = step._features, step._tokens([sentence])
        self.words = self.features.encode(self.tokens).values
        templates = step.templates_
        self._groups = {template: group for group in templates for template in templates[group]}

    def slots(self, kind: int, parts: Parts) -> np.ndarray:
        return feature_slots(self.features.plans[kind], self.words, parts)

    def fired(
        self,
        kind: int,
        parts: Parts,
        weights: Weights,
        labels: Sequence[int] | np.ndarray | None = None,
        label_names: Sequence[str] = (),
    ) -> Iterator[Fired]:
        """The features of these parts, each under its part's label if they have labels."""
        slots, endings = self.slots(kind, parts), [""] * parts.shape[1]
        if labels is not None:
            slots, endings = slots + np.asarray(labels), [f" → {label_names[n]}" for n in labels]
        names = self.features.names(kind, self.tokens, parts)
        values = (weights.table[slots] * weights.scale).tolist()
        for template, row, amounts in zip(
            self.features.templates[kind], names, values, strict=True
        ):
            text = str(template)
            for name, ending, weight in zip(row, endings, amounts, strict=True):
                yield Fired(self._groups[text], text, name + ending, weight)

    def path_fired(self, path: np.ndarray, label_names: Sequence[str]) -> Iterator[Fired]:
        """The features and transitions of a chain's labels."""
        weights, count = self.step.weights_, len(label_names)
        yield from self.fired(0, positions(len(path)), weights, path, label_names)
        transitions = transition_scores(weights.table, np.zeros((count + 1, count), np.float32))
        for before, label in zip([count, *path], path, strict=False):
            name = f"after {[*label_names, '<root>'][before]} → {label_names[label]}"
            weight = float(transitions[before, label]) * weights.scale
            yield Fired("transitions", "transition", name, weight)
