"""Marks within a clause that no listed operator gives: of the grammar, and of unknown words."""

from collections.abc import Container

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import DOWN, NEITHER, OPERATORS, UP
from ...data.schemes.phrases import is_actor
from ...data.schemes.predicates import Predicate
from . import events, lexicon, referents
from .conditions import is_past
from .lexicon import among
from .links import ACCORDING
from .scopes import THEN, Mark, Scoped, before, clause_end, sentence_end
from .triggers import is_in_adverb
from .view import View

_ALL = vocabulary("都 均 皆 全 全都 统统 通通 一律 悉数 尽数")
_WHY = vocabulary("因 因为 由于 为了")
_STAGES = vocabulary(
    "舞台 台 世界 宇宙 时空 镜头 银幕 荧幕 画面 脑子"
)  # where things may only seem so
_HOW = vocabulary("和 与 跟 同 向 沿 沿着 针对 以 按 按照 依照 根据 依据")


def constructions(view: View, operators: Container[int]) -> Scoped:
    """Each mark, with the words that it covers. The words at `operators` have theirs already."""
    for start, end in (*view.quotations, *view.brackets):
        if view.form(start) != "(":
            outside = (*view.words[:start], *view.words[end:])
            is_said = any("saying" in lexicon.verb(word.key) for word in outside) or not outside
            is_speech = is_said and view.form(start - 1) in ":," and view.form(start) != "《"
            yield (start, end), Mark("quotation", (start, start + 1), UP if is_speech else NEITHER)
    for index, word in enumerate(view.words):
        if index in operators or lexicon.is_filler(view.form(*view.clause(index))):
            continue
        if word.has("ccomp") and not states_complement(view, word):
            yield from _governed(view, complement_mark(view, word), is_opening=True)
        if word.head is not None:
            yield from _of_adverbial(view, word, word.head)


def _of_then(view: View, word: Node, head: Node) -> Scoped:
    """就 or 才 may follow a condition in its own clause: 你去我就去. 才 may say "not until"."""
    index, cause = view.index[word], view.at(word)
    start, end = view.clause(index)
    if is_past(view, head):
        return
    if word.key == "才" and index > start and head.has("obl", "obl:tmod"):
        yield (index + 1, end), Mark("quantifier", cause, asserts=True, spares=("conjunct",))
    verbs = (other for other in view.words[start:index] if other in view.predicates)
    is_said = head.relation == "ccomp" and not head.has("advcl", "csubj")  # 建议今天就走
    if any(verb.relation != "acl" for verb in verbs) and not is_said:
        spares = ("manner",) if head.has_word(among("了")) else ()
        yield (view.opening(index), index), Mark("condition", cause, spares=spares)
        yield (index, end), Mark("condition", cause, UP)


def _of_adverbial(view: View, word: Node, head: Node) -> Scoped:
    index, cause = view.index[word], view.at(word)
    if word.key in THEN and word.relation != "case" and head.relation != "amod":
        yield from _of_then(view, word, head)
    elif word.key in _ALL and word.relation == "advmod":
        yield from _all(view, word)
    elif word.relation == "advmod" and adverb_class(word) in (None, "other"):
        if is_in_adverb(view, index):
            return
        mark = Mark("adverbial", cause)
        if head.relation not in ("amod", "advmod", "acl"):
            yield from before(view, mark)
        yield from _governed(view, mark, is_opening=index == view.clause(index)[0])
    elif word.relation in ("obl", "advcl") and word < head and _is_unknown_frame(view, word):
        yield (view.subtrees[word][1], sentence_end(view, index)), Mark("adverbial", cause, UP)


def _governed(view: View, mark: Mark, is_opening: bool) -> Scoped:
    """Nothing is known after an unknown word. The later clauses that it opens are not stated."""
    index = mark.cause[0]
    end = clause_end(view, index)
    yield (index + 1, end), mark
    if is_opening:
        direction = mark.direction if end == index + 1 else UP
        yield (end, sentence_end(view, index)), mark._replace(direction=direction)


def states_complement(view: View, verb: Node) -> bool:
    """Whether a verb is known to state the clause after it. A thing that 让 does gives no order."""
    if verb.key in ("令", "让"):
        own = view.predicates.get(verb)
        return bool(own and own.subject and not is_actor(own.subject))
    if view.form(view.index[verb], view.index[verb] + 2) in lexicon.FACTIVES:  # 注意 and 到
        return True
    classes = lexicon.verb(verb.key)
    takes_none = "bodily" in classes and classes.isdisjoint(("saying", "upward"))  # it is a series
    return takes_none or verb.key in lexicon.CAUSING | lexicon.LINKING | lexicon.FACTIVES


