"""A log-linear classifier over many labels. It names spans, and identifies frames.

Besides its templates it weighs how often training had a label with the same key: a role with
its frame, or a frame with its word. All keys share those weights, so one example is enough.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from ...features.jit import kernel
from ...features.templates.kernel import Hashes, label_scores
from ...features.types import Bools, Floats, Ints, Order, Scores
from ..fitting import index_labels
from ..learning.online import Learner, Weights
from ..storage.state import check_range, require
from ..templated import check_weight_table
from .adagrad import KEPT, Trainer, ascend, step
from .parts import Choices, Key

KeyCounts = dict[str, dict[str, dict[int, int]]]  # each label's count, under both halves of a key
CountCodes = NDArray[np.uint8]

MAX_NAMES = 3_000  # of roles, or of frames

_LEVELS = np.array([0, 1, 2, 3, 3, 4], np.uint8)  # the five buckets of a label's count
_TOTALS = np.array([0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3], np.uint8)  # the four of a key's
_LEVEL_NAMES = ("0", "1", "2", "3-4", "5+")
_TOTAL_NAMES = ("0", "1-2", "3-9", "10+")
_CODES = 5 * 5 * 4  # two levels and a total; their weights end the table
CODE_VALUE = 4.0  # of the one count feature, so that it learns as fast as the many templates


@dataclass(frozen=True, eq=False)
class NameClassifier:
    """Gives each span its role's name, or each target its frame's."""

    labels: list[str]
    counts: KeyCounts
    weights: Weights

    @classmethod
    def fit(
        cls,
        choices: Choices,
        names: Sequence[str],
        weights: Floats,
        slot_count: int,
        trainer: Trainer,
        what: str,
        earlier: NameClassifier | None = None,
    ) -> NameClassifier:
        """Learn each choice's gold name, going on from any `earlier` classifier.

        `what` says in messages what is named.
        """
        known = earlier.labels if earlier else []
        labels, _ = index_labels([*known, *names], what, MAX_NAMES)
        labels = list(dict.fromkeys([*known, *labels]))
        index = {label: number for number, label in enumerate(labels)}
        gold = [index[name] for name in names]
        counts = deepcopy(earlier.counts) if earlier else {}
        for ((key, detail), label), count in Counter(zip(choices.keys, gold, strict=True)).items():
            tally = counts.setdefault(key, {}).setdefault(detail, {})
            tally[label] = tally.get(label, 0) + count
        codes = _count_codes(counts, choices.keys, len(labels), gold)
        arguments = choices.slots, codes, np.array(gold, np.int32)
        size = slot_count + len(labels) + _CODES
        start = earlier._with_room(len(labels) - len(known)) if earlier else None
        templates = choices.slots.shape[1]
        learned = trainer.run(_train_names, arguments, size, templates, weights, what, start)
        return cls(labels, counts, learned)

    def scores(self, choices: Choices) -> Scores:
        """[choice, label]: the weights of templates and counts, in units of `weights.scale`."""
        slots = np.ascontiguousarray(choices.slots.T)
        scores = label_scores(self.weights.table, slots, len(self.labels))
        return scores + self.count_scores(choices.keys)

    def count_scores(self, keys: Sequence[Key]) -> Scores:
        """The part of `scores` that comes from each label's counts under these keys."""
        codes = _count_codes(self.counts, keys, len(self.labels), [None] * len(keys))
        return np.float32(CODE_VALUE) * self.weights.table[-_CODES:][codes]

    def count_buckets(self, key: Key, label: int) -> tuple[str, str, str]:
        """The label's counts under half the key and under all of it, and that of every label."""
        code = _count_codes(self.counts, [key], len(self.labels), [None])[0, label]
        loose, exact, total = np.unravel_index(code, (5, 5, 4))
        return _LEVEL_NAMES[loose], _LEVEL_NAMES[exact], _TOTAL_NAMES[total]

    def predict_proba(
        self, choices: Choices, allowed: Sequence[Collection[str] | None] = ()
    ) -> Scores:
        """[choice, label]: the probabilities of each choice's allowed labels; None allows all."""
        scores = self.scores(choices)
        mask = np.ones(scores.shape, np.bool_)
        for row, names in enumerate(allowed):
            if names is not None:
                mask[row] = [label in names for label in self.labels]
        return mask * softmax(np.where(mask, self.weights.scale * scores, -1e9), axis=1)

    def check(self, place: str, slot_count: int) -> None:
        """Refuse a stored one whose parts do not fit together."""
        require(self.labels, f"{place}.labels is empty.")
        tallies = [tally for details in self.counts.values() for tally in details.values()]
        require(all(tallies), f"{place}.counts has a key with no labels.")
        seen = [label for tally in tallies for label in tally]
        check_range(f"{place}.counts", seen, 0, len(self.labels))
        check_weight_table(f"{place}.weights", self.weights, slot_count + len(self.labels) + _CODES)

    def _with_room(self, labels: int) -> Weights:
        """The weights, with room for more labels before those of the counts."""
        table = np.insert(self.weights.table, [-_CODES] * labels, 0)
        return Weights(table, self.weights.scale)


def _count_codes(
    counts: KeyCounts, keys: Sequence[Key], labels: int, left_out: Sequence[int | None]
) -> CountCodes:
    """[choice, label]: one number for the label's counts under the key and under its first half.

    In training, each choice's own label is `left_out`, as it will be in prediction.
    """
    cases: dict[tuple[Key, int | None], int] = {}
    rows = [cases.setdefault(case, len(cases)) for case in zip(keys, left_out, strict=True)]
    codes = np.empty((len(cases), labels), np.uint8)
    for row, ((key, detail), label) in zip(codes, cases, strict=True):
        loose, exact = np.zeros((2, labels), np.int64)
        for other, seen in counts.get(key, {}).items():
            loose[list(seen)] += list(seen.values())
            if other == detail:
                exact[list(seen)] = list(seen.values())
        if label is not None:
            loose[label] -= 1
            exact[label] -= 1
        levels = _LEVELS.take(loose, mode="clip") * 5 + _LEVELS.take(exact, mode="clip")
        row[:] = levels * 4 + _TOTALS.take(loose.sum(), mode="clip")
    return codes[rows]


@kernel
def _train_names(
    order: Order,
    kept: Bools,
    learner: Learner,
    features: Hashes,
    all_codes: CountCodes,
    gold: Ints,
) -> None:
    labels = all_codes.shape[1]
    first_code = len(learner.weights) - _CODES
    slots = np.empty((features.shape[1], 1), np.uint32)
    gradient = np.empty((1, labels))
    for turn, choice in enumerate(order):
        codes = all_codes[choice]
        count = 0
        for template in range(len(slots)):
            slots[count, 0] = features[choice, template]
            count += kept[turn, template]  # the next one overwrites a template that is dropped
        scores = label_scores(learner.weights, slots[:count], labels)[0]
        top = -np.inf
        for label in range(labels):
            code_weight = learner.weights[first_code + codes[label]]
            scores[label] = scores[label] / KEPT + CODE_VALUE * code_weight
            top = max(top, scores[label])
        total = 0.0
        for label in range(labels):
            gradient[0, label] = np.exp(scores[label] - top)
            total += gradient[0, label]
        code_gradient = np.zeros(_CODES)
        for label in range(labels):
            gradient[0, label] = (label == gold[choice]) - gradient[0, label] / total
            code_gradient[codes[label]] += gradient[0, label]
        ascend(learner, slots[:count], gradient)
        for code in range(_CODES):
            step(learner, first_code + code, code_gradient[code])
        learner.clock[0] += 1
