"""Rules that keep a noun phrase, or only part of what it says."""

import re
from collections.abc import Iterator

from ....data.types.chunk import CONSTITUENT, HEAD, MODIFIER
from ....data.types.sentence import Span
from .. import lexicon
from ..edit import Edit
from ..view import View
from .phrases import appositions, conjuncts

_COUNTS = "一两三四五"
_LIGHT_VERBS = ("打", "开", "上", "下", "坐")  # whose object gives them their sense: 打电话
_GROUPS = {"对": ("两个人", "两人"), "群": ("人群",)}
_MANY = re.compile("[五六七八九十]|[几数]?十.?|许多|很多")


def head(view: View) -> Iterator[Edit]:
    """Keep only head nouns, in any order: 一个穿着比基尼的女人和一个男人 → 男人和女人."""
    for phrase in _arguments(view):
        if phrase != (0, view.clauses[-1][1]):
            yield Edit(CONSTITUENT, phrase, phrase, (phrase,), alone=True, what="phrase")
    for left, right in conjuncts(view):
        phrase, into = (left[0], right[1]), (right, (left[1], right[0]), left)
        if phrase in view.clauses:
            yield Edit(MODIFIER, phrase, phrase, into, alone=True)
    for match in view.find("(?:m|[an]+)([q的]n+)(?=[,v在]|$)"):  # 红色的[裙子], 三个[学生]
        last = match.start(1) - 1
        if view.kind(last) in "ma" or view.form(last).endswith("色"):
            yield Edit(HEAD, match.span(1), match.span(), instead=view.form(last + 1), what="noun")


def _arguments(view: View) -> Iterator[Span]:
    """Each clause's subject, and each noun phrase that follows a verb or a preposition."""
    yield from filter(None, map(view.subject, view.clauses))
    for match in view.find("(?<=[v了着过在p把被有])[emanr]"):
        if phrase := view.noun_phrase(match.start()):
            yield phrase


def constituent(view: View) -> Iterator[Edit]:
    """Make a sentence of a noun phrase: 穿着黑色裤子的男孩 → 男孩穿着黑色裤子."""
    for match in view.find("的(?=[emanr])"):
        marker = match.start()
        if (noun := view.noun_phrase(marker + 1)) is None:
            continue
        ends = [m.start() for m in view.find("(?<=[nr们])和", noun)] + [noun[1]]
        for start in _attribute_starts(view, marker):
            for end in ends:
                yield from _predications(view, (start, marker), (marker + 1, end))
    for role, name in appositions(view):
        phrase = role[0], name[1]
        yield Edit(CONSTITUENT, phrase, phrase, (name, "是", role), alone=True)
    for match in view.find("(?<![^,])r?有(?=[emqanrv在p])"):
        clause, rest = view.clause(match.start()), view.rest(match.end())
        means_some = re.search("[不没]", view.form(*rest))  # 有学生没来 is not 学生没来
        if view.form(clause[0]) in ("有", "这里", "那里", "这儿", "那儿") and not means_some:
            yield Edit(CONSTITUENT, clause, clause, (rest,), reversible=True)


def _attribute_starts(view: View, marker: int) -> Iterator[int]:
    """Where the attribute before 的 can begin. After a noun none can: 我认识小王的妹妹."""
    in_tree = view.attributes()
    for start in range(marker - 1, view.clause(marker)[0] - 1, -1):
        before = view.kind(start - 1)
        is_object = before == "v" and (start, marker + 1) in in_tree
        if is_object or before in ",qe的在p把被了着过是有和k":
            yield start


def _predications(view: View, attribute: Span, noun: Span) -> Iterator[Edit]:
    """The sentences in which an attribute is said of its noun."""
    start, marker = attribute
    front = start
    while view.kind(front - 1) in "emq":
        front -= 1
    phrase, shape = (front, noun[1]), view.shape[start:marker]
    whole = phrase == (0, view.clauses[-1][1])

    def edit(*into: Span | str, same: bool = False) -> Edit:
        return Edit(CONSTITUENT, phrase, phrase, into, alone=True, reversible=same and whole)

    subject = (front, start), noun
    is_colour = not shape.strip("an") and view.form(marker - 1).endswith("色")
    if is_colour or re.fullmatch("d?a+", shape):
        yield edit(*subject, "是", attribute, "的")
        yield edit(*subject, "" if shape[0] == "d" else "很", attribute)
    elif re.match("[在p被].|[ad地]*[v有]", shape) and not _lacks_object(view, attribute):
        yield edit(*subject, attribute, same=True)
        for cut in view.find("(?<=[nl])[vd]", attribute):
            if view.has("v在", (start, cut.start())):
                yield edit(*subject, (start, cut.start()))
    elif re.match("nl(?:有|v着).|nd+a$", shape):  # 头上戴着花的女孩, 头发很长的女孩
        yield from (edit(*subject, link, attribute) for link in ("", "的"))
    elif re.fullmatch("[nr们]+[^,]*v[了过]?", shape) and shape.count("v") == 1:
        yield edit(attribute, "了" if shape[-1] == "v" else "", *subject)
    elif re.fullmatch("[an]+l", shape):
        yield edit(*subject, "在", attribute, same=True)