def complement_mark(view: View, verb: Node) -> Mark:
    """The mark on a clause that its verb does not state. It may still be known to be upward."""
    is_upward = not lexicon.verb(verb.key).isdisjoint(("factive", "upward", "existential"))
    return Mark("complement", view.at(verb), UP if is_upward else NEITHER)


def _all(view: View, adverb: Node) -> Scoped:
    """都 makes a bare noun before it universal. It may also mean "even" or "already"."""
    own = view.predicate_at(adverb)
    mark = Mark("quantifier", view.at(adverb), asserts=True, spares=("conjunct",))
    start, end = view.opening(view.index[adverb]), view.index[adverb]
    if own and (subject := own.subject) and subject < adverb:
        first, last = view.subtrees[subject]
        is_settled = referents.is_universal(subject) or referents.is_some(subject)
        if not (is_settled or subject.has("conj") or subject.upos == "PRON"):
            is_bare = not (subject.has("det", "case") or referents.number(subject))
            is_bare = is_bare and view.form(first - 1) not in ("连", "凡是", "所有")
            is_plain = is_bare and subject.upos == "NOUN" and referents.is_animate(subject)
            yield (first, last), mark._replace(direction=DOWN if is_plain else NEITHER)
        if first >= start:
            yield (start, first), mark
            start = last
    if not any(OPERATORS.get(view.form(at)) == ("determiner", DOWN) for at in range(start, end)):
        yield (start, end), mark


def adverb_class(word: Node) -> str | None:
    """An adverb's class in the lexicon. A word with 地 says how, unless it casts a doubt."""
    whole = "".join(part.key for part in (word, *word.dependents("case:loc")))  # 无意中
    key = whole if lexicon.adverb(whole) else word.key
    if (word.relation == "obl" or word.has("advmod")) and is_bare_adverb(word):
        return "manner"
    is_vivid = word.has("mark:adv", "mark:rel") or (len(key) == 4 and key[0] == key[1])
    is_doubt = key in OPERATORS or key in lexicon.PRIVATIVES or key[0] in "假伪佯似"
    is_way = is_vivid and not is_doubt and lexicon.adjective(key) != "privative"
    return "manner" if is_way and lexicon.adverb(key) in (None, "other") else lexicon.adverb(key)


def _is_unknown_frame(view: View, word: Node) -> bool:
    """Whether a phrase before the verb may put the rest in another world: 在剧本里, 网传."""
    if referents.is_time(word) or is_bare_adverb(word):
        return False
    if word.relation == "advcl":
        return word.upos == "VERB" and not (lexicon.verb(word.key) or word.children)
    start = view.subtrees[word][0]
    marker = view.words[start]
    own = word.head and view.predicates.get(word.head)
    if marker.relation != "case" or marker.key in ("在", "于", "从"):
        is_wide = own and own.subject and (word < own.subject or events.is_done(view, own))
        if is_wide and word.key in _STAGES:
            return True
        return not (referents.is_real_place(word) or (own and is_real_setting(view, word, own)))
    return marker.key in ACCORDING and not (own and says_how(view, word, own))


def is_bare_adverb(word: Node) -> bool:
    """Whether a noun with no preposition is known as an adverb: 大幅度, 多次."""
    text = "".join(part.key for part in word.phrase())
    is_count = word.key in ("次", "度") and word.has("nummod") and len(word.children) == 1
    return is_count or lexicon.adverb(text) == "manner"


def says_how(view: View, word: Node, own: Predicate) -> bool:
    """Whether a phrase gives a means, a measure or a cause. Even a habit holds without those."""
    start = view.subtrees[word][0]
    marker = view.form(start) if word in (view.words[start], view.words[start].head) else ""
    if marker in lexicon.USING or (marker in _WHY and not own.modals):
        return events.is_action(own.head)
    is_source = marker in ACCORDING and start == view.opening(start) and own.subject is not None
    if marker == "以" and referents.is_person(word):  # 以张三为将
        return False
    return marker in _HOW and events.is_a(own, "deliberate") and not is_source


def is_real_setting(view: View, noun: Node, own: Predicate) -> bool:
    """Whether a phrase gives a deed's medium or circumstances: 他在声明中说, 在帮助下."""
    if noun.key[-1] in "梦心说戏剧影片事想象眼" or noun.has_word(among("《")):
        return False
    is_speaker = own.subject and own.subject < noun and referents.is_specific(own.subject)
    if events.is_a(own, "saying") and (is_speaker or events.is_a(own, "deliberate")):
        return noun.upos in ("PROPN", "X") or referents.kind(noun) in ("content", None)
    is_inner = own.subject is not None and own.subject < noun
    is_figure = referents.kind(noun) in ("content", "measure") or noun.has_word(among("上"))
    is_around = is_inner and not is_figure and noun.key not in referents.FIGURES
    return (is_around or noun.has_word(among("下 之下"))) and events.is_done(view, own)
