"""The rule that drops modifiers."""

from collections.abc import Iterator
from functools import partial

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.operators import OPERATORS
from ....data.types.chunk import MODIFIER
from ....data.types.sentence import Span
from .. import events, lexicon, referents, senses, taxonomy
from ..edit import Doubt, Edit
from ..lexicon import among
from ..scopes import ATTRIBUTES
from ..view import View
from .adverbials import RESULTS, adverbial
from .attributes import attribute_doubts, idioms
from .privatives import is_privative

_TITLES = vocabulary("先生 女士 小姐 同志 教授 博士 总统 总理 主席 老师 议员 参议员 将军 医生")
_SIDES = vocabulary("外面 里面 外边 里边 附近")
_LIMITS = vocabulary("或 或者 或是 除 除了 除外 除非 不含 不包括 不适用 仅 仅限 只限 限 限于 前提")
_PROVIDED = vocabulary("如果 若 如有 假如 只要 当 直到 直至 在 对于 但")
_SITES = vocabulary("城市 京师 首都 首府 故乡 家乡 小镇 古城 古都 港口 国家 邻国 胜地 发源地")
_UNREAL = lexicon.PRIVATIVES | vocabulary("提名 入围 暂定 待定 拟")
_IN = vocabulary("在 于 自")


def modifier(view: View) -> Iterator[Edit]:
    """Drop a modifier of a noun or a verb: 一个亚裔小女孩 → 一个小女孩."""
    for start, end in view.brackets:
        if start and view.form(start) == "(":
            doubts = partial(_note_doubts, view, (start, end))
            yield Edit(MODIFIER, (start, end), (start - 1, end), what="aside", doubts=doubts)
    for word in view.words:
        yield from _inside_word(view, word)
        if word.has_word(_SIDES) and word.has_word(among("在")):  # 在[大楼]外面
            yield Edit(MODIFIER, view.noun_phrase(word), view.phrase(word), what="noun")
        if (head := word.head) is None:
            continue
        if word.relation in ATTRIBUTES and word < head:
            yield from _attribute(view, word, head)
        elif word.relation in ("nummod", "det") and not referents.is_measure(head):
            yield from _determiner(view, word, head)
        elif head < word and word.relation == ("flat" if referents.is_time(head) else "appos"):
            end = view.subtrees[head.dependents(word.relation)[-1]][1]  # 1949年[11月23日]
            span = view.subtrees[word][0], end
            phrase = view.noun_phrase(head)[0], end
            is_self = word.key in ("自己", "个人", "本人", "自家") or referents.demonstrative(word)
            yield Edit(MODIFIER, span, phrase, what="aside" if is_self else "noun")
            is_name = word.upos in ("PROPN", "X") or word.has_word(among("《"))
            if is_name and head.upos == "NOUN" and view.form(span[0]) != "(":  # [中国官媒]新华社
                yield Edit(MODIFIER, (phrase[0], span[0]), phrase, what="aside")
        else:
            yield from adverbial(view, word, head)


def _note_doubts(view: View, note: Span) -> Iterator[Doubt]:
    """A note in brackets may hold an exception, an alternative or, if it is short, a doubt."""
    words = view.words[note[0] + 1 : note[1] - 1]
    if words and (words[0].key in _PROVIDED or words[-1].key in _UNREAL):
        yield "adverbial", words[0].form
    for word in words:
        pair = view.form(view.index[word], view.index[word] + 2)
        is_limit = word.key in _LIMITS or pair in _LIMITS
        operator = OPERATORS.get(word.key) if len(words) < 4 else None
        if is_limit or (operator and operator.kind in ("modal", "attitude", "report", "question")):
            yield "adverbial", word.form


def _attribute(view: View, word: Node, noun: Node) -> Iterator[Edit]:
    """An attribute goes alone, or with all before it. A name can lose its title."""
    (start, end), phrase = view.subtrees[word], view.noun_phrase(noun)
    is_apart = view.clause(end - 1) != view.clause(view.index[noun]) and view.form(end - 1) != "的"
    if is_apart or end > view.index[noun]:
        return
    drop = partial(Edit, MODIFIER, phrase=phrase, what="attribute")
    if word.relation == "compound" and view.form(end) not in ("的", "之"):
        yield from _of_name(view, word, noun)
    yield drop((start, end), doubts=partial(attribute_doubts, view, word, noun, start))
    if _lies_in(noun, word):  # 坐在车里[的座位上]
        yield Edit(MODIFIER, (end - 1, view.subtrees[noun][1]), view.phrase(noun), what="noun")
    run = [other for other in noun.dependents(*ATTRIBUTES) if not word < other]
    first = view.subtrees[run[0]][0]
    if first < start and view.tops((first, end)) == run:
        yield drop((first, end), doubts=partial(attribute_doubts, view, word, noun, first))
    is_role = noun.upos == "PROPN" and senses.must_be(word.key, *senses.PEOPLE)  # 作家[鲁迅]
    is_title = word.upos == "PROPN" and noun.key in _TITLES and referents.is_person(word)
    if end == view.index[noun] and word.relation == "compound" and (is_role or is_title):
        what = "noun" if is_role else "aside"
        yield Edit(MODIFIER, (end - 1, end + 1), phrase, instead=view.form(end - 1), what=what)


