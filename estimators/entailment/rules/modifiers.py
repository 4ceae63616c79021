"""The rule that drops modifiers, and what it knows of the attributes that may not go."""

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
from ..triggers import SHARE
from ..view import View
from .adverbials import RESULTS, adverbial

_TITLES = vocabulary("先生 女士 小姐 同志 教授 博士 总统 总理 主席 老师 议员 参议员 将军 医生")
_SIDES = vocabulary("外面 里面 外边 里边 附近")
# Nouns that are the last part of a term, or that need a noun before them.
_BOUND = vocabulary("主义 分子 中心 方面 之一 部分 界 性 化 者 家 学 论 感 率 量 度 式")
_LIMITS = vocabulary("或 或者 或是 除 除了 除外 除非 不含 不包括 不适用 仅 仅限 只限 限 限于 前提")
_PROVIDED = vocabulary("如果 若 如有 假如 只要 当 直到 直至 在 对于 但")
_SHARES = vocabulary("多数 大多数 绝大多数 大部分 绝大部分 半数 主要 其他 其它 其余")
_SITES = vocabulary("城市 京师 首都 首府 故乡 家乡 小镇 古城 古都 港口 国家 邻国 胜地 发源地")
_UNREAL = lexicon.PRIVATIVES | vocabulary("提名 入围 暂定 待定 拟")
_REGIONS = ("Di02", "Cb25")  # countries and cities
_IN = vocabulary("在 于 自")
# Land, weather, bombs, hats, storms, disasters, strongholds, fetters and wars.
_FIGURATIVE = ("Be", "Bf", "Bo28", "Bq05", "Da02C", "Da09B", "Dd09A", "Dg05", "Di11B")
_BODIES = ("Dm", "Di10")  # institutions and societies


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
        is_limit = (
            word.key in _LIMITS or view.form(view.index[word], view.index[word] + 2) in _LIMITS
        )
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
    yield drop((start, end), doubts=partial(_attribute_doubts, view, word, noun, start))
    run = [other for other in noun.dependents(*ATTRIBUTES) if not word < other]
    first = view.subtrees[run[0]][0]
    if first < start and view.tops((first, end)) == run:
        yield drop((first, end), doubts=partial(_attribute_doubts, view, word, noun, first))
    is_role = noun.upos == "PROPN" and senses.must_be(word.key, *senses.PEOPLE)  # 作家[鲁迅]
    is_title = word.upos == "PROPN" and noun.key in _TITLES and referents.is_person(word)
    if end == view.index[noun] and word.relation == "compound" and (is_role or is_title):
        what = "noun" if is_role else "aside"
        yield Edit(MODIFIER, (end - 1, end + 1), phrase, instead=view.form(end - 1), what=what)


def _of_name(view: View, word: Node, noun: Node) -> Iterator[Edit]:
    """A name needs no title, and a region no wider one. What lies in a part lies in the whole."""
    end, phrase = view.subtrees[word][1], view.noun_phrase(noun)
    run = [other for other in noun.dependents(*ATTRIBUTES) if not word < other]
    span, after = (view.subtrees[run[0]][0], end), view.words[end]
    is_wider = referents.is_region(word) or referents.is_side(word)
    is_wider = is_wider and referents.is_region(after) and not referents.is_side(noun)
    if (
        is_wider
        and span[0] < view.index[word]
        and referents.is_region(view.words[view.index[word] - 1])
    ):
        yield Edit(MODIFIER, view.at(word), phrase, what="aside")
    is_title = word.upos == "NOUN" and len(word.key) > 1 and after is noun and noun.upos == "PROPN"
    is_title = is_title and (referents.kind(word) in ("actor", "relative") or word.key in _SITES)
    is_title = is_title or (after.form == "《" and after.head is noun and word.upos == "NOUN")
    if (is_wider or is_title) and not any(map(_is_privative, run)):
        yield Edit(MODIFIER, span, phrase, what="aside")
    if referents.is_region(word) and (referents.is_region(noun) or referents.is_side(noun)):
        head = noun.head
        is_one_of = noun.relation == "nmod" and head and referents.number(head) and head.has("cop")
        is_where = noun.has_word(_IN) or (head and head.key[-1] in _IN and noun.relation == "obj")
        if (is_one_of or is_where) and not noun.has("conj"):
            yield Edit(MODIFIER, (end, view.index[noun] + 1), phrase, what="noun")


