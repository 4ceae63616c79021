"""Words that are 被 or 把 only in some sentences: 让, 叫, 给, 为 and 将."""

import re
from collections.abc import Iterator

from . import lexicon
from .view import View

# The marker, its noun, and a verb that ends the clause, and so has no object of its own.
_FRAME = re.compile("([vpd])((?:[emqanr们]|的(?=[an]))*[nr们])([vpdx]?)(v[va]{0,2}|a)(了?)(?![^,])")
_HARM = re.compile("[偷抢骗撞咬砸摔烧淋]|.[坏破碎断丢伤死]")


def markers(view: View) -> Iterator[tuple[int, str]]:
    """Each such word's place, with the kind that it has here."""
    for index, word in enumerate(view.words):
        if word.form in ("让", "叫", "给", "为", "将") and (
            match := _FRAME.match(view.shape, index)
        ):
            if word.form == "将":
                yield from [(index, "把")] if view.kind(index + 1) in "ne" else ()
            elif view.kind(index - 1) in "nr们d" and _is_passive(view, match):
                yield index, "被"


def _is_passive(view: View, match: re.Match[str]) -> bool:
    """A thing gives no orders (杯子让猫打碎了), but it may be done for someone (饭给他做好了)."""
    marker, link = view.form(match.start()), view.form(*match.span(3))
    if marker == "为":
        return link == "所"
    subject = view.subject(view.clause(match.start()))
    if not (subject and match[5]) or subject[1] > match.start():
        return False
    is_harm = bool(_HARM.match(view.form(match.end(2) + (link == "给"), match.end())))
    is_thing = lexicon.is_thing(view.form(subject[1] - 1))
    by_person = view.is_person(match.end(2) - 1)
    if marker == "给":
        return is_harm and (is_thing or not by_person)
    return is_thing or is_harm and (link == "给" or not by_person)
