"""The columns that a user adds to `N1N2Classifier`, and the table that its forest reads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...data.errors import InputError, SampleError, unknown_name
from ...data.text.folding import fold
from ...data.types.pairs import Pair, as_pairs
from ...data.types.samples import as_list
from ...features.transformers.indicators import Named, group_of, is_text
from ...features.transformers.noun_context import CONTEXT_GROUPS, context_columns

MAX_VALUES = 16  # of a column of text, those that the forest can test

Source = Mapping[Any, Any] | Callable[[str, str], Any]
Feature = str | tuple[str, Source] | Callable[[str, str], Any]


class PairColumns(NamedTuple):
    """Pairs of nouns, with the columns that do not come from the built-in word lists."""

    pairs: list[Pair]
    extra: Named

    def take(self, rows: NDArray[np.intp]) -> PairColumns:
        extra = {name: column[rows] for name, column in self.extra.items()}
        return PairColumns([self.pairs[row] for row in rows.tolist()], extra)

    def batches(self, size: int) -> Iterator[PairColumns]:
        for start in range(0, len(self.pairs), size):
            extra = {name: column[start : start + size] for name, column in self.extra.items()}
            yield PairColumns(self.pairs[start : start + size], extra)

    def check_context(self) -> None:
        """Refuse a group of the context if no pair has one."""
        for name, column in self.extra.items():
            if group_of(name) in CONTEXT_GROUPS and len(column) and not (column != "").any():
                raise InputError(
                    f"The feature {group_of(name)!r} can never fire: no pair has a sentence. "
                    "Take the pairs from find_noun_pairs."
                )

    def varying(self) -> PairColumns:
        """Less the columns with one value, which could change a model only by chance."""
        extra = {name: column for name, column in self.extra.items() if _varies(column)}
        return PairColumns(self.pairs, extra)

    def only(self, names: Sequence[str]) -> PairColumns:
        """With just the columns that a forest with these feature names was given."""
        wanted = _layout(tuple(names)).are_text
        return PairColumns(self.pairs, {n: c for n, c in self.extra.items() if n in wanted})


def name_features(features: object, built_in: Collection[str]) -> dict[str, Source | None]:
    """Each feature's source by its name. A built-in group, or a column of X, has None."""
    if isinstance(features, str) or not isinstance(features, Sequence | np.ndarray):
        raise InputError(f'features must be a list, as in ["codes"]; got {features!r:.60}.')
    named: dict[str, Source | None] = {}
    for item in features:
        match item:
            case str():
                name, source = str(item), None
            case (str() as name, source) if isinstance(source, Mapping) or callable(source):
                pass
            case _ if callable(item) and hasattr(item, "__name__"):
                name, source = item.__name__, item
            case _:
                raise InputError(
                    "Each of features must be a name, a function of two nouns, or a name with a "
                    f"dict or a function; got {item!r:.60}."
                )
        if name in named or (source is not None and name in built_in):
            raise InputError(f"Two features are named {name!r}. Rename one.")
        if not name or {":", "="} & set(name):
            raise InputError(f"A feature needs a name without ':' or '='; got {name!r}.")
        named[name] = source
    return named


def read_columns(
    X: Any, features: Mapping[str, Source | None], built_in: Collection[str], fitting: bool = False
) -> PairColumns:
    """The pairs of X, with the columns of each feature that is not built in."""
    given: list[object] = list(getattr(X, "columns", ()))
    samples = X if getattr(X, "ndim", 1) == 2 else as_list(X)
    pairs = as_pairs(samples)
    extra = context_columns(samples if isinstance(samples, list) else pairs, features)
    for name, source in features.items():
        if name in built_in:
            continue
        if isinstance(source, Mapping):
            table = _look_up(name, source, pairs, fitting)
        elif source is not None:
            table = pd.DataFrame([source(*pair) for pair in pairs])
        elif given.count(name) == 1:
            table = pd.DataFrame({"value": X[name]})
        else:
            raise unknown_name("feature, or column of X:", name, map(str, [*built_in, *given]))
        for key, column in table.items():
            extra[f"{name}:{key or 'value'}"] = _checked(name, column)
    return PairColumns(pairs, extra)


def feature_coverage(
    X: Any, features: Mapping[str, Source | None], built_in: Collection[str]
) -> dict[str, float]:
    """The share of pairs that each feature finds in its dict, or else gives more than 0 or ""."""
    found = {
        name: dict.fromkeys(source, 1) if isinstance(source, Mapping) else source
        for name, source in features.items()
    }
    fires = defaultdict(list)
    for name, column in read_columns(X, found, built_in, fitting=True).extra.items():
        fires[group_of(name)].append(column != column.dtype.type())
    return {name: float(np.any(fires.get(name, [True]), axis=0).mean()) for name in features}


