"""Files of premises and hypotheses."""

from ..files import StrPath
from ..types.chunk import ENTAILMENT, UNKNOWN
from .pairs import PairTable, read_pairs

_SPELLINGS = {
    ENTAILMENT: "entailment entails entailed 蕴含 蕴涵 yes y true",
    UNKNOWN: "unknown neutral contradiction not_entailment non-entailment 中立 中性 矛盾 未知 无关 "
    "不蕴含 no n false -",
}
_LABELS = {word: label for label, words in _SPELLINGS.items() for word in words.split()}


def read_entailment_pairs(path: StrPath, encoding: str = "utf-8") -> PairTable:
    """Read TSV, CSV or JSON Lines. Every label becomes "entailment" or "unknown"."""
    return read_pairs(
        path, first=("前提", "p"), second=("假设", "h"), labels=_LABELS, encoding=encoding
    )