def _attribute_doubts(view: View, word: Node, noun: Node, first: int) -> Iterator[Doubt]:
    """Why a noun may not name the same thing without its attributes from `first` to this one."""
    start, end = view.subtrees[word]
    is_marked = view.form(end - 1) in ("的", "之")
    yield from privatives(view, noun, first, end)
    if word.key in _SHARES:
        yield "quantifier", word.form
    own = view.predicate_at(noun)
    if (
        word.key in lexicon.NORMS
        and own
        and not (noun is own.patient and events.is_action(own.head))
    ):
        yield "state", own.verb.form
    is_said = word.relation == "compound" and {"saying", "deliberate"} <= lexicon.verb(word.key)
    if is_said and noun.relation == "nsubj" and referents.is_animate(noun):  # 他举报局长…
        yield "attitude", word.form
    if (
        word is referents.number(noun)
        and own
        and noun is own.subject
        and not events.is_done(view, own)
    ):
        yield "state", own.verb.form
    if lexicon.adverb(word.key) == "harmless" and lexicon.adjective(noun.key):  # 基本稳定
        yield "privative", word.form
    if word.key == "旧" and referents.kind(noun) not in ("thing", "material", "content"):
        yield "privative", word.form
    is_defining = word.relation == "acl" and noun.has_word(among("就 即")) and noun.has("nsubj")
    if own and is_defining and not (referents.is_specific(own.subject) or referents.number(noun)):
        yield "state", own.verb.form  # 孤儿就是失去父母的孩子
    if noun.key in _BOUND or noun.upos not in ("NOUN", "PROPN", "PRON"):
        yield "idiom", noun.form
    yield from idioms(view, noun)
    if (
        word.key.endswith("色")
        or lexicon.adjective(word.key) == "descriptive"
        and len(word.key) > 1
    ):
        return
    if not is_marked and _is_term(view, word, noun):
        yield "idiom", view.quote((start, view.index[noun] + 1))
    is_name = word.upos in ("PROPN", "PRON") or referents.kind(word) == "place"
    after = view.words[end]
    is_stacked = after.relation == "compound" and after < noun
    is_free = word.upos == "ADJ" or word.key[-1] in "性式型" or referents.is_time(word)
    is_prefix = len(word.key) == 1 and word.upos != "PRON" and after.upos == "PROPN"  # 新东京
    is_prefix = is_prefix and start + 1 == end and not referents.is_person(word)
    if is_prefix or (referents.is_side(noun) and view.noun_phrase(noun)[0] < first):
        yield "idiom", view.quote((start, end + 1))
    if is_stacked and not (is_marked or is_name or is_free or referents.is_concrete(noun)):
        yield "idiom", view.quote((start, end + 1))  # it may belong to the next word: 计划生育政策
    if word.relation not in ("nmod", "compound"):
        return
    for other in noun.dependents("nmod", "compound"):  # 美国[总统]夫人, 小王的[哥哥的]车
        is_tied = other.relation == "compound" or is_marked or referents.is_animate(word)
        is_within = (is_name or referents.is_time(word)) and referents.kind(other) == "place"
        is_tied = is_tied and not is_within
        if view.subtrees[other][1] == first and is_tied and not other.key.endswith("色"):
            yield "roles", other.form
    if referents.is_person(word) and (is_marked or len(word.key) > 1):
        counter = referents.number(noun)  # 两个[学生的]家长, [小王的]妈妈
        if (is_marked and counter < word) if counter else referents.kind(noun) == "relative":
            yield "roles", word.form


def idioms(view: View, noun: Node) -> Iterator[Doubt]:
    """The set phrase that an object makes with its verb: 炒鱿鱼."""
    is_said_of = noun.has("cop") and any(w.key in "我你他她" for w in noun.dependents("nsubj"))
    if is_said_of and senses.must_be(noun.key, "Bh", "Bi", "Bo", "Bp"):  # 他是球队的黑马
        yield "idiom", noun.form
    if noun.head is not None and noun.relation == "obj":
        phrase = noun.head.key + view.form(*view.noun_phrase(noun))
        if senses.of(phrase) and not senses.may_do(phrase, "F", "Hf", "Hg", "Hh", "Hj4"):
            yield "idiom", phrase