def _look_up(name: str, values: Mapping[Any, Any], pairs: list[Pair], fitting: bool) -> Any:
    """A column for each noun, or one for the pair. A missing number is below all the others."""
    by_word = all(isinstance(key, str) for key in values)
    keys = [(key,) for key in values] if by_word else as_pairs(list(values), f"the keys of {name}")
    folded = dict(zip(map(_folded, keys), values.values(), strict=True))
    both = list(map(_folded, pairs))
    each = {"n1": [pair[:1] for pair in both], "n2": [pair[1:] for pair in both]}
    wanted = each if by_word else {"value": both}
    if fitting and all(folded.keys().isdisjoint(column) for column in wanted.values()):
        raise InputError(f"The feature {name!r} can never fire: no key matches a training pair.")
    numbers = all(isinstance(value, Real) for value in folded.values())
    missing = min(folded.values(), default=0) - 1 if numbers else ""
    return pd.DataFrame(
        {side: [folded.get(key, missing) for key in column] for side, column in wanted.items()}
    )


def _folded(nouns: Sequence[Any]) -> tuple[str, ...]:
    return tuple(fold(getattr(noun, "surface", noun).strip()) for noun in nouns)


def _checked(name: str, column: pd.Series) -> np.ndarray:
    """As numbers, if it holds them, and otherwise as text."""
    column = column.infer_objects()
    faulty = column.isna().to_numpy()
    numeric = pd.api.types.is_numeric_dtype(column)
    if numeric and not faulty.any():
        faulty = np.abs(column.to_numpy(np.float64)) > np.finfo(np.float32).max
    if faulty.any():
        row = int(faulty.argmax())
        cause = (
            f"of X: the feature {name!r} is {column.iloc[row]}. Give it text or a finite number."
        )
        raise SampleError(row, cause, "Row")
    return column.to_numpy(np.float64 if numeric else str)


def _varies(column: np.ndarray) -> bool:
    return bool((column != column[0]).any())


def forest_names(columns: Named) -> list[str]:
    """What a random forest can test: numbers that vary, and "name=value" for common texts."""
    names = []
    for name, column in columns.items():
        if not _varies(column):
            continue
        if is_text(column):
            common = Counter(column.tolist()).most_common(MAX_VALUES)
            names += [f"{name}={value}" for value, _ in common]
        else:
            names.append(name)
    return names


def forest_table(columns: Named, names: Sequence[str], count: int) -> NDArray[np.float32]:
    """The columns with these names, which `forest_names` gave, side by side."""
    layout = _layout(tuple(names))
    given = {name: column.dtype.kind == "U" for name, column in columns.items()}
    if not layout.are_text.items() <= given.items():
        for name, of_text in layout.are_text.items():
            if is_text(_column(columns, name)) != of_text:
                wanted = "text" if of_text else "numbers"
                raise InputError(f"The feature {name!r} must be {wanted}.")
    numbers = np.array([columns[name] for name in layout.numbers], np.float32).reshape(-1, count)
    tests = [columns[name] == values for name, values in layout.texts.items()]
    return np.concatenate([numbers, *tests])[layout.order].T


class _ForestLayout(NamedTuple):
    are_text: dict[str, bool]
    numbers: list[str]
    texts: dict[str, np.ndarray]  # each column's tested values, one in a row
    order: NDArray[np.intp]  # each name's place among the numbers and then those values


@lru_cache(16)
def _layout(names: tuple[str, ...]) -> _ForestLayout:
    numbers = [name for name in names if "=" not in name]
    texts = defaultdict(list)
    for name, of_text, value in (full.partition("=") for full in names):
        if of_text:
            texts[name].append(value)
    grouped = [*numbers, *(f"{name}={value}" for name in texts for value in texts[name])]
    places = {name: place for place, name in enumerate(grouped)}
    return _ForestLayout(
        dict.fromkeys(numbers, False) | dict.fromkeys(texts, True),
        numbers,
        {name: np.array(values)[:, None] for name, values in texts.items()},
        np.array([places[name] for name in names]),
    )


def paper_table(columns: Named, names: Sequence[str]) -> np.ndarray:
    """The columns with these names side by side, for `C45Forest`, which takes text as it is."""
    chosen = [_column(columns, name) for name in names]
    return np.array(chosen, object if any(map(is_text, chosen)) else None).T


def _column(columns: Named, name: str) -> np.ndarray:
    if name not in columns:
        raise unknown_name("feature in this model:", name, columns)
    return columns[name]
