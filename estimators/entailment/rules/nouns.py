"""Rules that keep a noun phrase, or make a sentence of it."""

from collections.abc import Iterator
from functools import partial

from ....data.schemes.nodes import Node
from ....data.schemes.phrases import is_nominal
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import CONSTITUENT, HEAD, MODIFIER
from .. import events, referents, senses
from ..edit import Doubt, Edit, Pieces
from ..scopes import ATTRIBUTES
from ..view import View
from .privatives import privatives
from .structure import swapped


def head(view: View) -> Iterator[Edit]:
    """Keep only head nouns, in any order: 一个穿着比基尼的女人和一个男人 → 男人和女人."""
    for index, word in enumerate(view.words):
        is_argument = word.relation.startswith(("nsubj", "obj", "obl", "conj", "root"))
        if not (is_argument and is_nominal(word)) or word.has("cop"):
            continue
        phrase = view.noun_phrase(word)
        for span, into in swapped(view, word) if word.head is None else ():
            yield Edit(MODIFIER, span, span, into, alone=True)
        if word.head is not None or word.has("conj"):
            yield Edit(
                CONSTITUENT,
                phrase,
                phrase,
                (phrase,),
                alone=True,
                what="phrase",
                doubts=partial(_bygone, view, word),
            )
        before = view.words[index - 1]  # 红色的[裙子], 三个[学生]
        is_described = before.key == "的" and before.head is not None and _is_quality(before.head)
        is_thing = senses.may_be(word.key, "A", "B") and not word.has("conj")
        if index and is_thing and (is_described or before.relation == "clf"):
            doubts = partial(privatives, view, word)
            span = index - 1, index + 1
            yield Edit(HEAD, span, phrase, instead=before.form, what="noun", doubts=doubts)
    for _, _, clause, own, noun in view.statements:  # 工人在修路 → 在修路的工人
        if noun and noun.upos == "NOUN" and not noun.has("conj") and events.is_ongoing(view, own):
            first, end = view.subtrees[noun]
            starts = (view.subtrees[word][0] for word in noun.dependents(*ATTRIBUTES))
            start = min(starts, default=view.index[noun])
            into = (first, start), (end, clause[1]), "的", (start, end)
            yield Edit(CONSTITUENT, clause, clause, into, alone=True)


def _bygone(view: View, noun: Node) -> Iterator[Doubt]:
    """What was there once may be gone: 十年前这里有一条河."""
    own = view.predicate_at(noun)
    if own and (own.head.key == "有" or events.has_aspect(own.head)):
        yield from (("state", word.form) for word in own.head.children if referents.is_time(word))


def _is_quality(word: Node) -> bool:
    return word.upos == "ADJ" or word.key.endswith("色")


def constituent(view: View) -> Iterator[Edit]:
    """Make a sentence of a noun phrase: 穿着黑色裤子的男孩 → 男孩穿着黑色裤子."""
    for word in view.words:
        if (noun := word.head) and word.relation in ATTRIBUTES and is_nominal(noun):
            (start, end), phrase = view.subtrees[word], view.noun_phrase(noun)
            if not phrase[0] <= start < end < phrase[1]:
                continue
            is_whole = noun.head is None and phrase == (0, view.clauses[-1][1])
            edit = partial(
                Edit, CONSTITUENT, phrase, phrase, doubts=partial(privatives, view, noun)
            )
            for into, is_same in _predications(view, word, noun):
                yield edit(into, alone=True, reversible=is_same and is_whole)
            verb = noun.head  # 穿着外套的男人 has two readings, but nobody wears a person
            if verb and verb.key in "穿戴" and verb < word and referents.is_person(noun):
                yield edit(((end, phrase[1]), (view.index[verb], end - 1)), alone=True)
    for each in view.statements:  # 有学生在跑 is 学生在跑, but 有学生抽烟 is not 学生抽烟
        verb, (start, end) = view.index[each.own.head], each.clause
        rest = verb + 1 + (view.form(verb + 1) == "个"), end
        if view.form(start, verb + 1) in ("有", "这里有", "那里有", "这儿有") and rest[0] < end:
            inner = filter(None, map(view.predicates.get, view.tops(rest)))
            is_told = all(events.is_episode(view, own) or _is_present(own) for own in inner)
            if is_told and not {"不", "没"} & set(view.form(*rest)):
                yield Edit(CONSTITUENT, each.clause, each.clause, (rest,), reversible=True)


def _is_present(own: Predicate) -> bool:
    return own.head.key == "在" or (own.subject is not None and referents.is_counted(own.subject))


def _predications(view: View, word: Node, noun: Node) -> Iterator[tuple[Pieces, bool]]:
    """The sentences in which an attribute is said of its noun, and whether each says as much."""
    (start, end), (first, last) = view.subtrees[word], view.noun_phrase(noun)
    attribute = start, end - (view.form(end - 1) == "的")
    subject = (first, start), (end, last)
    own = view.predicates.get(word)
    if _is_quality(word) and own is None and (attribute[1] < end or word.upos != "ADJ"):
        yield (*subject, "是", attribute, "的"), False
        yield (*subject, "" if word.has("advmod") else "很", attribute), False
    elif senses.must_be(word.key, "Bk") and referents.is_animate(noun):  # 长头发的男人
        yield (*subject, "有", attribute), False
    elif attribute[1] == end:
        if noun.upos == "PROPN" and senses.must_be(word.key, *senses.PEOPLE):  # 作家鲁迅
            yield ((end, last), "是", (first, end)), False
    elif word.has("case:loc") and referents.is_real_place(word):
        yield (*subject, "" if view.form(start) == "在" else "在", attribute), True
    elif own is None or not (
        senses.may_be(noun.key, "A", "B", "Dk", "Dm") or referents.is_person(noun)
    ):
        return
    elif own.subject in (None, noun):
        is_whole = word.has("obj", "obl", "advcl", "xcomp") or senses.is_intransitive(word.key)
        if own.passive or (is_whole and referents.is_animate(noun)):
            yield (*subject, attribute), True
    elif own.patient is noun and _is_someone(own.subject) and not (own.negated or own.modals):
        if word.key in ("认识", "喜欢", "爱") or word.has("aux"):  # 我认识的人
            yield (attribute, *subject), False
        elif events.is_a(own, "existential"):  # 我买的书
            yield (attribute, "了", *subject), False


def _is_someone(noun: Node | None) -> bool:
    return referents.is_specific(noun) or (noun is not None and senses.may_be(noun.key, "Ah"))
