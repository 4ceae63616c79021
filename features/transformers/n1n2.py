"""The seven features of Yang Quan's N1+N2 paper."""

from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from ...data.errors import InputError, check_option
from ...data.resources.cilin import Cilin
from ...data.resources.senses import MARKS
from ...data.text.vocabulary import index_words
from ...data.types.pairs import as_pairs

PAPER_FEATURES = ("similarity", "level1", "level2", "level3", "level4", "level5", "mark")

_NUMBERS = [f"{number:02}" for number in range(1, 100)]
_SYMBOLS = (ascii_uppercase, ascii_lowercase, _NUMBERS, ascii_uppercase, _NUMBERS, MARKS)


class N1N2Features(TransformerMixin, BaseEstimator):
    """Two nouns as seven features: their similarity, and their symbols at each place in a code.

    The similarity is the depth of the common ancestor in Cilin, from 0 to 5. The other six are
    categories. Of several senses, the closest two are used. There is nothing to learn.

    Parameters
    ----------
    encode : {"ordinal", "text"}, default="ordinal"
        "ordinal" gives integers, which any classifier takes: 100 times the first noun's symbol
        plus the second's, counted from 1, with 0 for an unknown noun. "text" gives the symbols.
    cilin : Cilin, optional
        By default, the installed one.

    Examples
    --------
    >>> N1N2Features(encode="text").transform([("青菜", "萝卜")]).tolist()
    [[4.0, 'B B', 'h h', '06 06', 'A A', '02 25', '= =']]
    >>> N1N2Features().transform([("青菜", "萝卜")]).tolist()
    [[4, 202, 808, 606, 101, 225, 101]]
    """

    n_features_in_: int

    def __init__(self, *, encode: str = "ordinal", cilin: Cilin | None = None) -> None:
        self.encode = encode
        self.cilin = cilin

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        """Check the pairs and the parameters. There is nothing to learn.

        Parameters
        ----------
        X : list, array or DataFrame
            Pairs of nouns.
        y : ignored

        Returns
        -------
        self
        """
        self._checked_cilin()
        as_pairs(X)
        self.n_features_in_ = 2
        return self

    def transform(self, X: Iterable[Any]) -> np.ndarray:
        """Compute the features.

        Parameters
        ----------
        X : list, array or DataFrame
            Pairs of nouns.

        Returns
        -------
        ndarray
            A row for each pair, and seven columns.
        """
        cilin = self._checked_cilin()
        words, pairs = index_words(X)
        depth, lines = cilin.senses(words).closest(pairs, cilin.paths.depth)
        first, second = cilin.paths.symbols[lines.T]
        if self.encode == "ordinal":
            return np.column_stack([depth, 100 * first + second])
        names = [np.array(["?", *symbols], object) for symbols in _SYMBOLS]
        texts = [name[first[:, n]] + " " + name[second[:, n]] for n, name in enumerate(names)]
        return np.column_stack([depth.astype(np.float64), *texts])

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Name the columns.

        Parameters
        ----------
        input_features : ignored

        Returns
        -------
        ndarray of str
        """
        return np.array(PAPER_FEATURES, object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags

    def _checked_cilin(self) -> Cilin:
        check_option("encode", self.encode, ("ordinal", "text"))
        if not isinstance(self.cilin, Cilin | None):
            raise InputError(f"cilin must be a Cilin, as in Cilin(path); got {self.cilin!r:.60}.")
        return Cilin() if self.cilin is None else self.cilin
