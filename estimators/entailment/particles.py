"""Function words that may differ between two sentences without any rule."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...data.types.chunk import MODIFIER
from . import lexicon
from .edit import Edit
from .view import View

_CLASSIFIERS = "个位名只条头匹辆架艘台部本张件顶把支根棵朵座栋间家所封幅首篇场"  # of single things
_ARTICLE = re.compile(f"(?:[一这那]|(?<=有))[{_CLASSIFIERS}]")
_ADDED = [
    _ARTICLE,
    re.compile("正在|[一有这]些|[这那](?![一些])|、"),
    re.compile(f"[正在了着的们儿里{_CLASSIFIERS}]"),
]
_SPELLINGS = (
    *("里 里面 里边 中 内", "上 上面 上边", "下 下面 下边", "前 前面", "后 后面", "外 外面"),
    *("旁 旁边 边", "和 与 跟 及 以及 、", "很多 许多", "两 2", "三 3", "四 4", "五 5"),
)
_VARIANTS = {word: group.split() for group in _SPELLINGS for word in group.split()}
_ONGOING = "vdpa把被在"  # kinds that may follow 正在
_NOT_NOW = re.compile("曾|刚|已|常|总是|每|将|会|要")

ADDABLE = frozenset(f"、一有些这那正在了着的们儿里{_CLASSIFIERS}")
LETTERS = ADDABLE.union(*_VARIANTS, "附近")
SUFFIXES = tuple("了着们儿的里")


def spare_words(view: View) -> Iterator[Edit]:
    """Changes that need no rule. Guards still judge those that can alter the meaning."""
    for index, word in enumerate(view.words):
        span = index, index + 1
        for other in _VARIANTS.get(word.form, ()) if word.kind not in "vna" else ():
            yield Edit(MODIFIER, span, span, instead=other, reversible=True)
        if word.form in ("旁", "旁边", "边", "身边") and word.kind == "l":
            yield Edit(MODIFIER, span, span, instead="附近")
        if word.form in ("这", "那") and view.form(index + 1) in ("对", "群", "双", "批", "队"):
            yield Edit(MODIFIER, span, span, instead="一", what="quantity")
        if _is_spare(view, index):
            yield Edit(MODIFIER, span, span, reversible=True)
        elif word.kind == "k" or word.form in ("?", "吗", "吧", "呢", "啊", "呀", "啦"):
            yield Edit(MODIFIER, span, span)
    for clause in view.clauses:
        if lexicon.INTERJECTIONS.fullmatch(view.form(*clause)):
            yield Edit(MODIFIER, clause, clause, reversible=True)


def _is_spare(view: View, index: int) -> bool:
    """Aspect, the plural, 的 after an attribute, 里 after a place, a classifier."""
    form, before, after = view.form(index), view.kind(index - 1), view.kind(index + 1)
    match view.kind(index):
        case "了" | "着" | "们":
            return True
        case "在":
            return after in _ONGOING and before != "v"
        case "的":
            return after in "anem" and _is_plain_attribute(view, index - 1)
        case "l":
            return form in ("上", "里", "中") and _follows_at(view, index)
        case "和":
            return form == "、" and after == "v"
        case "q":
            return form in _CLASSIFIERS and before == "m"
    return form in ("正", "「", "」", '"')


def _is_plain_attribute(view: View, index: int) -> bool:
    return view.kind(index) in "ar" or view.kind(index) == "n" and not view.is_person(index)


def _follows_at(view: View, index: int) -> bool:
    return view.kind(index - 1) == "n" and view.has("在", (view.clause(index)[0], index))


def added_words(letters: str) -> dict[int, list[str]]:
    """The function words that may begin at each place of a hypothesis."""
    found = defaultdict(list)
    for pattern in _ADDED:
        for match in pattern.finditer(letters):
            found[match.start()].append(match[0])
    return found


def may_add(word: str, premise: View, before: int, after: int, hypothesis: View) -> bool:
    """Whether the hypothesis may have `word` between these two words of the premise."""
    left, right = premise.kind(before), premise.kind(after)
    if word in SUFFIXES:
        return before >= 0 and _may_follow(word, premise, before, right)
    if word in ("正在", "正", "在"):
        return right in _ONGOING and _may_be_ongoing(premise, after, hypothesis)
    if word == "、":  # between two predicates, it is only a pause
        return (
            left == "n" and right == "v" and premise.has("v", (premise.clause(before)[0], before))
        )
    if right not in "nav在p":
        return False
    if word in ("一些", "有些", "这些"):
        return _is_plural(premise, after)
    if len(word) == 1 and "m" in (left, premise.kind(before - 1) if left == "q" else ""):
        return left == "m" or premise.form(before) in _CLASSIFIERS  # 两名 as 两个
    if word in _CLASSIFIERS and left not in "v了着过是有":  # 买个包
        return False
    return _is_singular(premise, after, word)


def _may_follow(suffix: str, view: View, index: int, after: str) -> bool:
    kind, clause = view.kind(index), view.clause(index)
    match suffix:
        case "了":  # it may move, but not appear: 他在写信 does not give 他写了信
            return view.has("了", clause)
        case "着":
            return kind == "v" and not view.has("了过", clause)
        case "们":
            return kind == "n" and not _ARTICLE.fullmatch(_determiners(view, index))
        case "里":
            return after in ",vdp" and _follows_at(view, index + 1)
        case "的":
            return after in "an" and _is_plain_attribute(view, index)
    return view.form(index).endswith(("孩", "花", "鸟"))  # 儿


def _may_be_ongoing(view: View, index: int, hypothesis: View) -> bool:
    """A clause with no aspect describes a scene, unless a time that it had is dropped."""
    times = (word.form for word in view.words if word.kind == "t" or word.form == "时")
    clause = view.clause(index)
    is_plain = not view.has("了过", clause) and not _NOT_NOW.search(view.form(*clause))
    return is_plain and all(time in hypothesis.letters for time in times)


def _determiners(view: View, index: int) -> str:
    """The determiners and numerals of the noun phrase that holds a word."""
    for start in range(view.clause(index)[0], index + 1):
        if view.kind(start) in "em" and (view.noun_phrase(start) or (0, 0))[1] > index:
            return view.form(*view.find("[emq]+", (start, index + 1))[0].span())
    return ""


def _is_singular(view: View, index: int, article: str) -> bool:
    """Whether an article agrees with the phrase's own: 一名 may become 一个, but 两个 may not."""
    own = _determiners(view, index)
    if view.kind(index + 1) == "们":
        return False
    if not own:  # a bare subject is definite already; a bare object is not
        return article[0] not in "这那" or not view.has("v是有", (view.clause(index)[0], index))
    return bool(_ARTICLE.fullmatch(own)) and {own[0], article[0]} != {"这", "那"}


def _is_plural(view: View, index: int) -> bool:
    own = _determiners(view, index)
    return view.kind(index + 1) == "们" or (bool(own) and not _ARTICLE.fullmatch(own))
