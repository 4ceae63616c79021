"""Second opinions on a premise's words and tags, so that one wrong parse does not decide."""

from collections.abc import Iterator

from . import lexicon
from .schemes import split_words
from .view import View, Word

_OPEN = "nvad"  # the kinds that taggers confuse
_GLUED = {"把": "把", "被": "被", "在": "在", "了": "了", "着": "着", "正": "d"}


def opinions(premise: View, hypothesis: View) -> Iterator[View]:
    """The premise as parsed, as the hypothesis's parse has its words, and as Cilin allows."""
    yield premise
    parts = [_parts(word, hypothesis) for word in premise.words]
    if any(len(pieces) > 1 for pieces in parts):
        yield (premise := View(premise.text, split_words(premise.words, parts)))
    theirs = {word.form: word.kind for word in hypothesis.words if word.kind in _OPEN}
    borrowed = {
        index: theirs[word.form]
        for index, word in enumerate(premise.words)
        if word.kind in _OPEN and theirs.get(word.form, word.kind) != word.kind
    }
    if borrowed:
        yield (premise := premise.retagged(borrowed))
    if doubtful := dict(_doubtful(premise)):
        yield premise.retagged(doubtful)


def _parts(word: Word, other: View) -> list[tuple[str, str]]:
    """A word that the other parse has without a function word (把门, 花被) or an object (洗碗)."""
    is_shared = any(word.form == kept.form for kept in other.words)
    for kept in other.words if len(word.form) > 1 else ():
        if kept.kind in "nv" and word.form[1:] == kept.form and word.form[0] in _GLUED:
            return [(word.form[0], _GLUED[word.form[0]]), (kept.form, kept.kind)]
        if kept.kind in "nv" and word.form[:-1] == kept.form and word.form[-1] in _GLUED:
            return [(kept.form, kept.kind), (word.form[-1], _GLUED[word.form[-1]])]
        has_verb = kept.kind == "v" and word.form[0] == kept.form[0] and not is_shared
        if has_verb and _is_verb_and_object(word):
            return [(word.form[0], "v"), (word.form[1:], "n")]
    return [(word.form, word.kind)]


def _is_verb_and_object(word: Word) -> bool:
    is_literal = not lexicon.senses(word.form) or lexicon.is_way_of(word.form, word.form[0])
    return word.kind in "nv" and not word.is_name and is_literal and lexicon.is_thing(word.form[1:])


def _doubtful(view: View) -> Iterator[tuple[int, str]]:
    """Nouns where a clause wants its verb, and verbs where a phrase wants its noun."""
    for start, end in view.clauses:
        first = start + view.shape[start:end].rfind("的") + 1
        verbs = [view.form(match.start()) for match in view.find("[v是有]", (first, end))]
        if all(map(lexicon.is_means, verbs)):
            nouns = (match.start() for match in view.find("(?<=[nrl们在dv])n", (first + 1, end)))
            acts = [i for i in nouns if _may_be_verb(view.form(i), is_last=i == end - 1)]
            if acts:  # 在实验室工作: a place comes before its verb
                yield acts[-1 if view.has("在p", (first, acts[0])) else 0], "v"
    for match in view.find("(?<=在v)v(?![^,])|(?<=[的q在n])v(?=l)|(?<=的)v(?=n)"):
        form = view.form(match.start())
        if not lexicon.is_only(form, "FGHIJ") or (len(form) > 1 and view.kind(match.end()) == "n"):
            yield match.start(), "n"


def _may_be_verb(form: str, is_last: bool) -> bool:
    acts = [code[0] in "FGHIJ" for code in lexicon.senses(form) or lexicon.senses(form[0])]
    return any(acts) and (is_last or all(acts))
