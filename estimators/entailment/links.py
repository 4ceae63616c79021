"""What a statement may do to its neighbour: give its source, or take it back."""

from itertools import pairwise

from ...data.schemes.nodes import Node, vocabulary
from ...data.schemes.operators import NEGATIONS, UP
from ...data.schemes.predicates import Predicate
from ...data.types.sentence import Span
from . import events, lexicon, referents
from .lexicon import among
from .scopes import Mark, Scoped
from .view import Statement, View

ACCORDING = vocabulary("按 按照 根据 依据 依照 依 照 就")
_REST = vocabulary("其他 其它 其余 别的 别人 其他人")
_LEADING = vocabulary("这 那 是 在 就是 只是 不过 但 但是 而已 罢了")
_SO = vocabulary("这么 这样 那么 那样 如此")


def links(view: View) -> Scoped:
    """Each mark between statements, with the words that it covers."""
    for first, second in pairwise(view.statements):
        start, end = view.sentence(first.start)
        if _may_report(view, first, second):
            yield (first.end, end), Mark("attitude", view.at(first.own.head), UP)
        may_be_subject = first.clause[1] < first.end and second.subject is None  # what trails
        if may_be_subject and not events.is_episode(view, second.own):
            mark = Mark("state", view.at(second.own.verb), spares=("conjunct", "clause"))
            yield (first.clause[1], first.end), mark
        if word := _leans_back(view, second):
            mark = Mark("quantifier", view.at(word), asserts=True, spares=("degree",))
            yield (first.start, first.end), mark
        is_last = second.end + 1 >= end and second.subject is not None
        if _may_retract(second.own):
            yield (start, second.start), Mark("attitude", view.at(second.own.head))
        elif is_last and ends_in_saying(view, second):  # 他走了，小王说
            yield (0, second.start), Mark("attitude", view.at(second.own.head), UP)
    for (_, stop), clause in pairwise(view.clauses):
        start, end = view.sentence(clause[0])
        if clause[1] + 1 >= end and (frame := _frame(view, clause)):
            yield (start, stop), Mark("adverbial", view.at(frame), UP)


def _frame(view: View, clause: Span) -> Node | None:
    """The place that a last clause adds, unless it is known to be real: 他死了，在剧本里."""
    words = view.words[slice(*clause)]
    for noun in (word for word in words if word.has("case:loc") or word.has_word(among("在"))):
        start, end = view.subtrees[noun]
        rest = (word for word in words if not start <= view.index[word] < end)
        is_alone = all(word.key in _LEADING or word.upos in ("ADV", "PUNCT") for word in rest)
        if is_alone and noun.upos != "VERB" and view.form(clause[1] - 1) != "下":
            is_real = referents.is_time(noun) or referents.is_real_place(noun)
            return None if is_real and noun.key not in lexicon.PRIVATIVES else noun
    return None


def ends_in_saying(view: View, statement: Statement) -> bool:
    """Whether a clause ends in a verb of saying that still waits for its words."""
    words = view.words[slice(*statement.clause)]
    last = next((word for word in reversed(words) if word.form not in "了过着道一下"), words[0])
    classes = lexicon.verb(last.key)
    if last.key in ("是", "就是"):  # 我的感觉是，…
        return view.form(view.index[last] - 1) not in ("的", "不")
    is_task = (
        "deliberate" in classes
        and not last.has_word(among("着"))
        and (statement.own.subject is None or statement.own.modals)
    )
    return last.upos == "VERB" and "saying" in classes and not (is_task or statement.own.negated)


def _may_report(view: View, first: Statement, second: Statement) -> bool:
    """Whether a clause may give the source of the next: 警方通报，…; 听他的意思，…"""
    own, head, opener = first.own, first.own.head, view.words[first.clause[0]]
    if view.form(first.end) == ":" or (opener.key in ACCORDING and opener.upos != "ADV"):
        return True
    if opener.key in lexicon.CONNECTIVES and not ends_in_saying(view, first):
        return False
    if own.patient is not None:
        is_message = referents.kind(own.patient) == "content" and not head.has("cop")
        return (is_message or events.is_a(own, "saying")) and second.subject is not None
    is_unknown = head.upos == "VERB" and not (lexicon.verb(head.key) or head.has("aux"))
    is_last = view.index[head] + 1 == first.end
    is_source = is_unknown and is_last and len(head.key) < 3 and first.start == 0
    return is_source or ends_in_saying(view, first)


def _leans_back(view: View, statement: Statement) -> Node | None:
    """A word whose sense is what the clause before leaves: 其他人没来, 小李没有."""
    head = statement.own.head
    if statement.subject and head.key in ("没", "没有") and not head.has("obj", "ccomp", "xcomp"):
        return head
    nouns = head.dependents("nsubj", "obj")
    words = (word for noun in nouns for word in (noun, *noun.dependents("det", "nmod")))
    return next((word for word in words if word.key in _REST), None)


def _may_retract(own: Predicate) -> bool:
    """Whether a clause may take back those before it: 这是不可能的, 他们这么宣传."""
    is_about = own.subject is not None and own.subject.key in ("这", "那")
    is_denied = any(word.key in NEGATIONS | lexicon.ONLY for word in own.head.phrase()[:4])
    is_said = own.head.has_word(_SO) and events.is_a(own, "saying") and not own.patient
    is_fiction = own.head.has("cop") and referents.kind(own.head) == "content"  # 那是电影情节
    return (is_about and (is_denied or is_fiction)) or is_said
