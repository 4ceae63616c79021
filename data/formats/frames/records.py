"""The JSON that Chinese FrameNet's makers release. Its offsets count characters, ends included."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import UnionType
from typing import Any, TypeVar

from ...errors import InputError
from ...files import StrPath, iter_lines, line_error, source_name
from ...types.frame import Frame, Role, keep_apart
from ...types.samples import check_length
from ...types.sentence import Sentence, Span, word_spans

T = TypeVar("T")


def map_records(decode: Callable[[object], T], path: StrPath, encoding: str) -> Iterator[T]:
    """Decode each record of a JSON list. An error names its record."""
    try:
        records = json.loads("\n".join(line for _, line in iter_lines(path, encoding)))
    except json.JSONDecodeError as error:
        raise line_error(path, error.lineno, f"this is not JSON ({error.msg}).") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        records = None
    if not isinstance(records, list):
        raise InputError(f"{source_name(path)} must hold a JSON list of records.")
    for number, record in enumerate(records, 1):
        try:
            yield decode(record)
        except InputError as error:
            raise InputError(f"{source_name(path)}, record {number}: {error}") from None


def field(record: object, key: str, kind: type | UnionType) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(key), kind):
        raise InputError(f"{key!r} is missing or of the wrong type in {record!r:.60}.")
    return record.get(key)


def iter_records(path: StrPath, encoding: str, repairs: Counter[str]) -> Iterator[Frame]:
    return map_records(lambda record: _decode(record, repairs), path, encoding)


def _decode(record: object, repairs: Counter[str]) -> Frame:
    text, target = field(record, "text", str), field(record, "target", dict)
    check_length(Sentence(text))
    start, end = _nonblank_span(target, text)
    tagged = {_span(word, text): word.get("pos") for word in field(record, "word", list)}
    # The target is one word, however the record's words cut it.
    cuts = {edge for span in tagged for edge in span if not start < edge < end}
    offsets = [
        s for s in pairwise(sorted({0, start, end, len(text), *cuts})) if not _is_blank(text, s)
    ]
    tags = {
        span[0]: tag for span, tag in [*tagged.items(), ((start, end), target.get("pos"))] if tag
    }
    sentence = Sentence(
        text,
        [text[first:last] for first, last in offsets],
        offsets,
        xpos=[tags.get(first, "_") for first, _ in offsets] if tags else None,
    )
    position = offsets.index((start, end))
    name = (field(record, "frame", str | None) or "").strip() or None
    if (spans := field(record, "cfn_spans", list | None)) is None:
        return Frame(sentence, position, name)
    starts, ends = zip(*offsets, strict=True)
    roles = []
    widened = False
    for span in spans:
        first, last = _nonblank_span(span, text)
        low, high = bisect_right(ends, first), bisect_left(starts, last)
        widened |= starts[low] < first or last < ends[high - 1]
        confidence = field(span, "confidence", float | int | None)
        roles.append(Role(low, high, field(span, "fe_name", str).strip(), confidence))
    kept = keep_apart(sorted(roles, key=lambda role: role.start - role.end), position)
    repairs["a span widened to whole words"] += widened
    repairs["overlapping spans"] += len(kept) < len(roles)
    return Frame(sentence, position, name, kept)


def _span(record: object, text: str) -> Span:
    start, end = field(record, "start", int), field(record, "end", int)
    if not 0 <= start <= end < len(text):
        raise InputError(f"{start} to {end} is out of range for {len(text)} characters.")
    return start, end + 1


def _nonblank_span(record: object, text: str) -> Span:
    span = _span(record, text)
    if _is_blank(text, span):
        raise InputError(f"{span[0]} to {span[1] - 1} holds only white space.")
    return span


def _is_blank(text: str, span: Span) -> bool:
    return text[span[0] : span[1]].isspace()


def as_record(frame: Frame, number: int) -> dict[str, Any]:
    sentence = frame.sentence
    text, offsets = sentence.text, sentence.offsets
    if text is None or offsets is None:
        text = "".join(sentence.require("words"))
        offsets = word_spans(sentence.require("words"))
    tags = sentence.xpos or sentence.upos or [""] * len(sentence)
    words = [{"start": a, "end": b - 1, "pos": t} for (a, b), t in zip(offsets, tags, strict=True)]
    record = {
        "sentence_id": number,
        "text": text,
        "frame": frame.name,
        "target": words[frame.target],
        "word": words,
    }
    if frame.roles is not None:
        record["cfn_spans"] = [
            {"start": words[role.start]["start"], "end": words[role.end - 1]["end"]}
            | {"fe_abbr": role.name, "fe_name": role.name}
            | ({} if role.confidence is None else {"confidence": round(role.confidence, 4)})
            for role in frame.roles
        ]
    return record
