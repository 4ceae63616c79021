"""The JSON that Chinese FrameNet's makers release. Its offsets count characters, ends included."""

import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from types import UnionType
from typing import Any

from ...errors import InputError
from ...files import StrPath, check_characters, iter_lines, line_error, source_name
from ...types.frame import Frame, Role, keep_apart
from ...types.samples import check_length
from ...types.sentence import Sentence, Span, word_spans

_NONBLANK = re.compile(r"\S+")


def map_records[T](decode: Callable[[object], T], path: StrPath, encoding: str) -> Iterator[T]:
    """Decode each record of a JSON list. An error names its record."""
    try:
        pieces = iter_lines(path, encoding, keep_ends=True, cut=True)
        records = json.loads("".join(piece for _, piece in pieces))
    except json.JSONDecodeError as error:
        cause = f"this is not JSON ({error.msg}, at character {error.colno})."
        raise line_error(path, error.lineno, cause) from None
    except InputError:
        raise
    except RecursionError, ValueError:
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
    if isinstance(value := record.get(key), str):
        check_characters(value)
    return value


def iter_records(path: StrPath, encoding: str, repairs: Counter[str]) -> Iterator[Frame]:
    return map_records(lambda record: _decode(record, repairs), path, encoding)


def _decode(record: object, repairs: Counter[str]) -> Frame:
    text, target = field(record, "text", str), field(record, "target", dict | list)
    check_length(Sentence(text))
    is_listed = isinstance(target, list)  # as it is from release 2.0 on
    pieces = {_nonblank_span(p, text): _tag(p) for p in (target if is_listed else [target])}
    if not pieces or any(left[1] > right[0] for left, right in pairwise(sorted(pieces))):
        raise InputError(f"'target' must have spans that do not overlap; got {target!r:.80}.")
    tagged = {_span(word, text): _tag(word) for word in field(record, "word", list)}
    sentence = _sentence(text, tagged, pieces)
    *others, last = targets = sorted(map(sentence.require("offsets").index, pieces))
    name = (field(record, "frame", str | None) or "").strip() or None
    meta = {
        "sentence_id": field(record, "sentence_id", int | float | str | None),
        "release": 2 if is_listed else 1,
    }
    if (spans := field(record, "cfn_spans", list | None)) is None:
        return Frame(sentence, last, name, None, others, meta)
    roles = _roles(spans, sentence, repairs)
    abbreviations = (field(span, "fe_abbr", str | None) for span in spans)
    meta["fe_abbr"] = dict(zip((role.name for role in roles), abbreviations, strict=True))
    kept = keep_apart(sorted(roles, key=lambda role: role.start - role.end), *targets)
    repairs["overlapping spans"] += len(kept) < len(roles)
    return Frame(sentence, last, name, kept, others, meta)


def _sentence(text: str, words: dict[Span, str | None], pieces: dict[Span, str | None]) -> Sentence:
    """Each piece of the target is one word, however the record's words cut it. Both have tags."""
    inside = {edge for start, end in pieces for edge in range(start + 1, end)}
    cuts = {0, len(text)}.union(*words, *pieces) - inside
    offsets = []
    for span in pairwise(sorted(cuts)):
        if span not in words and span not in pieces:  # text that the record left uncut
            offsets += [match.span() for match in _NONBLANK.finditer(text, *span)]
        elif not _is_blank(text, span):
            offsets.append(span)
    tags = {span[0]: tag for span, tag in [*words.items(), *pieces.items()] if tag}
    return Sentence(
        text,
        [text[start:end] for start, end in offsets],
        offsets,
        xpos=[tags.get(start, "_") for start, _ in offsets] if tags else None,
    )


def _roles(spans: list[object], sentence: Sentence, repairs: Counter[str]) -> list[Role]:
    starts, ends = zip(*sentence.require("offsets"), strict=True)
    roles = []
    widened = False
    for span in spans:
        first, last = _nonblank_span(span, sentence.surface)
        low, high = bisect_right(ends, first), bisect_left(starts, last)
        widened |= starts[low] < first or last < ends[high - 1]
        confidence = field(span, "confidence", float | int | None)
        roles.append(Role(low, high, field(span, "fe_name", str).strip(), confidence))
    repairs["a span widened to whole words"] += widened
    return roles


def _tag(record: object) -> str | None:
    return field(record, "pos", str | None)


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


def format_records(frames: Sequence[Frame]) -> str:
    """A whole file. Every `target` is a list if any frame's was one, or has several words."""
    is_listed = any(frame.other_targets or frame.meta.get("release") == 2 for frame in frames)
    records = (_as_record(frame, number, is_listed) for number, frame in enumerate(frames, 1))
    return "[\n" + ",\n".join(json.dumps(r, ensure_ascii=False) for r in records) + "\n]\n"


def _as_record(frame: Frame, number: int, is_listed: bool) -> dict[str, Any]:
    sentence = frame.sentence
    text, offsets = sentence.text, sentence.offsets
    if text is None or offsets is None:
        text = "".join(sentence.require("words"))
        offsets = word_spans(sentence.require("words"))
    tags = sentence.xpos or sentence.upos or [""] * len(sentence)
    words = [{"start": a, "end": b - 1, "pos": t} for (a, b), t in zip(offsets, tags, strict=True)]
    own_id = frame.meta.get("sentence_id")
    abbreviations = frame.meta.get("fe_abbr", {})
    record = {
        "sentence_id": number if own_id is None else own_id,
        "text": text,
        "frame": frame.name,
        "target": [words[target] for target in frame.targets] if is_listed else words[frame.target],
        "word": words,
    }
    if frame.roles is not None:
        record["cfn_spans"] = [
            {"start": words[role.start]["start"], "end": words[role.end - 1]["end"]}
            | {"fe_abbr": abbreviations.get(role.name) or role.name, "fe_name": role.name}
            | ({} if role.confidence is None else {"confidence": round(role.confidence, 4)})
            for role in frame.roles
        ]
    return record
