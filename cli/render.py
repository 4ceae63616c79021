"""A command's results as text, in the format that --to names."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from ..data.display.tables import Columns, Table
from ..data.formats.registry import get_function, iter_table
from ..data.types.sentence import Sentence
from ..data.types.tree import Tree


def render(form: str, results: Sequence[Sentence | Tree], lines: Sequence[int], first: int) -> str:
    """`lines` are the results' source lines, and `first` is the first one's number."""
    if results and isinstance(results[0], Tree):
        return "".join(map(get_function(form, "tree"), results, lines))
    return "".join(map(get_function(form, "sentence"), results, count(first), lines))


def iter_columns(form: str, batches: Iterable[Columns]) -> Iterator[str]:
    """One table, with two decimals. It is streamed if the format allows that."""
    return iter_table(form, (Table.from_columns(columns, ".2f") for columns in batches))


def format_scores(scores: Mapping[str, float], form: str = "scores") -> str:
    """Scores from 0 to 1, in percent."""
    percents = {name: round(100.0 * score, 2) for name, score in scores.items()}
    if form == "jsonl":
        return json.dumps(percents) + "\n"
    if form == "scores":
        return "".join(f"{name}\t{score:.2f}\n" for name, score in percents.items())
    return "".join(iter_columns(form, [{"metric": percents.keys(), "score": percents.values()}]))