def _lies_in(spot: Node, area: Node) -> bool:
    """Whether what is on or in a spot is in the area that holds it."""
    is_at = spot.relation in ("obl", "obj") and spot.has_word(among("上 里 中 内"))
    is_held = area.has_word(among("里 内")) and area.has_word(among("的"))
    return is_at and is_held and all(map(referents.is_real_place, (spot, area)))


def _of_name(view: View, word: Node, noun: Node) -> Iterator[Edit]:
    """A name needs no title, and a region no wider one. What lies in a part lies in the whole."""
    end, phrase = view.subtrees[word][1], view.noun_phrase(noun)
    run = [other for other in noun.dependents(*ATTRIBUTES) if not word < other]
    span, after = (view.subtrees[run[0]][0], end), view.words[end]
    is_wider = referents.is_region(word) or referents.is_side(word)
    is_wider = is_wider and referents.is_region(after) and not referents.is_side(noun)
    is_inner = span[0] < view.index[word] and referents.is_region(view.words[view.index[word] - 1])
    if is_wider and is_inner:
        yield Edit(MODIFIER, view.at(word), phrase, what="aside")
    is_title = word.upos == "NOUN" and len(word.key) > 1 and after is noun and noun.upos == "PROPN"
    is_title = is_title and (referents.kind(word) in ("actor", "relative") or word.key in _SITES)
    is_title = is_title or (after.form == "《" and after.head is noun and word.upos == "NOUN")
    if (is_wider or is_title) and not any(map(is_privative, run)):
        yield Edit(MODIFIER, span, phrase, what="aside")
    if referents.is_region(word) and (referents.is_region(noun) or referents.is_side(noun)):
        head = noun.head
        is_one_of = noun.relation == "nmod" and head and referents.number(head) and head.has("cop")
        is_where = noun.has_word(_IN) or (head and head.key[-1] in _IN and noun.relation == "obj")
        if (is_one_of or is_where) and not noun.has("conj"):
            yield Edit(MODIFIER, (end, view.index[noun] + 1), phrase, what="noun")


def _determiner(view: View, word: Node, noun: Node) -> Iterator[Edit]:
    doubts = partial(_determiner_doubts, view, word, noun)
    drop = partial(Edit, MODIFIER, phrase=view.noun_phrase(noun), what="quantity", doubts=doubts)
    yield drop(view.subtrees[word])
    if word is referents.demonstrative(noun) and word.has("clf"):
        yield drop(view.at(word), instead="一")


def _determiner_doubts(view: View, word: Node, noun: Node) -> Iterator[Doubt]:
    """Without its determiner a noun is a kind, unless the clause tells of an occasion."""
    own = view.predicate_at(noun)
    if word.key in ("零", "0", "半") or (word.key in OPERATORS and word.key != "所有"):
        yield "quantifier", word.form
    if word.has_word(among("种 类")) and noun.relation != "obj":
        yield "state", word.form
    if own is None or noun is own.head or (word.key == "所有" and own.head.has_word(among("都"))):
        return
    if noun < own.head and own.head.has_word(among("都 均 皆")):  # [许多]国家都在改革
        yield "quantifier", word.form
    if noun is own.subject and referents.is_some(noun) and not referents.is_animate(noun):
        yield "quantifier", word.form  # [一些]领域出现了泡沫
    is_topic = noun is own.subject or noun.relation == "dislocated"
    is_some = not is_topic and events.is_a(own, "existential")
    if not (is_some or events.is_episode(view, own)):
        yield "state", own.verb.form


def _inside_word(view: View, word: Node) -> Iterator[Edit]:
    """Modifiers that a segmenter leaves inside a word: 卡车 → 车, 吃完 → 吃, 跳入水中 → 跳."""
    form, span = word.key, view.at(word)
    for head in taxonomy.heads(form) if word.upos == "NOUN" else ():
        if not (head == "人" and word.has("amod")):
            phrase, doubts = view.noun_phrase(word), partial(idioms, view, word)
            yield Edit(MODIFIER, span, phrase, instead=head, what="noun", doubts=doubts)
    if word.upos != "VERB" or len(form) != 2:
        return
    if form[0] in lexicon.ACTIVITIES and form[1] in RESULTS - {"好"} | {"到", "见", "醉"}:
        yield Edit(MODIFIER, span, span, instead=form[0], what="result")
    elif form[0] in "跳跑爬飞游" and form[1] in "入进过上下向出" and not word.has_word(among("了")):
        for ground in word.dependents("obj", "obl"):  # with 了 the bare verb means more: 他跑了
            if word < ground and referents.is_real_place(ground):
                path = span[0], view.subtrees[ground][1]
                yield Edit(MODIFIER, path, path, instead=form[0], what="result")
