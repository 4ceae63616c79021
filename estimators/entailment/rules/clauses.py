"""The rule that keeps some clauses of several."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise, takewhile

from ....data.schemes.nodes import Node, vocabulary
from ....data.schemes.operators import DUTIES
from ....data.schemes.phrases import is_actor
from ....data.schemes.predicates import Predicate
from ....data.types.chunk import CLAUSE
from .. import events, lexicon, referents, senses
from ..constructions import states_complement
from ..edit import Doubt, Edit
from ..lexicon import among
from ..view import Statement, View

_CAUSING = lexicon.CAUSING | vocabulary("让 令")
_FORCING = vocabulary("逼 逼迫 迫使 强迫 请 陪 带")
_JOINING = vocabulary("并 并且 又 还 然后 接着 就 便 也 但 却")
_EXAMPLES = vocabulary("包括 如 例如 比如 譬如 尤其是 特别是 即 也就是")
_LIKENING = vocabulary("一样 像 如 同 相同 相比 不同 相反")


def clause(view: View) -> Iterator[Edit]:
    """Keep some clauses of several: 小男孩在哭，因为他被雪球击中了 → 小男孩在哭."""
    yield from statement_drops(view, shares=False)
    for (_, before), (start, end) in pairwise(view.clauses):
        if view.form(before) == "," and view.form(start) in _EXAMPLES:  # 大家[，包括我，]都去了
            yield Edit(CLAUSE, (start, end), view.clause(before - 1), what="aside")
    for each in view.statements[-1:]:  # what trails the last one: 兵们拍手了[，在接吻的时候]
        end = view.clauses[-1][1]
        if each.clause[1] < end and not each.own.head.has("obj", "cop"):
            doubts = partial(_trailing_doubts, view, each)
            yield Edit(CLAUSE, (each.clause[1], end), each.clause, what="sequel", doubts=doubts)
    for own in view.predicates.values():
        if not (own.negated or own.modals):
            yield from _complements(view, own.head)


def _trailing_doubts(view: View, statement: Statement) -> Iterator[Doubt]:
    opener = view.words[statement.clause[1] + 1]
    is_limit = opener.upos in ("ADP", "SCONJ") or referents.is_time(view.words[statement.end - 1])
    if is_limit and not events.is_episode(view, statement.own):
        yield "state", statement.own.verb.form


def _complements(view: View, verb: Node) -> Iterator[Edit]:
    """What is known or brought about: 他知道小李走了, 他逼小李喝了酒."""
    is_known = len(verb.key) > 1 and verb.key in lexicon.FACTIVES
    is_known = is_known or view.form(view.index[verb], view.index[verb] + 2) in lexicon.FACTIVES
    end = view.clause(view.index[verb])[1]
    for inner in filter(None, map(view.predicates.get, verb.dependents("ccomp", "xcomp", "obj"))):
        if inner.subject and verb < inner.subject < inner.head and view.index[inner.head] < end:
            kept = view.subtrees[inner.subject][0], end
            is_done = inner.head.has("obj") and view.form(view.index[inner.head] + 1) == "了"
            if is_known or (verb.key in _CAUSING and states_complement(view, verb)):
                yield Edit(CLAUSE, kept, kept, (kept,), alone=True, what="clause")
            elif is_done and verb.key in _FORCING:
                into = (view.form(*kept),)
                yield Edit(CLAUSE, view.at(verb), kept, into, alone=True, what="result")


def statement_drops(view: View, shares: bool) -> Iterator[Edit]:
    """Each drop of a run of statements, where the next one shares a subject, or does not."""
    statements = view.statements
    for first, last in combinations(range(len(statements) + 1), 2):
        before, run, after = statements[:first], statements[first:last], statements[last:]
        if not (before or after) or shares != ((after or run)[0].subject is None):
            continue
        start, end = (after or before[-1:])[0].clause
        kept = start + (view.form(start) in lexicon.CONNECTIVES and start + 1 < end), end
        drop = partial(Edit, CLAUSE, phrase=kept, doubts=partial(_doubts, view, before, run, after))
        start, end, subject = run[0].start, run[-1].end, run[0].subject
        if not after:
            yield drop((start, view.clauses[-1][1]), what="sequel")
            continue
        is_passed_over = after[0].own.subject is not run[-1].subject or all(map(_is_aside, run))
        if not (shares or before) and start < run[0].clause[0]:  # 1950年，[…，]海南并入广东
            yield drop((run[0].clause[0], end), what="clause")
        if shares and subject and (not before or is_passed_over):
            first_word = start if before else view.subtrees[subject][0]
            yield drop((first_word, end), what="clause", doubts=tuple)
        if shares and subject:
            start = view.subtrees[subject][1]
        elif shares and not before:
            start = run[0].clause[0]  # the phrases before it hold for the rest too
        if start < end:
            yield drop((start, end), what="clause")
        for last_kept in _shared_openings(view, run, after[0]) if shares else ():
            if start < last_kept < end:
                yield drop((last_kept, end), what="clause")


def _shared_openings(view: View, run: list[Statement], later: Statement) -> Iterator[int]:
    """Where a duty or an object ends that holds for a later deed too: 应当[登记，并]公告."""
    own, deed = run[0].own, later.own
    is_task = len(run) == 1 and events.is_a(deed, "deliberate") and not deed.negated
    is_task = is_task and set(deed.modals) <= set(own.modals)
    if is_task or view.form(later.start) in ("并", "并且"):
        yield from (view.index[modal] + 1 for modal in own.modals if modal.key in DUTIES)
    is_removed = own.head.key[0] in "撕摘剥去除扔丢撇" or own.head.key[-1] in "掉去除"
    if is_task and not (is_removed or deed.head.has("obj", "obl:patient")):  # 把菜[切碎，]洗净
        yield from (view.subtrees[thing][1] for thing in own.head.dependents("obl:patient"))


def _is_aside(statement: Statement) -> bool:
    """Whether a clause describes a side of the topic, and leaves it the topic: 步骤清晰."""
    subject, head = statement.subject, statement.own.head
    is_side = subject is not None and referents.kind(subject) in ("measure", "abstract", "content")
    return head.upos == "ADJ" and is_side


def _doubts(
    view: View, before: list[Statement], run: list[Statement], after: list[Statement]
) -> Iterator[Doubt]:
    if before and before[-1].own.head.key in _LIKENING:  # the rest says how
        yield "comparison", before[-1].own.head.form
    if not after:
        verb = before[-1].own.head
        if verb.has("ccomp") and view.index[verb] + 1 == before[-1].end:  # 他说[，…]
            yield "complement", verb.form
        yield from _unfinished_list(view, before[0].own, run[0].start)
        is_allowed = any(modal.key in ("可以", "可") for modal in before[-1].own.modals)
        if is_allowed and view.form(run[0].start) in ("但", "但是"):  # a proviso
            yield "condition", view.form(run[0].start)
        return
    later, shares = after[0].own, after[0].subject is None
    for each in run if not events.is_episode(view, later) else ():
        would_be_habit = shares and events.is_happening(later) and events.is_episode(view, each.own)
        words = (w for w in each.own.head.children if shares or w.has_word(among("在")))
        if would_be_habit or any(events.is_setting(word, each.own.head) for word in words):
            yield "state", later.verb.form
    if shares:
        subjects = [each.subject for each in (*before, *run) if each.subject]
        if len(subjects) > 1 and not (is_actor(subjects[-1]) and subjects[-1] is run[0].subject):
            yield "roles", subjects[-1].form  # either may be meant
        for each in run if subjects else ():
            yield from _other_subjects(each.own, later)


def _unfinished_list(view: View, own: Predicate, start: int) -> Iterator[Doubt]:
    """A subject that says how many needs all its items: 三大件是手表；自行车；缝纫机."""
    subject = own.subject
    if subject and events.is_description(own) and referents.is_numbered(subject):
        words = takewhile(lambda word: word.upos != "PUNCT", view.words[start:])
        if view.form(start - 1) == ";" or all(word.upos not in ("VERB", "ADJ") for word in words):
            yield "collective", subject.form


def _other_subjects(own: Predicate, later: Predicate) -> Iterator[Doubt]:
    """The next clause may be about this one's object, or all of it: 他养了一只猫，很可爱."""
    if later.head.key in _CAUSING:
        yield "roles", later.head.form
    is_owned = own.subject and any(
        map(referents.is_person, own.subject.dependents("nmod", "compound"))
    )
    if is_owned and own.head.has_word(among("了")) and not events.is_a(own, "deliberate"):
        yield "roles", later.verb.form  # 她丈夫去世了，改嫁了
    if later.head.has_word(_JOINING) or later.head.key == own.head.key:
        return
    is_doing = later.head.upos == "VERB" and later.head.has("obj", "obl", "obl:patient")
    is_doing = is_doing and (events.is_happening(later) or bool(own.modals))
    is_doing = is_doing or events.is_a(later, "deliberate")
    is_moving = later.head.key[0] in "坐站躺走跑睡笑哭"
    for word in own.head.dependents("obj", "ccomp", "xcomp"):
        is_mobile = referents.is_animate(word) or senses.may_be(word.key, "Bo2")
        may_act = is_mobile or word.relation != "obj"
        if may_act or not (is_moving or (is_doing and not referents.number(word))):
            yield "roles", word.form
    is_told = own.negated or events.is_happening(later) or later.modals
    is_comment = events.is_event(own) and not is_told
    is_felt = senses.may_do(later.head.key, "Ga" if later.head.upos == "ADJ" else "G")
    if own.subject is not None and not is_actor(own.subject):  # 门开了，走了进去
        is_deed = events.is_happening(later) and events.is_a(later, "deliberate")
        if is_deed or is_comment:
            yield "roles", later.verb.form
    elif is_comment and not is_felt:  # 他天天熬夜，对身体不好
        yield "roles", later.verb.form
