"""The rule that drops modifiers. It proposes what the tree or the order of the words suggests."""

import re
from collections.abc import Iterator

from ....data.types.chunk import MODIFIER
from ....data.types.sentence import Span
from .. import lexicon
from ..edit import Edit
from ..view import View
from .phrases import REACH, appositions, prepositional

_DETERMINERS = ("这", "那", "该", "一些", "许多", "很多")  # that need no classifier
_OCCURRENCES = (*"下次遍顿趟拳脚眼口声年天", "小时", "分钟")
_NUMBER = r"[\d一二两三四五六七八九十]+"
_DATE = re.compile(
    rf"[上这本]个?(?:月|星期|礼拜)|星期.|每[天年周月晚]|\d{{4}}年|{_NUMBER}点[钟半]?"
    rf"|{_NUMBER}月(?:{_NUMBER}[日号])?"
)


def modifier(view: View) -> Iterator[Edit]:
    """Drop a modifier of a noun or a verb: 一个亚裔小女孩 → 一个小女孩."""
    for span in _quantities(view):
        yield Edit(MODIFIER, span, _noun_phrase(view, *span), what="quantity")
    for span in dict.fromkeys([*_bare_attributes(view), *_marked_attributes(view)]):
        yield Edit(MODIFIER, span, _noun_phrase(view, *span), what="attribute")
    adverbials = {"adverb": _adverbs, "time": _times, "circumstance": _circumstances}
    for what, find in adverbials.items():
        for span in find(view):
            yield Edit(MODIFIER, span, (span[0], view.rest(span[1])[1]), what=what)
    for verb, span in _results(view):
        yield Edit(MODIFIER, span, (verb, span[1]), what="result")
    yield from _inside_words(view)
    yield from _paths(view)
    for span, phrase in _appositives(view):
        yield Edit(MODIFIER, span, phrase, what="noun")


def _quantities(view: View) -> Iterator[Span]:
    for match in view.find("(?<![em])(?:e|e?m)a?q(?=[^,的])|(?<!m)[em](?=[nav])"):
        if match[0].endswith("q") or view.form(match.start()) in _DETERMINERS:
            yield match.span()
    yield from (match.span() for match in view.find("(?<=e)ma?q"))


def _bare_attributes(view: View) -> Iterator[Span]:
    """Adjectives and nouns that stand right before their noun."""
    for match in view.find("(?<!m)[anr](?=[anr]*n)|r(?=[em]+q)"):
        start, end = match.span()
        word = view.words[start]
        if word.kind == "a":
            yield start, end
            if view.form(start - 1) in lexicon.DEGREE_ADVERBS:
                yield start - 1, end
        elif word.role == "modifier" and word.head > start and not view.words[end].is_name:
            yield start, end
    for match in view.find("[an]+(?=n)"):  # between a classifier and its noun, or a colour
        start = match.start()
        for end in range(start + 1, min(match.end(), start + 4) + 1):
            is_sure = view.kind(start - 1) == "q" or view.form(end - 1).endswith("色")
            if is_sure and not view.words[end].is_name:
                yield start, end
    for match in view.find("(?<=在)[emqan]*n(?=l)"):  # 在[大楼]外面
        if view.form(match.end()).endswith(("面", "边", "近")):
            yield match.span()
    for word, (start, end) in zip(view.words, view.subtrees, strict=True):
        is_bare = not view.shape[start:end].strip("an") and view.kind(end) in "an"
        if is_bare and word.role == "modifier" and word.head >= end and not view.words[end].is_name:
            yield start, end


def _marked_attributes(view: View) -> Iterator[Span]:
    """Phrases that end in 的, from each word at which one can begin."""
    in_tree = view.attributes()
    for match in view.find("的(?=[^,和])"):
        end = match.end()
        for start in range(max(0, end - REACH), end - 1) if view.noun_phrase(end) else ():
            if _is_attribute(view, (start, end), (start, end) in in_tree):
                yield start, end


def _is_attribute(view: View, span: Span, in_tree: bool) -> bool:
    start, end = span
    before, first, inside = view.kind(start - 1), view.kind(start), view.shape[start : end - 1]
    if first in ",的地得了着过们和lqk" or before == "m":
        return False
    describes = (first in "ad" and inside.endswith("a")) or view.form(end - 2).endswith("色")
    if before in "nr们" and not describes:  # 小王[妹妹的]书, 他[对小王的]妹妹说
        return False
    if "," in inside:
        return first in "vp在" and (before == "q" or in_tree)
    if not view.has("vp在把被是有", span):
        return describes or (before not in "的a" and (in_tree or before != "和"))
    if first in "vp在被有d" and before in ",qe的p在把被k":
        return True
    lacks_object = re.fullmatch("[nrt][^v]*v[了着过]*", inside)  # [妈妈做的]蛋糕
    return in_tree or bool(lacks_object) or (first == "v" and before in "了着过是有和")


