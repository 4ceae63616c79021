"""Function words that may differ between two sentences without any rule."""

from collections import defaultdict
from collections.abc import Iterator

from ...data.schemes.nodes import Node
from ...data.schemes.predicates import Predicate
from ...data.types.chunk import MODIFIER
from . import events, lexicon, referents, senses
from .edit import Edit
from .lexicon import among
from .scopes import ATTRIBUTES
from .taxonomy import is_described
from .view import View

_SPELLINGS = (
    "里 里面 里边 中 内; 上 上面 上边; 下 下面 下边; 前 前面; 后 后面; 外 外面; 旁 旁边 边; "
    "和 与 跟 及 以及 、; 或 或者; 很多 许多; 有些 有的; 两 2; 三 3; 四 4; 五 5; 没 没有 未; "
    "用 使用; 至少 起码 最少; 最多 至多 顶多; 如果 要是 假如"
)
_VARIANTS = {word: group.split() for group in _SPELLINGS.split(";") for word in group.split()}
_ONGOING = ("正在", "正", "在")
_ARTICLES = [first + second for first in "一这那" for second in lexicon.CLASSIFIERS]
_PLURALS = ("一些", "有些", "这些", "那些")

ADDABLE = frozenset("".join([*_ARTICLES, *_PLURALS, "该色正在了着的们儿里、"]))
WORDS = (*_VARIANTS, *_PLURALS, "附近", *"该色这那每正在了着的们儿个")
COUNTED = f"(?<=[\\d一两二三四五六七八九十百千万几多某这那该每])[{''.join(lexicon.CLASSIFIERS)}]"
SUFFIXES = tuple("了着们儿的里")


def spare_words(view: View, hypothesis: str) -> Iterator[Edit]:
    """Changes that need no rule. Guards still judge those that can alter the meaning."""
    for index, word in enumerate(view.words):
        span, key, head = (index, index + 1), word.key, word.head or word
        others = _VARIANTS.get(key, ()) if word.upos not in ("VERB", "ADJ") or "用" in key else ()
        if word.relation == "clf" and key in lexicon.CLASSIFIERS and _is_counted_singly(word):
            others = [*lexicon.CLASSIFIERS]
        for other in (other for other in others if other != key and other in hypothesis):
            yield Edit(MODIFIER, span, span, instead=other, reversible=True)
        if key in ("每", "所有") and word.relation == "det":
            every, other = view.subtrees[word], "每个" if key == "所有" else "所有"
            yield Edit(MODIFIER, every, every, instead=other, reversible=True)
        is_near = word.relation == "case:loc" and key in among("旁 旁边 边 身边 前 前面")
        if is_near and referents.is_concrete(head):
            yield Edit(MODIFIER, span, span, instead="附近")
        is_colour = key[1:] == "色" and view.subtrees[word][1] == view.index[head]
        if is_colour and is_described(key[0] + head.key):  # 黑色的狗 as 黑狗
            yield Edit(MODIFIER, (index, view.index[head]), span, instead=key[0])
        if _is_idle(view, word):
            yield Edit(MODIFIER, span, span, reversible=True)
        elif _is_spare(view, word, hypothesis):
            yield Edit(MODIFIER, span, span, what="comment" if key in lexicon.CONNECTIVES else "")
    for clause in view.clauses:
        if lexicon.is_filler(view.form(*clause)):
            yield Edit(MODIFIER, clause, clause, reversible=True)


def _is_counted_singly(classifier: Node) -> bool:
    """Whether another classifier would count the same things. 一头蒜 is not 一个蒜."""
    noun = classifier.head and classifier.head.head
    return noun is not None and referents.is_animate(noun) and classifier.key not in "家所"


def _is_idle(view: View, word: Node) -> bool:
    """Words that change nothing: 的 after a quality, 里 after a place, 正 before 在."""
    index, head = view.index[word], word.head
    match word.key:
        case "的":
            return head is not None and view.index[head] == index - 1 and _is_plain_attribute(head)
        case "上" | "里" | "中":
            is_roof = word.key == "上" and head and senses.may_be(head.key, "Bn01", "Bn03", "Dm05")
            return word.relation == "case:loc" and bool(head and _is_area(head)) and not is_roof
        case "正":
            return view.form(index + 1) == "在"
        case "儿":
            return word.relation == "flat"
    if _is_link(word):
        return index == view.clause(index)[0]
    return word.key == "个" and word.relation == "clf" and view.form(index + 1) == "人"


def _is_spare(view: View, word: Node, hypothesis: str) -> bool:
    """Aspect, the plural, connectives and final particles."""
    if word.form in ("了", "着", *_ONGOING) and word.relation != "case" and word.head is not None:
        own = view.predicates.get(word.head)
        is_lost = word.form == "了" and "了" not in hypothesis
        if own is None or own.negated or (is_lost and _would_be_habit(own)):
            return False
        return _needs_no_aspect(own, word.form == "了")
    if word.key == "的" and word.relation == "discourse:sp":  # 味道挺好的
        return word.head is not None and events.is_graded(word.head)
    if word.key == "们":
        own = view.predicate_at(word)
        return own is None or events.is_episode(view, own)
    return _is_link(word) or word.key in ("?", "吗", "吧", "呢", "啊", "呀", "啦")


def _would_be_habit(own: Predicate) -> bool:
    """Whether a deed would be a habit without its 了: 他抽了烟, 他在北京住了三年."""
    thing = own.patient
    is_bare = thing is not None and not (referents.is_specific(thing) or thing.has("amod", "acl"))
    is_spent = any(own.head < word and referents.is_time(word) for word in own.head.children)
    return (is_bare or is_spent) and not own.passive and events.is_a(own, "act", "state")


