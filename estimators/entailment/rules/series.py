"""Two predicates in a row: which may go, and why it may not."""

from collections.abc import Iterator
from functools import partial

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.predicates import Predicate, is_stressed
from ....data.types.chunk import HEAD, MODIFIER
from .. import events, lexicon, referents
from ..conditions import is_past
from ..edit import Doubt, Edit
from ..lexicon import among
from ..view import View

OR = vocabulary("或 或者")
_LISTING = vocabulary("、 和 及 以及")
_AND = _LISTING | vocabulary("并 并且 且 又 边 一边")
_PURPOSES = vocabulary("以 以便 以免 来 供 用于 用来 用以")


def series(view: View, word: Node, head: Node) -> Iterator[Edit]:
    """Drop one of two predicates that have one subject, and no comma between them."""
    earlier = [other for other in head.dependents("conj") if other < word]
    first, second = sorted((word, earlier[-1] if earlier else head))
    clause = view.clause(view.index[first])
    is_pair = {first, second} <= view.predicates.keys() or first.upos == second.upos == "ADJ"
    if not is_pair or second.key == "给" or view.index[second] >= clause[1]:
        return
    if any(first < subject for subject in second.dependents("nsubj")):
        return
    middle = view.subtrees[second][0] if second is word else view.subtrees[first][1]
    start = view.index[first] if first is head else view.phrase(first)[0]
    for subject in first.dependents("nsubj", "nsubj:pass"):
        start = max(start, view.subtrees[subject][1])
    last = view.subtrees[head][1]
    end = min(view.subtrees[second][1], last - (view.form(last - 1) == "的"), clause[1])
    link = middle + (view.form(middle) in _AND | OR | {"而"})
    if not start < middle <= link < end:
        return
    what = "conjunct" if view.form(middle) in _LISTING else "predicate"
    if word.relation == "conj" and any(item.has_word(OR) for item in head.dependents("conj")):
        what = "disjunct"
    is_bare = middle == view.index[first] + 1
    is_doubled = word.relation == "conj" and is_bare and middle == view.index[second]  # 建立健全
    is_listed = middle < link or (is_doubled and len(first.key) == len(second.key) == 2)
    doubts = partial(_doubts, view, first, second, is_listed)
    is_spare = _is_sequel(first, second, view.form(middle))
    if is_bare and is_listed and (totals := events.counts(view, second)):  # 新建和改造了五所学校
        doubts = partial(list, [("collective", totals[0].form)])
        is_spare = False
    drop = partial(Edit, phrase=(start, end), what=what, doubts=doubts)
    yield drop(HEAD, (middle, end), doubts=tuple if is_spare else doubts)
    yield drop(MODIFIER, (start, link))
    if is_bare and lexicon.adverb(first.key) == "manner":  # [继续]工作
        yield Edit(MODIFIER, view.at(first), (start, end), what="manner")
    if is_bare and middle < link:  # they share what follows: 冻结、查封财产
        yield drop(HEAD, (middle, view.index[second] + 1))


def _is_sequel(first: Node, second: Node, link: str) -> bool:
    """Whether the second verb gives only the purpose of a whole deed, or the next step."""
    classes = lexicon.verb(first.key)
    is_whole = first.has("obj", "obl:patient") and not classes & {"upward", "saying", "factive"}
    if first.key in among("花 用 花费") or is_stressed(first) or is_stressed(second):
        return False
    is_next = "deliberate" in classes & lexicon.verb(second.key) and not second.has("aux")
    return (link in _PURPOSES and (is_whole or link[0] == "以")) or (is_whole and is_next)


def _doubts(view: View, verb: Node, second: Node, is_listed: bool) -> Iterator[Doubt]:
    if verb not in view.predicates or second not in view.predicates:
        return
    first, later = view.predicates[verb], view.predicates[second]
    is_listed = is_listed or second.has_word(_AND) or verb.has_word(among("边 一边"))
    if verb.has_word(among("之间 间")) or (is_listed and verb.relation in ("csubj", "nsubj")):
        yield "collective", verb.form
    if is_listed or (verb.upos == second.upos == "ADJ" and len(verb.key) == len(second.key)):
        return
    if not _leaves_stated(view, first, later):
        yield "complement", verb.form
    yield from _other_doers(verb, second)
    if any(verb < modal for modal in later.modals):  # 吃多了会腻
        yield "condition", later.verb.form
    if view.form(view.subtrees[verb][1] - 1) == "的" and verb.relation == "advcl":  # 买了票的进场
        yield "condition", "的"
    if not _is_particular(view, first, later):
        yield "state", later.verb.form


def _is_means(verb: Node) -> bool:
    return verb.key in lexicon.MEANS or verb.key[0] in "坐骑乘站躺弯低抬转"


def _leaves_stated(view: View, first: Predicate, later: Predicate) -> bool:
    """Whether the first verb is known to leave the second a fact, and no mere aim."""
    verb, second = first.head, later.head
    is_gone = verb.key == "去" and verb.has("obj")
    if is_gone and view.form(view.clause(view.index[second])[1] - 1) == "了":
        return is_past(view, second)  # 他去银行取钱了
    if _is_means(verb):
        return not (is_stressed(verb) or is_stressed(second))
    if verb.has_word(among("正 正在")) or events.is_a(first, "upward"):  # 正存钱出国
        return False
    if verb.relation == "advcl" and verb.has("obj", "compound:vo") and is_past(view, second):
        return not events.is_a(first, "saying", "state")
    is_step = events.is_a(first, "deliberate", "bodily") and events.is_episode(view, later)
    is_step = is_step or verb.has_word(among("着 了")) or verb.key[1:] in ("起", "完", "下")
    if second.relation == "xcomp":
        is_touching = verb.has("obj") and events.is_a(first, "existential", "particular")
        return is_step and (is_touching or events.is_a(first, "bodily"))
    return is_step and events.is_a(first, "existential", "particular", "bodily", "deliberate")


def _other_doers(verb: Node, second: Node) -> Iterator[Doubt]:
    """The first verb's object may be the second's subject or object."""
    is_led = events.has_aspect(verb) and verb.key in "抱背牵带推"
    is_carried = verb.key in "骑穿戴" or (is_led and not second.has_word(among("了")))
    is_purpose = second.relation == "xcomp" and not (second.has("obj") or _is_means(verb))
    for word in verb.dependents("obj"):
        if is_purpose or (referents.is_animate(word) and not is_carried):
            yield "roles", word.form
    if verb.key[1:] == "人":  # 托人
        yield "roles", verb.form


def _is_particular(view: View, first: Predicate, later: Predicate) -> bool:
    """Whether the two tell of an occasion or of someone's habit, and state no rule or sum."""
    is_deed = events.is_a(later, "deliberate", "bodily")
    is_described = events.amount(later) or events.is_a(later, "state")  # 工资加奖金达到两万
    if is_described and not (is_deed or _is_means(first.head)):
        return False
    if events.is_episode(view, later) or (is_deed and events.is_episode(view, first)):
        return True
    subject = first.subject or later.subject
    is_own = referents.is_specific(subject) or "acl" in (first.head.relation, later.head.relation)
    is_posed = first.head.key in lexicon.POSTURES and subject is None
    is_posed = is_posed and (is_deed or later.patient is None)
    return (is_own or is_posed) and events.is_action(later.head)
