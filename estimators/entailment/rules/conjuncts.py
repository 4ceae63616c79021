"""The rule that drops one of several nouns or predicates."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.operators import DUTIES
from ....data.schemes.phrases import is_nominal
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import CONSTITUENT
from .. import events, lexicon, referents
from ..edit import Doubt, Edit
from ..lexicon import among
from ..scopes import ATTRIBUTES
from ..view import View
from .clauses import statement_drops
from .series import OR, series

_EACH = vocabulary("都 均 各 各自 皆")
_JOINTLY = vocabulary(
    "分别 同时 互相 相互 一起 一同 共同 合力 依次 先后 之间 间 中间 并排 轮流 面对面 手拉手"
)
_SPENDING = vocabulary("花 花费 耗资 耗时 用")
_MOST = vocabulary("多数 大多数 大部分 绝大多数 全部")
_LISTING = vocabulary("包括 有 有着 含有 富含 拥有 具有 比如 例如")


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
            what = "disjunct" if any(word.key in OR for word in words) else "conjunct"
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
            yield from series(view, word, word.head)


def _nouns(view: View, items: list[Node]) -> Iterator[Edit]:
    spans = list(map(view.noun_phrase, items))
    is_choice = any(item.has_word(OR) for item in items)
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
    sort, end = items[0].head, spans[-1][1]
    if sort and view.form(end) == "等" and view.index[sort] == end + 1:  # 苹果、梨[等水果]
        yield drop((end, end + 2), doubts=partial(doubts, items[-1]))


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
    for word in _totals(view, items):
        yield "collective", word.form
    if own := view.predicates.get(first):  # 他是导演和演员
        is_one = own.subject is None or referents.is_specific(own.subject)
        is_one = is_one and not (own.subject and own.subject.has("conj"))
        is_mixed = first.key.endswith("色") or first.has_word(_JOINTLY)  # 旗是红色和白色的
        if is_mixed or own.negated or not is_one:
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


def _totals(view: View, items: list[Node]) -> Iterator[Node]:
    """The numbers and shares that may count a whole list."""
    first, after = items[0], view.index[items[-1]] + 1
    if after < len(view) and referents.is_numeral(view.words[after]):
        yield view.words[after]  # 欧洲和中东七国
    for item in (*items, *first.dependents("appos")):
        if (counter := referents.number(item)) is None or counter.key == "一":
            continue
        names = (word for word in item.dependents("compound", "nmod") if not word.has("case"))
        if item.relation == "appos" or any(word < counter for word in names):
            yield counter  # 日语和英语两个版本
        is_exact = counter.key != "多" and not referents.is_some(item)
        if item is first and is_exact and referents.is_animate(first):
            yield from () if referents.number(items[1]) else [counter]  # 五十名工人和村民
    for word in view.words[slice(*view.sentence(view.index[first]))]:  # 花一万元买了电脑和手机
        if word.key in _SPENDING and any(
            map(referents.is_measure, word.dependents("obj", "obl:tmod"))
        ):
            yield word
    for word in first.dependents("nmod"):  # 七十平方公里的灌木和树木
        if referents.is_measure(word):
            yield word
    subject = (own := view.predicate_at(first)) and own.subject
    is_named = own and own.head is first and subject and referents.is_numbered(subject)  # 这八人是…
    if subject and subject is not first and (is_named or subject.has_word(_MOST)):
        yield subject  # 大多数船员来自印尼和菲律宾


def _joint_doubts(view: View, first: Node, top: Node, own: Predicate) -> Iterator[Doubt]:
    """The signs that a predicate takes the items of a list together."""
    head, is_subject = own.head, top.relation.startswith(("nsubj", "obl:agent", "dislocated"))
    end = view.clause(view.index[top])[1]
    is_listed = head.key in _LISTING or head.upos == "ADJ"
    is_combined = events.is_a(own, "combining") or not lexicon.verb(head.key)
    if not (is_subject or is_listed) and (is_combined or (head < top and head.has("ccomp"))):
        yield "collective", head.form
    for word in (*head.children, *top.children, *view.words[view.index[first] : end]):
        if word.key in _JOINTLY and (word.key != "同时" or first < word):
            yield "collective", word.form
    if is_subject and not (own.modals or head.has_word(among("都 均"))):
        for word in events.counts(view, head):  # 地震和海啸夺走了两万人的生命
            yield "collective", word.form
    if top < head and head.has_word(_EACH):
        return
    if is_subject and head.key in lexicon.CAUSING | {"决定"} and not referents.is_animate(first):
        yield "collective", head.form  # no cause need be enough alone
    if measure := events.amount(own):
        yield "collective", measure.form
    if is_subject or view.form(view.subtrees[top][0]) in ("和", "与", "跟", "同"):
        counter = next(filter(None, map(referents.number, (head, *head.dependents("obj")))), None)
        is_each = top is own.subject and own.passive and not events.is_a(own, "combining")
        counter = counter if is_subject else None
        is_due = any(modal.key in DUTIES for modal in own.modals) and top is own.subject
        is_each = is_each or (is_due and events.is_a(own, "deliberate") and not is_combined)
        if counter or not (is_each or _is_sort(first, head) or events.is_individual(own)):
            yield "collective", (counter or own.verb).form
    elif top < head and (head.key[-1] in "成为作" or head.has_word(among("成 为 一起"))):
        yield "collective", head.form


def _is_sort(first: Node, head: Node) -> bool:
    """Whether a predicate noun says what sort of thing each item is: 铁和铜是金属."""
    if not (head.has("cop") and head.upos == "NOUN"):
        return False
    if referents.is_animate(first) and len(first.dependents("conj")) < 2:  # 两人是邻居
        return False
    is_whole = any(_sums([head, *head.children])) or head.has_word(among("主要 全部"))
    return not is_whole and referents.kind(head) != "relative"