def _inside_words(view: View) -> Iterator[Edit]:
    """Modifiers that a segmenter leaves inside a word: 卡车 → 车, 慢跑 → 跑."""
    for index, word in enumerate(view.words):
        span, form = (index, index + 1), word.form
        if word.kind == "v" and len(form) == 2:
            is_worn = form[0] in "身头手脚" and form[1] in lexicon.MEANS
            if is_worn or (form[0] not in "假装佯" and lexicon.is_way_of(form, form[1])):
                yield Edit(MODIFIER, span, span, instead=form[1])
        elif word.kind == "n" and not word.is_name and lexicon.senses(form):
            for head in filter(None, (form[1:], form[2:])):
                if lexicon.is_kind_of(form, head):
                    phrase = _noun_phrase(view, index, index)
                    yield Edit(MODIFIER, span, phrase, instead=head, what="noun")


def _paths(view: View) -> Iterator[Edit]:
    """Where a movement leads: 跳入水中 → 跳. With 了 the bare verb means more: 他走了."""
    for index, word in enumerate(view.words):
        clause, verb = view.rest(index), word.form[0]
        place = index + 1 + (word.form == verb)
        is_path = view.form(index, place)[1:] in lexicon.DIRECTIONS and lexicon.is_motion(verb)
        if word.kind == "v" and is_path and not view.has("了", clause):
            end = (view.noun_phrase(place) or (0, 0))[1]
            ground = lexicon.senses(view.form(end - 1))  # 走出困境 is no walk
            is_place = any(code.startswith(("B", "Cb", "Dm")) for code in ground)
            if is_place and end + (view.kind(end) == "l") == clause[1]:
                yield Edit(MODIFIER, clause, clause, instead=verb, what="result")


def _appositives(view: View) -> Iterator[tuple[Span, Span]]:
    """Either of two ways to name one thing: 作家鲁迅, 首都北京, 李明先生."""
    for role, name in appositions(view):
        yield from ((span, (role[0], name[1])) for span in (role, name))
    for match in view.find("(?<=n)n(?!n)"):
        start, end = match.span()
        if view.form(start) in lexicon.TITLES and view.words[start - 1].is_name:
            yield (start, end), _noun_phrase(view, start - 1, start)


def _noun_phrase(view: View, start: int, rest: int) -> Span:
    """The noun phrase whose attribute runs from `start` to `rest`, without its conjuncts."""
    end = min((view.noun_phrase(rest) or (rest, rest + 1))[1], len(view))
    if joins := view.find("(?<=[nr们])和(?:(?![^的]*的)|(?=[em]))", (rest, end)):
        end = joins[0].start()
    front = start
    if view.kind(start - 1) in "的an":  # other attributes come first; the tree knows how many
        heads = (view.subtrees[noun.start()][0] for noun in view.find("[nr们]", (rest, end)))
        front = max(min([start, *heads]), view.clause(start)[0])
    while front < start and view.kind(front) in "p在把被和k":
        front += 1
    while view.kind(front - 1) in "emqa":
        front -= 1
    return front, end


def _adverbs(view: View) -> Iterator[Span]:
    for index, word in enumerate(view.words):
        after = view.kind(index + 1)
        is_manner = after == "v" or (after in "p在把被" and word.role == "adverbial")
        is_listed = word.form in lexicon.VERIDICAL_ADVERBS and after not in ",的了"
        if word.kind == "d" or is_listed or (word.kind == "a" and is_manner):
            yield index, index + 1
        if after != "," and view.form(index, index + 2) in lexicon.VERIDICAL_ADVERBS:
            yield index, index + 2


def _times(view: View) -> Iterator[Span]:
    for match in view.find("(?:t|m[qn](?=[mt]))++(?:m[qn])?(?![的l])"):
        if "t" in match[0]:
            yield match.span()
        if match[0].endswith("tt"):
            yield match.end() - 1, match.end()
    for match in view.find("(?<![^,nr们t])."):  # a date in several words: 上 个 月
        start = match.start()
        for end in range(start + 1, start + 4):
            if view.kind(end) in "vdp在把被nr" and _DATE.fullmatch(view.form(start, end)):
                yield start, end


def _circumstances(view: View) -> Iterator[Span]:
    """Manners with 地, prepositional phrases, and clauses that set the scene."""
    for match in view.find("地(?=[vp在把被d])"):
        marker = match.start()
        for start in range(max(marker - 3, 0), marker):
            if start == marker - 1 or not view.shape[start:marker].strip("adv"):
                yield start, marker + 1
    for index, word in enumerate(view.words):
        is_preposition = word.kind in "在p和" or word.form in lexicon.CIRCUMSTANTIAL
        if is_preposition and (span := prepositional(view, index)):
            yield span
    for start, end in filter(view.is_frame, view.clauses[:-1]):
        if view.kind(start) in "在p" or view.kind(end - 1) == "l":
            yield start, end
    for match in view.find("(?<![^,])[^,l]{1,6}l(?=[nrem])"):  # [放学后]他回家了
        if view.is_frame(match.span()) and "v" in match[0]:
            yield match.span()


def _results(view: View) -> Iterator[tuple[int, Span]]:
    """Each verb, with a complement that says how it ended, how often or how well it was done."""
    for match in view.find("v(?=.)"):
        if view.form(match.end()) in lexicon.RESULTS:
            yield match.start(), (match.end(), match.end() + 1)
    for match in view.find("v了?[nr]*(mq?[qnt])(?![^,])"):
        if view.form(match.end() - 1) in _OCCURRENCES:
            yield match.start(), match.span(1)
    for match in view.find("v(得(?:d+a|aa?)了?)(?![^,])"):
        yield match.start(), match.span(1)
