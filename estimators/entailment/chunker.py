"""The estimator that finds entailment chunks by rule."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from ...data.errors import InputError, SampleError, unknown_name
from ...data.files import StrPath, source_name
from ...data.formats.entailment_pairs import ENTAILMENT_LABELS, read_entailment_pairs
from ...data.limits import MAX_PAIR_LENGTH
from ...data.types.chunk import ENTAILMENT, UNKNOWN, Chunk, Judgement
from ...data.types.pairs import as_pairs
from ...data.types.samples import as_targets
from ...data.types.sentence import Sentence
from ..base import Estimator, Samples
from ..storage.persistence import load, shared_analyzer
from ..validation import OneOf
from .edit import Guard, Rule
from .guards import GUARDS
from .judgement import judge, new_words
from .rules import RULES
from .synonyms import LEVELS
from .trees import letters
from .view import View, has_words

_BATCH = 2_000  # pairs parsed together
_TOO_LONG = Judgement(UNKNOWN, f"A sentence is over the limit of {MAX_PAIR_LENGTH:,} characters.")
_EMPTY = Judgement(UNKNOWN, "A sentence has no words.")


class EntailmentChunker(Estimator):
    """Find the chunks whose syntax makes a hypothesis follow from a premise.

    The rules are those of Jin et al. (2019), with five more. A word may be dropped only where its
    context is known to be upward, and added only where it is downward. It needs no training.

    A sample is a pair of strings, or of `Sentence`s with UD or LTP trees. `score` is accuracy. Gold
    labels may be spelt as in files: 蕴含 is "entailment", and "neutral" and "contradiction" are
    "unknown".

    Parameters
    ----------
    rules : list of str or callable, default=all
        Names from `RULES`, and functions from a `View` to `Edit`s.
    guards : list of str or callable, default=all
        Names from `GUARDS`, and functions from a `View` and an `Edit` to the word that forbids
        the edit, or None.
    synonyms : {"none", "forms", "all"}, default="forms"
        Which words on one `=` line of Cilin may stand for each other. "forms" allows only forms
        of one root, such as 玩 and 玩耍.
    analyzer : estimator, str or Path, optional
        What parses a sample that has no tree, or its model file. By default, the bundled "ud".

    Examples
    --------
    >>> chunker = EntailmentChunker()
    >>> pairs = [("小偷被警察抓住了。", "警察抓住了小偷。"), ("他没买新车。", "他没买车。")]
    >>> chunker.predict(pairs).tolist()
    ['entailment', 'unknown']
    >>> chunker.chunks(pairs)[0]
    [Chunk(rule='bei', type='语序变化', premise=(0, 8), hypothesis=(0, 7))]
    """

    _metric = "entailment_accuracy"
    _ablates = "rules"
    _constraints = {"synonyms": OneOf(LEVELS)}

    def __init__(
        self,
        *,
        rules: Sequence[str | Rule] = tuple(RULES),
        guards: Sequence[str | Guard] = tuple(GUARDS),
        synonyms: str = "forms",
        analyzer: Any = None,
    ) -> None:
        self.rules = rules
        self.guards = guards
        self.synonyms = synonyms
        self.analyzer = analyzer

    def __sklearn_clone__(self) -> Self:
        """A fitted `analyzer` is shared, since cloning would unfit it."""
        return type(self)(**self.get_params(deep=False))

    @property
    def classes_(self) -> np.ndarray:
        """The two answers: "entailment" and "unknown"."""
        return np.array([ENTAILMENT, UNKNOWN])

    def fit(self, X: Samples, y: Samples | None = None) -> Self:
        """Check the parameters and the samples. Nothing is learned.

        Parameters
        ----------
        X : list of pairs, or a table of two columns
            Premises and hypotheses.
        y : list of str, optional
            Their labels. They are only checked.

        Returns
        -------
        self
        """
        self._rules_and_guards()
        pairs = as_pairs(X)
        if not pairs:
            raise InputError("EntailmentChunker cannot be fitted on no samples.")
        if y is not None:
            ENTAILMENT_LABELS.read(as_targets(y, len(pairs)), "y")
        return self

    def predict(self, X: Samples) -> np.ndarray:
        """Label each pair.

        Parameters
        ----------
        X : list of pairs, or a table of two columns
            Premises and hypotheses.

        Returns
        -------
        ndarray of str
            "entailment" or "unknown" for each pair.
        """
        return np.array([answer.label for answer in self.explain(X)], self.classes_.dtype)

    def chunks(self, X: Samples) -> list[list[Chunk]]:
        """Find the chunks of each pair.

        Parameters
        ----------
        X : list of pairs, or a table of two columns
            Premises and hypotheses.

        Returns
        -------
        list of list of Chunk
            A pair that is "unknown" has none.
        """
        return [list(answer.chunks) for answer in self.explain(X)]

    def explain(self, X: Samples) -> list[Judgement]:
        """Judge each pair, and say why.

        Parameters
        ----------
        X : list of pairs, or a table of two columns
            Premises and hypotheses.

        Returns
        -------
        list of Judgement
            Each pair's `label`, its `reason` and its `chunks`.
        """
        rules, guards = self._rules_and_guards()
        pairs = as_pairs(X)
        is_built_in = all(RULES.get(name) is rule for name, rule in rules.items())
        answers = {}
        for row, pair in enumerate(pairs):
            premise, hypothesis = map(_text, pair)
            if max(len(premise), len(hypothesis)) > MAX_PAIR_LENGTH:
                answers[row] = _TOO_LONG
            elif is_built_in and (answer := new_words(premise, hypothesis, self.synonyms)):
                answers[row] = answer
            elif not (has_words(premise) and has_words(hypothesis)):
                answers[row] = _EMPTY
        rows = [row for row in range(len(pairs)) if row not in answers]
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            members = [member for row in batch for member in pairs[row]]
            views = map(View, self._parse(members), map(_closed, members), strict=True)
            for row in batch:
                try:
                    premise, hypothesis = next(views), next(views)
                except InputError as error:
                    raise SampleError(row, f": {error}", "Row") from None
                answers[row] = judge(premise, hypothesis, rules, guards, self.synonyms)
        return [answers[row] for row in range(len(pairs))]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return True

    @staticmethod
    def _read_gold(path: StrPath, encoding: str) -> tuple[list[tuple[str, str]], list[str]]:
        table = read_entailment_pairs(path, encoding)
        if table.labels is None:
            raise InputError(f"{source_name(path)} has no column of labels.")
        return table.pairs, table.labels

    def _rules_and_guards(self) -> tuple[dict[str, Rule], dict[str, Guard]]:
        self._check_params()
        return _chosen("rule", self.rules, RULES), _chosen("guard", self.guards, GUARDS)

    def _parse(self, members: list[str | Sentence]) -> list[Sentence]:
        """Each member's own tree, or else the analyzer's. Equal texts are parsed once."""
        trees = list(map(_tree, members))
        raw = list(dict.fromkeys(_text(m) for m, t in zip(members, trees, strict=True) if not t))
        found = self._analyzer().predict(list(map(for_parsing, raw))) if raw else []
        parsed = dict(zip(raw, found, strict=True))
        if not all(map(_tree, parsed.values())):
            raise InputError(f"analyzer must give trees; {self.analyzer!r:.60} gives none.")
        return [tree or parsed[_text(m)] for m, tree in zip(members, trees, strict=True)]

    def _analyzer(self) -> Any:
        if self.analyzer is None:
            return shared_analyzer("ud")
        return self.analyzer if hasattr(self.analyzer, "predict") else load(self.analyzer)


def for_parsing(text: str) -> str:
    """The text as the analyzer gets it, so that neither its script nor its end changes a tree."""
    return letters(_closed(text))


def _text(member: str | Sentence) -> str:
    return member if isinstance(member, str) else member.surface


def _closed(member: str | Sentence) -> str:
    """The text, with a full stop if it has none and is still to be parsed."""
    text = _text(member)
    return text + "。" if _tree(member) is None and text.rstrip()[-1:].isalnum() else text


def _tree(member: Any) -> Sentence | None:
    return member if isinstance(member, Sentence) and member.heads and member.relations else None


def _chosen(kind: str, wanted: Any, known: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        raise InputError(f"{kind}s must be a list of names or functions; got {wanted!r:.60}.")
    chosen = {}
    for item in wanted:
        if callable(item):
            chosen[getattr(item, "__name__", repr(item))] = item
        elif isinstance(item, str) and item in known:
            chosen[item] = known[item]
        else:
            raise unknown_name(kind, item, known)
    return chosen
