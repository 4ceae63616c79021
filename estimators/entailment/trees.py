"""A tree's words as the rules need them: in one script, and cut one way whatever the segmenter."""

import re
from functools import lru_cache

from ...data.errors import InputError
from ...data.schemes.foreign import ud_nodes
from ...data.schemes.nodes import Node, Nodes, vocabulary
from ...data.text.folding import fold
from ...data.types.sentence import Sentence, find_offsets, unchecked
from . import lexicon, senses, taxonomy

# Simplified script has these characters too, so folding leaves them.
_VARIANTS = re.compile("著|甚(?=么)|瞭(?=解)")
# Trees make a noun of a localizer with two syllables, though 桌子旁边 is built as 桌子旁 is.
_SIDES = vocabulary("旁边 前面 后面 上面 下面 里面 外面 中间 身边 附近 周围 对面")
_GROUNDS = "水雪空海山路街地墙车船桌床树河湖草头手身脸嘴室屋店台家梦心戏剧画片书"
# Words that one segmenter joins and another splits: the word's tags, and its suffix's labels.
_SUFFIXED = [
    (re.compile("[^我你他她它咱]+们|.*[孩花鸟]儿"), "NOUN PROPN", "PART", "flat"),
    (re.compile("[穿戴拿抱背骑坐站躺看指推拉牵举带提笑]着"), "VERB", "AUX", "aux"),
    (re.compile(f"[{_GROUNDS}][上里中内边旁]"), "NOUN", "ADP", "case:loc"),
]
_OBJECTS = "饭菜书信酒茶水奶肉鱼花球车马狗猫鸟碗衣鞋报梨药"


@lru_cache(maxsize=2**13)
def letters(text: str) -> str:
    """The text in one script and width, with every character in its place."""
    return _VARIANTS.sub(lambda match: "着什了"["著甚瞭".index(match[0])], fold(text))


def nodes_of(tree: Sentence, folded: str) -> Nodes:
    """The tree's words in the `ud` scheme, spelt as in the folded text."""
    if (offsets := tree.offsets or find_offsets(tree.surface, tree.words or ())) is None:
        raise InputError(f"The words of {tree!r:.80} do not spell its text.")
    words = tuple(folded[start:end] for start, end in offsets)
    nodes = ud_nodes(unchecked(tree, words=words, offsets=offsets))
    for node in list(nodes):
        if node.key in _SIDES and (grounds := node.dependents("compound")):
            grounds[-1].replace(node, "case:loc")
            node.give_children(grounds[-1])
            node.upos = "ADP"
        elif len(node.form) > 1:
            _split(nodes, node)
    return nodes


def _split(nodes: Nodes, node: Node) -> None:
    for pattern, hosts, upos, relation in _SUFFIXED:
        if node.upos in hosts and pattern.fullmatch(node.form):
            _split_last(nodes, node, upos, relation)
    if node.upos == "VERB" and not node.has("obj", "obl:patient") and _holds_object(node.key):
        thing = _split_last(nodes, node, "NOUN", "obj")
        for word in node.dependents("conj"):
            word.attach(thing if word.upos == "NOUN" else node)
    while node.upos == "NOUN" and taxonomy.is_described(node.key):
        nodes.split(node).retag("ADJ", "amod")


def _split_last(nodes: Nodes, node: Node, upos: str, relation: str) -> Node:
    last = Node(node.form[-1], node.key[-1], node.end - 1, upos)
    node.form, node.key = node.form[:-1], node.key[:-1]
    last.attach(node, relation)
    nodes.insert(nodes.place(node) + 1, last)
    return last


def _holds_object(verb: str) -> bool:
    """Whether a word is a verb and its plain object: 洗碗, 喝酒, but not 吃醋 or 看球."""
    if len(verb) != 2 or verb[0] not in lexicon.ACTIVITIES | {"养"} or verb[1] not in _OBJECTS:
        return False
    return not senses.of(verb) or verb[0] in "喝骑洗养" or verb[1] in "饭书"
