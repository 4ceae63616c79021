"""Attributes after which a thing need not be what its noun says: 假画, 塑料珍珠."""

from collections.abc import Iterator

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.operators import OPERATORS
from .. import events, lexicon, referents, senses
from ..edit import Doubt
from ..lexicon import among
from ..scopes import ATTRIBUTES
from ..triggers import SHARE
from ..view import View

_ABLE = vocabulary("会 能 能够 可 可以 愿 愿意 敢 必须")  # modals that leave a thing what it is
_STAGES = vocabulary("局 轮 盘 场 阶段 部分 步")
_FALSE = ("Ed01B", "Ed02", "Gb01", "Hj58")  # Cilin's false, empty, imagined and pretended


def privatives(view: View, noun: Node, start: int = 0, end: int | None = None) -> Iterator[Doubt]:
    """A noun's privative attributes between two places."""
    is_lasting = referents.kind(noun) in ("thing", "material", "content", "occasion")
    for word in noun.dependents(*ATTRIBUTES):
        if not start <= view.index[word] < (end or view.index[noun]):
            continue
        if (text := view.form(*view.subtrees[word]).removesuffix("的")) in lexicon.PRIVATIVES:
            yield "privative", text
        for part in filter(is_privative, (word, *word.dependents("conj", "compound", "aux"))):
            if not (is_lasting and _is_other_time(part)):  # 昨天的报纸 is one still
                yield "privative", part.form
        if (material := _material(word)) and not _is_made(noun):
            yield "privative", material.form
        if _is_unsure_role(view, word, noun) or (word.key == "旧" and not is_lasting):
            yield "privative", word.form
        if lexicon.adverb(word.key) == "harmless" and lexicon.adjective(noun.key):  # 基本稳定
            yield "privative", word.form


def is_privative(word: Node) -> bool:
    if word.relation == "aux":  # 可能发生的事故
        return word.key in OPERATORS and word.key not in _ABLE
    is_false = word.key[0] in "假伪仿" or word.key[-1] == "像" or senses.may_mean(word.key, *_FALSE)
    is_false = is_false or word.key in among("认为 以为 声称 宣称")  # 他认为的敌人
    is_source = word.has_word(among("中 里 上"))  # 传说中的龙
    is_source = is_source and not (referents.is_real_place(word) or referents.is_time(word))
    is_listed = word.key in lexicon.PRIVATIVES or lexicon.adjective(word.key) == "privative"
    return is_listed or is_false or is_source or _is_other_time(word) or _is_part(word)


def _is_part(word: Node) -> bool:
    """一半的任务, 第一轮考试."""
    is_stage = word.key in _STAGES and any(other.key[0] == "第" for other in word.children)
    is_stage = is_stage or (word.key[0] == "第" and word.has_word(_STAGES))
    return is_stage or any(SHARE.fullmatch(part.key) for part in (word, *word.dependents("obj")))


def _is_unsure_role(view: View, word: Node, noun: Node) -> bool:
    """Whether a role may have ended, or be only alleged: 他是下台的总统."""
    own = view.predicates.get(word)
    is_role = noun.has_word(among("是 为")) and referents.kind(noun) in ("actor", "relative")
    if is_role and word.key[0] in "口眼笔心嘴" and word.relation == "nmod":  # 别人口中的骗子
        return True
    if own is None or not is_role or word.has("obj", "obl"):
        return False
    if word.has("nsubj"):  # 检方指控的凶手
        return events.is_a(own, "saying")
    return own.passive or events.is_a(own, "event")


def _is_other_time(word: Node) -> bool:
    return senses.must_be(word.key, "Ca11", "Ca12") and bool(senses.of(word.key))


def _is_made(noun: Node) -> bool:
    """Whether a thing is what it is whatever it is made of: a vase or a cake, but not a pearl."""
    return senses.must_be(noun.key, *senses.MADE, "An", "Br09")


def _material(word: Node) -> Node | None:
    """The stuff of which a likeness may be made: 塑料珍珠, 纸做的花, 蜡制的水果."""
    parts = [word] if word.relation != "acl" else word.dependents("nsubj", "obl", "advcl")
    parts += [thing for part in parts if part.key == "用" for thing in part.dependents("obj")]
    for part in parts:
        stuff = part.key.removesuffix("制").removesuffix("质")
        is_stuff = senses.may_mean(stuff, *senses.MATERIALS) or part.key in among("水晶 玉石")
        is_stuff = is_stuff and part.upos != "ADJ" and not part.has("case:loc")
        if is_stuff or (part.key == stuff + "制" and senses.may_be(stuff, "B")):
            return part
    return None
