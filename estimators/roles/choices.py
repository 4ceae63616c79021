"""A log-linear choice among many labels. It names spans, and identifies frames.

Besides its templates it weighs how often training had a label with the same key: a role with
its frame, or a frame with its word. All keys share those weights, so one example is enough.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from ...data.errors import InputError
from ...features.jit import kernel
from ...features.templates.kernel import Hashes, label_scores
from ..learning.online import Learner, Weights
from ..storage.state import check_range, require
from ..templated import check_weight_table
from .likelihood import KEPT, Flags, Trainer, ascend, step

Key = tuple[str, str]  # such as a frame, and a span's side of the target
Tally = dict[str, dict[str, dict[int, int]]]  # the count of each label, under both halves of a key
Codes = NDArray[np.uint8]

MAX_NAMES = 3_000  # of roles, or of frames

_LEVELS = np.array([0, 1, 2, 3, 3, 4], np.uint8)  # of a label's count
_TOTALS = np.array([0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3], np.uint8)  # of a key's
_CODES = 5 * 5 * 4
CODE_VALUE = 4.0  # of the one count feature, so that it learns as fast as the many templates


class Chooser(NamedTuple):
    labels: list[str]
    counts: Tally
    weights: Weights

    def check(self, place: str, bits: int) -> None:
        """Refuse a stored one whose parts do not fit together."""
        require(self.labels, f"{place}.labels is empty.")
        seen = [label for key in self.counts.values() for own in key.values() for label in own]
        check_range(f"{place}.counts", seen, 0, len(self.labels))
        check_weight_table(f"{place}.weights", self.weights, 2**bits + len(self.labels) + _CODES)

    def chances(
        self,
        slots: Hashes,
        keys: Sequence[Key],
        allowed: Sequence[Collection[str] | None],
        bits: int,
    ) -> NDArray[np.float32]:
        """[choice, label]: the probabilities of each choice's allowed labels; None allows all."""
        labels = len(self.labels)
        table = self.weights.table
        scores = label_scores(table, np.ascontiguousarray(slots.T), labels)
        scores += np.float32(CODE_VALUE) * table[-_CODES:][count_codes(self.counts, keys, labels)]
        possible = np.ones(scores.shape, np.bool_)
        for row, names in enumerate(allowed):
            if names is not None:
                possible[row] = [label in names for label in self.labels]
        return possible * softmax(np.where(possible, self.weights.scale * scores, -1e9), axis=1)


def fit_chooser(
    slots: Hashes,
    keys: Sequence[Key],
    names: Sequence[str],
    weights: np.ndarray,
    bits: int,
    trainer: Trainer,
    what: str,
) -> Chooser:
    """`slots` has a row for each choice, and `names` its gold label."""
    index = {name: number for number, name in enumerate(sorted(set(names)))}
    if len(index) > MAX_NAMES:
        raise InputError(
            f"Found {len(index):,} distinct {what}, over the limit of {MAX_NAMES:,}. "
            f"Is a column shifted? Some are {list(index)[:3]}."
        )
    gold = [index[name] for name in names]
    counts: Tally = {}
    for ((key, detail), label), count in Counter(zip(keys, gold, strict=True)).items():
        counts.setdefault(key, {}).setdefault(detail, {})[label] = count
    arguments = slots, count_codes(counts, keys, len(index), gold), np.array(gold, np.int32)
    size = 2**bits + len(index) + _CODES
    learned = trainer.run(_train_choices, arguments, size, slots.shape[1], weights, what)
    return Chooser(list(index), counts, learned)


def count_codes(
    counts: Tally, keys: Sequence[Key], labels: int, own: Sequence[int] | None = None
) -> Codes:
    """[choice, label]: one number for the label's counts under the key and under its first half.

    In training, each choice's `own` label is left out, as it will be in prediction.
    """
    cases = list(zip(keys, [None] * len(keys) if own is None else own, strict=True))
    codes = {}
    for (key, detail), label in set(cases):
        loose, exact = np.zeros((2, labels), np.int64)
        for other, seen in counts.get(key, {}).items():
            loose[list(seen)] += list(seen.values())
            if other == detail:
                exact[list(seen)] = list(seen.values())
        if label is not None:
            loose[label] -= 1
            exact[label] -= 1
        levels = _LEVELS.take(loose, mode="clip") * 5 + _LEVELS.take(exact, mode="clip")
        codes[(key, detail), label] = levels * 4 + _TOTALS.take(loose.sum(), mode="clip")
    return np.array([codes[case] for case in cases], np.uint8).reshape(len(keys), labels)


@kernel
def _train_choices(
    order: NDArray[np.int64],
    kept: Flags,
    learner: Learner,
    features: Hashes,
    all_codes: Codes,
    gold: NDArray[np.int32],
) -> None:
    labels, first_code = all_codes.shape[1], len(learner.weights) - _CODES
    slots, gradient = np.empty((features.shape[1], 1), np.uint32), np.empty((1, labels))
    for turn, choice in enumerate(order):
        count, codes = 0, all_codes[choice]
        for template in range(len(slots)):
            slots[count, 0] = features[choice, template]
            count += kept[turn, template]
        scores, top, total = label_scores(learner.weights, slots[:count], labels)[0], -np.inf, 0.0
        for label in range(labels):
            scores[label] = (
                scores[label] / KEPT + CODE_VALUE * learner.weights[first_code + codes[label]]
            )
            top = max(top, scores[label])
        for label in range(labels):
            gradient[0, label] = np.exp(scores[label] - top)
            total += gradient[0, label]
        of_codes = np.zeros(_CODES)
        for label in range(labels):
            gradient[0, label] = (label == gold[choice]) - gradient[0, label] / total
            of_codes[codes[label]] += gradient[0, label]
        ascend(learner, slots[:count], gradient)
        for code in range(_CODES):
            step(learner, first_code + code, of_codes[code])
        learner.clock[0] += 1