def privatives(view: View, noun: Node, start: int = 0, end: int | None = None) -> Iterator[Doubt]:
    """The attributes between two places after which a thing need not be what its noun says."""
    for word in noun.dependents(*ATTRIBUTES):
        if start <= view.index[word] < (end or view.index[noun]):
            first, last = view.subtrees[word]
            if (text := view.form(first, last).removesuffix("的")) in lexicon.PRIVATIVES:
                yield "privative", text
            parts = (word, *word.dependents("conj", "compound", "aux"))
            is_lasting = referents.kind(noun) in ("thing", "material", "content", "occasion")
            for part in filter(_is_privative, parts):
                if not (is_lasting and _is_other_time(part)):  # 昨天的报纸 is one still
                    yield "privative", part.form
            if (material := _material(word)) and not _is_made(noun):
                yield "privative", material.form


def _is_privative(word: Node) -> bool:
    if word.relation == "aux":  # 可能发生的事故
        return word.key in OPERATORS and word.key not in among("会 能 能够 可 可以 愿 愿意 敢 必须")
    is_false = (
        word.key[0] in "假伪仿"
        or word.key[-1] == "像"
        or senses.may_mean(word.key, "Ed01B", "Ed02", "Gb01", "Hj58")
    )
    is_source = word.has_word(among("中 里 上"))  # 传说中的龙
    is_source = is_source and not (referents.is_real_place(word) or referents.is_time(word))
    is_part = any(
        SHARE.fullmatch(w.key) for w in (word, *word.dependents("obj"))
    )  # 完成了一半的任务
    is_listed = word.key in lexicon.PRIVATIVES or lexicon.adjective(word.key) == "privative"
    return is_listed or is_false or _is_other_time(word) or is_source or is_part


def _is_made(noun: Node) -> bool:
    """Whether a thing is what it is whatever it is made of: a vase, but not a pearl."""
    return senses.must_be(noun.key, *senses.MADE, "An") or senses.must_be(noun.key, "Br09")


def _is_other_time(word: Node) -> bool:
    return senses.must_be(word.key, "Ca11", "Ca12") and bool(senses.of(word.key))


def _material(word: Node) -> Node | None:
    """The stuff of which a likeness may be made: 塑料珍珠, 纸做的花."""
    parts = [word] if word.relation != "acl" else word.dependents("nsubj", "obl", "advcl")
    parts += [thing for part in parts if part.key == "用" for thing in part.dependents("obj")]
    for part in parts:
        stuff = part.key.removesuffix("制").removesuffix("质")
        if part.key == stuff + "制" and senses.may_be(stuff, "B"):  # 蜡制
            return part
        if (
            part.upos != "ADJ"
            and not part.has("case:loc")
            and senses.may_mean(stuff, *senses.MATERIALS)
        ):
            return part
    return None


def _is_term(view: View, word: Node, noun: Node) -> bool:
    """Whether a modifier with no 的 may make one name with its noun: 北京师范大学, 黑名单."""
    is_region = word.upos == "PROPN" and senses.may_be(word.key, *_REGIONS)
    if noun.upos == "PROPN":
        return not (is_region or senses.may_be(word.key, *senses.PEOPLE))
    is_named = any(other.upos == "PROPN" for other in noun.dependents("compound"))
    if is_named and senses.may_be(noun.key, *_BODIES):
        return not is_region
    whole = view.form(view.index[word], view.index[noun] + 1)
    if senses.of(whole):
        return not (
            taxonomy.is_kind_of(whole, noun.key) or senses.must_be(noun.key, *senses.PEOPLE)
        )
    is_idea = referents.kind(word) in ("abstract", "measure", "content")
    if is_idea and senses.may_mean(noun.key, *_FIGURATIVE):  # 金融海啸, 精神枷锁
        return True
    if noun.key == "人":  # 橡皮人
        return senses.must_be(word.key, "B")
    if word.upos == "PRON" or (word.upos == "ADJ" and len(word.key) > 1):
        return False
    if len(noun.key) == 1 or word.key in "黑白红黄绿冷热":
        return not senses.may_be(noun.key, *senses.CONCRETE)
    return not senses.of_noun(noun.key) and not senses.of(noun.key)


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
    is_some = noun is not own.subject and events.is_a(own, "existential")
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
