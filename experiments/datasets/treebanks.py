"""The trees in the `ud` scheme that the bundled analyzer learns from, and those held out."""

from pathlib import Path
from typing import NamedTuple

from ...data import (
    Sentence,
    convert,
    fetch_ud_chinese_cfl,
    fetch_ud_chinese_gsd,
    fetch_ud_chinese_hk,
    read_conllu,
)
from ...data.schemes.clauses import label_arguments, label_clauses
from ...data.schemes.conversion import FINAL_RULES, rewrite
from ...data.schemes.nodes import Nodes
from ...data.schemes.nominals import label_modifiers
from ...data.schemes.words import join_complements
from .everyday import load_everyday

_HELD_OUT_FILMS = (range(176, 410), range(547, 650))  # the second and fourth of HK's five texts
_HELD_OUT_WRITERS = "ADGJMX"  # every third of CFL's
_SPLIT_IN_HK = ("是否", "会否", "能否", "今天", "没有", "今年", "今次")


class Parts(NamedTuple):
    train: list[Sentence]
    held_out: list[Sentence]


def split_hk(data: Path) -> Parts:
    parts = Parts([], [])
    for row, tree in enumerate(fetch_ud_chinese_hk(data_home=data).data):
        is_held_out = any(row in film for film in _HELD_OUT_FILMS)
        (parts.held_out if is_held_out else parts.train).append(tree)
    return parts


def split_cfl(data: Path) -> Parts:
    parts = Parts([], [])
    for tree in fetch_ud_chinese_cfl(data_home=data).data:
        name = next(line for line in tree.comments if line.startswith("# sent_id"))
        is_held_out = name.partition("CFL_")[2][0] in _HELD_OUT_WRITERS
        (parts.held_out if is_held_out else parts.train).append(tree)
    return parts


def load_treebanks(data: Path) -> list[Sentence]:
    """GSD's training part and the everyday trees, converted, and two thirds of HK and CFL."""
    converted = convert(fetch_ud_chinese_gsd(data_home=data).data + load_everyday(), "gsd", "ud")
    rules = (_join_split_words, join_complements, label_modifiers, label_clauses, label_arguments)
    others = split_hk(data).train + split_cfl(data).train
    return converted + [rewrite(tree, (*rules, *FINAL_RULES)) for tree in others]


def load_genres() -> list[Sentence]:
    """Model-labelled trees in the styles of news, law, reports, fiction, manuals and reviews."""
    return read_conllu(Path(__file__).with_name("genres.model-labelled.conllu"))


def _join_split_words(nodes: Nodes) -> None:
    """HK has 今/天 and 是/否, where the other trees have one word, and 是否 is an adverb."""
    for left, right in nodes.touching():
        if left.key + right.key in _SPLIT_IN_HK and (left.head is right or right.head is left):
            word = nodes.join(left, right, left if right.key == "否" else right)
            if word.key == "是否" and word.has("ccomp"):
                verb = word.dependents("ccomp")[0]
                verb.replace(word, "advmod")
                word.give_children(verb)
                word.upos = "ADV"