def _needs_no_aspect(own: Predicate, is_done: bool) -> bool:
    """Without aspect, an animal or a thing may be read as its kind: 狼攻击[了]人类."""
    subject, thing = own.agent or own.subject, own.patient
    if subject is None or subject.upos != "NOUN" or referents.is_person(subject):
        return True
    if is_done:
        return events.is_a(own, "event") or own.passive or own.head.has("obl:patient")
    is_kind = thing is not None and not thing.children and referents.is_animate(thing)
    return events.stays_particular(own) and not is_kind


def _is_link(word: Node) -> bool:
    return word.key in lexicon.CONNECTIVES and word.upos not in ("NOUN", "VERB")


def _is_plain_attribute(word: Node) -> bool:
    if word.key == "所有":
        return True
    if word.relation not in ("amod", "nmod", "compound") or word.key in lexicon.PRIVATIVES:
        return False
    if word.upos == "NOUN" and word.head is not None and senses.must_be(word.head.key, "Bk"):
        return True
    return word.upos in ("ADJ", "PRON") or word.key.endswith("色") or word.has("case:loc")


def _is_area(noun: Node) -> bool:
    """A place after 在, which needs no localizer: 在厨房(里), 在操场(上)."""
    is_area = senses.may_be(noun.key, "Bn", "Cb", "Dm", "Be", "Bc01")
    return is_area and noun.has_word(among("在"))


def additions(view: View) -> dict[tuple[int, bool], list[str]]:
    """The function words that a hypothesis may have before a word (False) or after it (True)."""
    found: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for index, word in enumerate(view.words):
        if word.upos == "NOUN":
            if word.key.endswith(("孩", "花", "鸟")):
                found[index, True].append("儿")
            if _is_area(word) and not word.has("case:loc"):
                found[index, True].append("里")
            if referents.is_animate(word) and referents.is_plural(word):
                found[index, True].append("们")
            if not word.has("cop") and word.relation != "clf":
                starts = [view.subtrees[w][0] for w in word.dependents(*ATTRIBUTES, "det")]
                starts = [view.noun_phrase(word)[0]] if referents.number(word) else [index, *starts]
                for start in starts:
                    found[start, False] += _articles(view, word)
        if word.relation == "amod" and word.key in "黑白红黄蓝绿灰棕紫" and word.head:
            found[index, True] += ["色", "色的"] * is_described(word.key + word.head.key)
        if word.relation == "acl" and word.key in "穿戴" and not word.has("aux", "advmod"):
            found[index, True].append("着")
        if _is_plain_attribute(word):
            found[index, True].append("的")
        if word.form == "," and word.head is not None and word.head.relation in ("acl", "conj"):
            found[index + 1, False].append("、")
        if word.relation == "nummod" and view.form(index + 1) == "人":
            found[index, True].append("个")
    for own in view.predicates.values():
        for place, words in _aspects(view, own):
            found[place] += words
    return found


def _articles(view: View, noun: Node) -> list[str]:
    """A subject of an occasion may be counted or pointed to. Its own article must go first."""
    own = view.predicate_at(noun)
    if own is not None and not events.is_episode(view, own):
        return []
    if noun.relation not in ("nsubj", "root", "conj"):
        is_seen = own and noun.head is own.head and events.is_ongoing(view, own)
        counter = referents.number(noun)
        is_one = not counter or (counter.key == "一" and counter.has_word(lexicon.CLASSIFIERS))
        is_thing = senses.may_be(noun.key, "A", "B") and not referents.is_plural(noun)
        return _ARTICLES[: len(lexicon.CLASSIFIERS)] if is_seen and is_one and is_thing else []
    pointer = referents.demonstrative(noun)
    firsts = pointer.key[0] + "该" if pointer else "这那该"
    if referents.is_plural(noun):
        return [*_PLURALS, *firsts]
    is_bare = not (referents.number(noun) or referents.is_specific(noun))
    some = ["有些"] * (is_bare and referents.is_animate(noun))
    return [*some, *firsts, *(article for article in _ARTICLES if article[0] in "一" + firsts)]


def _aspects(view: View, own: Predicate) -> Iterator[tuple[tuple[int, bool], list[str]]]:
    """了 may move within its verb's phrase. A scene may be said to be going on."""
    head, verb = own.head, view.index[own.head]
    is_told = own.passive and own.subject is not None and referents.is_counted(own.subject)
    is_over = events.is_a(own, "event") and (is_told or events.is_done(view, own))
    if (is_over or head.has_word(among("了"))) and not (own.negated or own.modals):
        ends = [view.subtrees[word][1] - 1 for word in head.dependents("obj", "obl", "compound:vv")]
        is_alone = not any(word in view.predicates for word in head.dependents("conj", "xcomp"))
        ends += [verb + 1] * (view.form(verb + 1) in ("给", "过"))
        for end in (verb, *ends) if is_alone else ():
            if end >= verb and not referents.is_time(view.words[end]):  # 住了三年了 goes on
                yield (end, True), ["了"]
    elif head.key == "在" and not (own.negated or own.modals):
        yield (verb, False), ["正"]
    elif events.is_ongoing(view, own):
        yield (verb, True), ["着"]
        words = (word for word in head.children if word < head and word.relation != "nsubj")
        for start in {verb, *(view.subtrees[word][0] for word in words)}:
            yield (start, False), list(_ONGOING)