def _lacks_object(view: View, attribute: Span) -> bool:
    """Whether the noun may be the object (喜欢的人), unless the verb wants none (慢跑的人)."""
    is_whole = lexicon.is_intransitive(view.form(attribute[1] - 1))
    return not is_whole and bool(re.fullmatch("d*v[了过]?|p.*[nr]", view.shape[slice(*attribute)]))


def category(view: View) -> Iterator[Edit]:
    """Keep only what sort of thing a word names: 男孩 → 人, 狗 → 动物, 戴着 → 有."""
    for match in view.find("(?:a+的)?([na]*n)(?![na])们?"):
        start, end = match.span(1)
        for first in range(max(start, end - 3), end):
            # A big ant is no big animal, so adjectives go with the noun.
            adjectives = re.search("(?:a的?)*$", view.shape[match.start() : first])
            span = first - len(adjectives[0] if adjectives else ""), end
            is_someone = first == start and _is_counted_as_person(view, (start, end))
            for name in ["人"] * is_someone + lexicon.categories(view.form(first, end)):
                is_idiom = name == "东西" and view.form(match.start() - 1) in _LIGHT_VERBS
                if name != view.form(end - 1) and not is_idiom:
                    yield Edit(MODIFIER, span, match.span(), instead=name, what="noun")
    for match in view.find("v着?(?=[emanr])"):
        if view.form(match.start()) in lexicon.HOLDING:
            phrase = match.start(), (view.noun_phrase(match.end()) or match.span())[1]
            marks = view.find("(?<=n)的(?!.*的)", phrase)
            if marks and not view.is_person(phrase[0] - 1):
                phrase = phrase[0], marks[0].start()  # 穿着外套的男人
            if not view.is_person(phrase[1] - 1):
                yield Edit(MODIFIER, match.span(), phrase, instead="有")
    for subject in filter(None, map(view.subject, view.clauses[:1])):
        if _is_plural(view, subject) and _names_people(view, subject):
            yield Edit(MODIFIER, subject, subject, instead="他们", what="noun")
    yield from _groups(view)


def _is_counted_as_person(view: View, noun: Span) -> bool:
    """Only people take 位 and 名, whatever Cilin knows of the noun. 个 picks a sense."""
    start = len(view.shape[: noun[0]].rstrip("an"))
    if view.kind(start - 1) != "q" or view.kind(noun[1]) in "的l":
        return False
    classifier, may_be = view.form(start - 1), lexicon.senses(view.form(*noun))
    return classifier in "位名" or (classifier == "个" and "".join(may_be).startswith("A"))


def _groups(view: View) -> Iterator[Edit]:
    """People taken together: 一个男人和两个女人 → 三个人, 一对夫妇 → 两个人, 一群人 → 人群."""
    for left, right in conjuncts(view):
        phrase, names = (left[0], right[1]), []
        counts = [_count(view, conjunct) for conjunct in (left, right)]
        is_whole = "和" not in (view.kind(phrase[0] - 1), view.kind(phrase[1]))
        total = _COUNTS[sum(counts) - 1 : sum(counts)] if all(counts) and is_whole else ""
        if _names_people(view, left) and _names_people(view, right):
            names = ["人们", "一些人", "他们", *([f"{total}个人", f"{total}人"] if total else [])]
        elif total and view.form(left[1] - 1) == view.form(right[1] - 1):
            names = [total + view.form(left[0] + 1) + view.form(left[1] - 1)]
        yield from (Edit(MODIFIER, phrase, phrase, instead=n, what="conjunct") for n in names)
    for match in view.find("(?<![^,v了着有])[em]a?q"):
        phrase, classifier = view.noun_phrase(match.start()), view.form(match.end() - 1)
        if phrase and _names_people(view, phrase) and not view.has("和", phrase):
            is_one = view.form(match.start()) in ("一", "这", "那")
            names = _GROUPS.get(classifier, ()) if is_one else ()
            yield from (Edit(MODIFIER, phrase, phrase, instead=n, what="noun") for n in names)
            if _MANY.fullmatch(view.form(match.start())):
                yield Edit(MODIFIER, match.span(), phrase, instead="一群", what="quantity")


def _count(view: View, phrase: Span) -> int:
    """How many single things a phrase names, or 0 if it does not say."""
    is_single = view.kind(phrase[0] + 1) == "q" and view.form(phrase[0] + 1) in "个位名只条匹头辆"
    is_plain = not view.has("和", phrase) and not view.find("qa*n+的", phrase)  # 两个学生的家长
    return _COUNTS.find(view.form(phrase[0])) + 1 if is_single and is_plain else 0


def _is_plural(view: View, phrase: Span) -> bool:
    start, end = phrase
    is_counted = view.kind(start) == "m" and view.form(start) != "一"
    return is_counted or view.kind(end - 1) == "们" or view.form(start + 1) == "群"


def _names_people(view: View, phrase: Span) -> bool:
    noun = phrase[1] - 1 - (view.kind(phrase[1] - 1) == "们")
    forms = view.form(noun), view.form(max(noun - 1, phrase[0]), noun + 1)  # 男子 is two words
    is_someone = _is_counted_as_person(view, (noun, noun + 1))
    return is_someone or any("人" in lexicon.categories(form) for form in forms)
