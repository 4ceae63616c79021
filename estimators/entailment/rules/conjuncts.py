"""The rule that drops one of several nouns or predicates."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.phrases import is_nominal
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import CONSTITUENT, HEAD, MODIFIER
from .. import events, lexicon, referents
from ..conditions import is_past
from ..edit import Doubt, Edit
from ..lexicon import among
from ..scopes import ATTRIBUTES
from ..view import View
from .clauses import statement_drops

_EACH = vocabulary("都 均 各 各自 皆")
_JOINTLY = vocabulary("分别 同时 互相 相互 一起 一同 共同 合力 依次 先后 之间 间 中间")
_AND = vocabulary("并 并且 且 又 边 一边 、 和 而 及 以及")
_LISTING = vocabulary("、 和 及 以及")
_PURPOSES = vocabulary("以 以便 以免 来 供 用于 用来 用以")
_OR = vocabulary("或 或者")


def coordination(view: View) -> Iterator[Edit]:
    """Drop one of several nouns or predicates: 坐在滑板上在乡间滑行 → 坐在滑板上."""
    edits = list(_coordinated(view))
    yield from edits
    yield from _listed(
        view, {place for edit in edits if edit.what != "predicate" for place in edit.span}
    )
    yield from statement_drops(view, shares=True)


def _listed(view: View, known: set[int]) -> Iterator[Edit]:
    """An item between two 、 that the tree has not found."""
    marks = [index for index, word in enumerate(view.words) if word.form == "、"]
    for start, end in pairwise(marks):
        clause = view.clause(start)
        if end < min(clause[1], start + 6) and not (
            known & {start, start + 1} and known & {end, end + 1}
        ):
            words = view.words[slice(*clause)]
            what = "disjunct" if any(word.key in _OR for word in words) else "conjunct"
            yield Edit(CONSTITUENT, (start, end), clause, what=what, doubts=partial(_sums, words))


def _sums(words: list[Node]) -> Iterator[Doubt]:
    """The words of a clause that may take a list in it together."""
    for word in words:
        is_joint = word.key in lexicon.TIES | _JOINTLY or "combining" in lexicon.verb(word.key)
        if is_joint or word.upos == "NUM":
            yield "collective", word.form


def _coordinated(view: View) -> Iterator[Edit]:
    for word in view.words:
        if word.has("conj") and (is_nominal(word) or word not in view.predicates):
            items = [item for item in word.dependents("conj") if item not in view.predicates]
            yield from _nouns(view, [word, *(item for item in items if word < item)])
        if word.head is not None and word.relation in ("advcl", "conj", "xcomp"):
            yield from _predicates(view, word, word.head)


def _nouns(view: View, items: list[Node]) -> Iterator[Edit]:
    spans = list(map(view.noun_phrase, items))
    is_choice = any(item.has_word(_OR) for item in items)
    what = "disjunct" if is_choice else "conjunct"
    doubts = partial(_list_doubts, view, items, is_choice)
    drop = partial(Edit, CONSTITUENT, phrase=(spans[0][0], spans[-1][1]), what=what)
    for (left, right), (before, item) in zip(pairwise(spans), pairwise(items), strict=True):
        if left[1] < right[0]:
            end = max((right[1], *(view.subtrees[word][1] for word in item.dependents("appos"))))
            yield drop((left[0], right[0]), doubts=partial(doubts, before))
            yield drop((left[1], end), doubts=partial(doubts, item))
            if before is items[0] and _shares_modifiers(before, item):  # 任何[组织和]个人
                yield drop((view.index[before], right[0]), doubts=partial(doubts, item))


def _shares_modifiers(first: Node, second: Node) -> bool:
    """Whether what stands before a list is known to belong to its bare second item too."""
    is_act = all(referents.kind(item) == "abstract" for item in (first, second))
    is_bound = first.has("det") and not first.has(*ATTRIBUTES)
    return (is_act or is_bound) and not second.has(*ATTRIBUTES, "det", "nummod")


def _list_doubts(view: View, items: list[Node], is_choice: bool, gone: Node) -> Iterator[Doubt]:
    """A list may be shortened only if what is said of it is known to hold of each item."""
    first = items[0]
    if gone is items[-1] and not first.has(*ATTRIBUTES, "nummod", "det") and not gone.has("nummod"):
        for word in gone.dependents("nmod", "compound"):  # 小王[和小李的老师]
            is_alike = (word.upos, referents.kind(word)) == (first.upos, referents.kind(first))
            if is_alike and (word.upos == "PROPN" or referents.is_animate(word)):
                yield "roles", word.form
    if first.upos == "NUM" or any(item.has_word(among("- ~ 至 到")) for item in items):  # a range
        yield "quantifier", first.form
    if is_choice:
        return
    for word in view.words[view.index[items[-1]] + 1 :][:1]:  # 欧洲和中东七国
        if word.upos == "NUM" and word.key != "一":
            yield "collective", word.form
    for item in (*items, *first.dependents("appos")):  # 日语和英语两个版本
        counter = referents.number(item)
        is_summed = counter and any(
            word < counter for word in item.dependents("compound", "nmod") if not word.has("case")
        )
        if counter and counter.key != "一" and (item.relation == "appos" or is_summed):
            yield "collective", counter.form
    counter = referents.number(first)
    is_exact = counter and counter.key not in ("一", "多") and not referents.is_some(first)
    if counter and is_exact and referents.is_animate(first) and not referents.number(items[1]):
        yield "collective", counter.form  # 五十名工人和村民
    whose = (own := view.predicate_at(first)) and own.subject
    if whose and whose is not first and whose.has_word(among("多数 大多数 大部分 绝大多数 全部")):
        yield "collective", whose.form  # 大多数船员来自印尼和菲律宾
    if own := view.predicates.get(first):  # 他是导演和演员
        is_one = own.subject is None or referents.is_specific(own.subject)
        if not is_one or (own.subject and own.subject.has("conj")) or own.negated:
            yield "collective", own.verb.form
        return
    top = first
    while top.head is not None and top.head not in view.predicates:  # 城市和农村的发展
        top = top.head
        is_tie = top.key in lexicon.TIES | _JOINTLY or top.has_word(lexicon.TIES)
        is_sum = is_tie or top.key[0] in "总合" or top.has_word(among("总 总体 平均 共同"))
        is_mutual = "combining" in lexicon.verb(top.key) and len(items) == 2
        is_shared = referents.is_concrete(top) and referents.is_animate(first) and len(items) == 2
        counter = referents.number(top)
        is_total = counter and not (referents.is_some(top) or counter.has_word(among("批 些 系列")))
        is_open = any(item.has_word(among("等 等等")) for item in items)
        if is_sum or is_mutual or (not is_open and (is_shared or is_total)):
            yield "collective", top.form
    if top.head is None:
        return
    own = view.predicates[top.head]
    is_shared = gone is first and first.has(*ATTRIBUTES) and not items[1].has(*ATTRIBUTES)
    if is_shared and top is not own.patient and not events.is_episode(view, own):
        yield "state", own.verb.form  # the modifier may belong to both
    yield from _joint_doubts(view, first, top, own)


def _joint_doubts(view: View, first: Node, top: Node, own: Predicate) -> Iterator[Doubt]:
    """The signs that a predicate takes the items of a list together."""
    head, is_subject = own.head, top.relation.startswith(("nsubj", "obl:agent", "dislocated"))
    is_listed = (
        head.key in among("包括 有 有着 含有 富含 拥有 具有 比如 例如") or head.upos == "ADJ"
    )
    is_combined = events.is_a(own, "combining") or not lexicon.verb(head.key)
    if not (is_subject or is_listed) and (is_combined or (head < top and head.has("ccomp"))):
        yield "collective", head.form
    later = view.words[view.index[first] : view.clause(view.index[top])[1]]
    for word in (*head.children, *first.children, *top.children, *later):
        if word.key in _JOINTLY and (word.key != "同时" or first < word):
            yield "collective", word.form
    rest = view.words[view.index[head] : view.clause(view.index[head])[1]]
    if is_subject and not head.has_word(among("都 均")):  # 地震和海啸夺走了两万人的生命
        numbers = (word for word in rest if word.upos == "NUM" and word.key != "一")
        yield from (("collective", word.form) for word in numbers if not own.modals)
    if top < head and head.has_word(_EACH):
        return
    if measure := events.amount(own):
        yield "collective", measure.form
    if is_subject or view.form(view.subtrees[top][0]) in ("和", "与", "跟", "同"):
        counter = next(filter(None, map(referents.number, (head, *head.dependents("obj")))), None)
        is_sort = (
            head.has("cop")
            and referents.kind(head) != "relative"
            and not referents.is_animate(first)
        )
        is_sort = (
            is_sort
            and head.upos == "NOUN"
            and not any(_sums([head, *head.children]))
            and not head.has_word(among("主要 全部"))
        )
        is_done_to = top is own.subject and own.passive and not events.is_a(own, "combining")
        if counter or not (is_done_to or is_sort or events.is_individual(own)):
            yield "collective", (counter or own.verb).form
    elif top < head and (head.key[-1] in "成为作" or head.has_word(among("成 为 一起"))):
        yield "collective", head.form


def _predicates(view: View, word: Node, head: Node) -> Iterator[Edit]:
    """Two predicates in a row, with one subject and no comma between them."""
    earlier = [other for other in head.dependents("conj") if other < word]
    first, second = sorted((word, earlier[-1] if earlier else head))
    clause = view.clause(view.index[first])
    is_pair = {first, second} <= view.predicates.keys() or first.upos == second.upos == "ADJ"
    if not is_pair or view.index[second] >= clause[1]:
        return
    if any(first < subject for subject in second.dependents("nsubj")):
        return
    middle = view.subtrees[second][0] if second is word else view.subtrees[first][1]
    start = view.index[first] if first is head else view.phrase(first)[0]
    for subject in first.dependents("nsubj", "nsubj:pass"):
        start = max(start, view.subtrees[subject][1])
    last = view.subtrees[head][1]
    end = min(view.subtrees[second][1], last - (view.form(last - 1) == "的"), clause[1])
    link = middle + (view.form(middle) in _AND | _OR)
    if not start < middle <= link < end:
        return
    what = "conjunct" if view.form(middle) in _LISTING else "predicate"
    if word.relation == "conj" and any(item.has_word(_OR) for item in head.dependents("conj")):
        what = "disjunct"
    is_adjacent = word.relation == "conj" and view.index[first] + 1 == view.index[second]
    is_listed = middle < link or (is_adjacent and len(first.key) == len(second.key) == 2)
    doubts = partial(_series_doubts, view, first, second, is_listed)
    drop = partial(Edit, phrase=(start, end), what=what, doubts=doubts)
    classes = lexicon.verb(first.key)
    is_whole = first.has("obj", "obl:patient") and classes.isdisjoint(
        ("upward", "saying", "factive")
    )
    is_next = (
        is_whole and "deliberate" in classes & lexicon.verb(second.key) and not second.has("aux")
    )
    is_purpose = view.form(middle) in _PURPOSES and (is_whole or view.form(middle)[0] == "以")
    is_purpose = (is_purpose and first.key not in among("花 用 花费")) or is_next
    yield drop(HEAD, (middle, end), doubts=tuple if is_purpose else doubts)
    if lexicon.adverb(first.key) == "manner" and middle == view.index[first] + 1:  # [继续]工作
        yield Edit(MODIFIER, view.at(first), (start, end), what="manner")
    yield drop(MODIFIER, (start, link))
    if middle < link and middle == view.index[first] + 1:  # they share what follows: 冻结、查封财产
        yield drop(HEAD, (middle, view.index[second] + 1))


def _series_doubts(view: View, verb: Node, second: Node, is_listed: bool) -> Iterator[Doubt]:
    """The first verb must be known to leave the second to the same subject, and as a fact."""
    if verb not in view.predicates or second not in view.predicates:
        return
    first, later = view.predicates[verb], view.predicates[second]
    is_listed = is_listed or second.has_word(_AND - {"而"}) or verb.has_word(among("边 一边"))
    if verb.has_word(among("之间 间")) or (is_listed and verb.relation in ("csubj", "nsubj")):
        yield "collective", verb.form
    if is_listed or (verb.upos == second.upos == "ADJ" and len(verb.key) == len(second.key)):
        return
    is_means = verb.key in lexicon.MEANS or verb.key[0] in "坐骑乘站躺弯低抬转"
    is_step = events.is_a(first, "deliberate", "bodily") and events.is_episode(view, later)
    is_step = is_step or verb.has_word(among("着 了")) or verb.key[1:] in ("起", "完", "下")
    is_plain = events.is_a(first, "existential", "particular", "bodily")
    is_plain = is_plain or (events.is_a(first, "deliberate") and second.relation != "xcomp")
    is_control = second.relation == "xcomp" and not (
        verb.has("obj") or events.is_a(first, "bodily")
    )
    is_plain = is_plain and not (is_control or events.is_a(first, "upward"))
    is_before = (
        verb.relation == "advcl" and verb.has("obj", "compound:vo") and is_past(view, second)
    )
    is_before = is_before and not events.is_a(first, "upward", "saying", "state")
    if not (is_means or is_before or (is_step and is_plain)):
        yield "complement", verb.form
    is_carried = verb.key in "骑穿戴" or (events.has_aspect(verb) and verb.key in "抱背牵带推")
    is_purpose = second.relation == "xcomp" and not second.has("obj") and not is_means
    for word in verb.dependents("obj"):  # it may be the second verb's subject or object
        if is_purpose or (referents.is_animate(word) and not is_carried):
            yield "roles", word.form
    is_described = events.amount(later) or events.is_a(later, "state")  # 工资加奖金达到两万
    if is_described and not (is_means or events.is_a(later, "deliberate")):
        yield "state", later.verb.form
    if any(verb < modal for modal in later.modals):  # 吃多了会腻
        yield "condition", later.verb.form
    if verb.has_word(among("正 正在")) and not is_means:  # 正存钱出国
        yield "complement", verb.form
    if view.form(view.subtrees[verb][1] - 1) == "的" and verb.relation == "advcl":  # 买了票的进场
        yield "condition", "的"
    is_led = events.is_episode(view, first) and events.is_a(later, "deliberate", "bodily")
    is_known = is_led or events.is_episode(view, later)
    is_own = referents.is_specific(first.subject or later.subject) or "acl" in (
        verb.relation,
        second.relation,
    )
    is_own = is_own or (verb.key in lexicon.POSTURES and not (first.subject or later.subject))
    if not (is_known or (is_own and events.is_action(second))):
        yield "state", later.verb.form
