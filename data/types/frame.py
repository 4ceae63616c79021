"""A target word with its frame and roles."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from numbers import Integral
from typing import Any, Self

from ..errors import InputError, SampleError
from .samples import as_list, as_sentences, check_length, given_words
from .sentence import Sentence
from .tree import Tree


@dataclass(frozen=True, order=True)
class Role:
    """A span of words under a role's name.

    Parameters
    ----------
    start, end : int
        The first word and the end, from 0 with the end excluded.
    name : str
        The role, such as "A0".
    confidence : float, optional
        From 0 to 1, for a predicted role. Comparisons ignore it.

    Examples
    --------
    >>> Role(0, 2, "A0", confidence=0.9) == Role(0, 2, "A0")
    True
    """

    start: int
    end: int
    name: str
    confidence: float | None = field(default=None, compare=False)

    def overlaps(self, other: Role) -> bool:
        """Tell whether two roles share a word.

        Parameters
        ----------
        other : Role
            A role in the same sentence.

        Returns
        -------
        bool

        Examples
        --------
        >>> Role(0, 2, "A0").overlaps(Role(2, 3, "A1"))
        False
        """
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Frame:
    """One target word of a sentence, the frame that it evokes, and its roles.

    Parameters
    ----------
    sentence : Sentence, list of words, or list of (word, UPOS) pairs
        The sentence that holds the target.
    target : int
        The target's position among the words, from 0. Words of white space are then left out,
        and every position moves with its word.
    name : str, optional
        The frame. None means that it is not known.
    roles : sequence of Role or of (start, end, name), optional
        They overlap neither each other nor the target. None means that they are not known.
    other_targets : sequence of int, optional
        If the target has several words, such as 从…到, the positions of all but the last, which is
        `target`.
    meta : mapping, optional
        What else the frame's file said, such as its `sentence_id`. It is written back, and
        comparisons ignore it.

    Examples
    --------
    >>> frame = Frame(["她", "发明", "了", "新", "药"], 1, "发明", [(0, 1, "cog"), (3, 5, "inv")])
    >>> print(frame)
    [她 cog]【发明】了[新药 inv]
    >>> frame = Frame(["从", "三", "到", "五"], 2, "量变", [(1, 2, "初值")], other_targets=[0])
    >>> print(frame, frame.word)
    【从】[三 初值]【到】五 从…到
    """

    sentence: Sentence
    target: int
    name: str | None = None
    roles: Sequence[Role] | None = None
    other_targets: Sequence[int] = ()
    meta: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.sentence, str | Tree):
            object.__setattr__(self, "sentence", as_sentences([self.sentence])[0])
        elif not isinstance(self.sentence, Sentence):
            object.__setattr__(self, "sentence", check_length(given_words(self.sentence)))
        if self.sentence.words is None:
            raise InputError(
                "A frame needs its sentence as words, to say which is the target. Pass a list of "
                "words, or let RoleLabeler.analyze find the targets of raw text."
            )
        if not isinstance(self.target, Integral) or not 0 <= self.target < len(self.sentence):
            raise InputError(
                f"The target {self.target!r:.40} is out of range: it must be a word's position, "
                f"counted from 0, and the sentence has {len(self.sentence)} words."
            )
        if not (self.name is None or (isinstance(self.name, str) and self.name)):
            raise InputError(f"A frame's name must be some text or None; got {self.name!r:.40}.")
        object.__setattr__(self, "target", int(self.target))
        object.__setattr__(self, "other_targets", self._checked_other_targets())
        if self.roles is not None:
            roles = tuple(sorted(map(self._checked, self.roles)))
            object.__setattr__(self, "roles", roles)
            for left, right in pairwise(sorted([*roles, *map(_target_span, self.targets)])):
                if left.overlaps(right):
                    raise InputError(f"Spans overlap: {_describe(left)} and {_describe(right)}.")
        if any(map(str.isspace, self.sentence.words)):
            self._drop_spaces()

    def _drop_spaces(self) -> None:
        """Leave out the words of white space, and count the positions anew."""
        words = self.sentence.require("words")
        if any(words[target].isspace() for target in self.targets):
            raise InputError(f"The target {self.target} is white space, which is no word.")
        before = list(accumulate((not word.isspace() for word in words), initial=0))
        moved = (replace(r, start=before[r.start], end=before[r.end]) for r in self.known_roles)
        vars(self).update(
            sentence=as_sentences([self.sentence])[0],
            target=before[self.target],
            other_targets=tuple(before[word] for word in self.other_targets),
            roles=self.roles and tuple(role for role in moved if role.start < role.end),
        )

    def _checked_other_targets(self) -> tuple[int, ...]:
        others = self.other_targets
        if isinstance(others, Iterable):
            others = tuple(others)
            if all(isinstance(word, Integral) and 0 <= word < self.target for word in others):
                return tuple(sorted(set(map(int, others))))
        raise InputError(
            f"other_targets must be positions before the target, {self.target}; got {others!r:.40}."
        )

    def _checked(self, role: object) -> Role:
        if isinstance(role, tuple | list) and len(role) == 3:
            role = Role(*role)
        match role:
            case Role(Integral() as start, Integral() as end, str(name)) if name:
                if 0 <= int(start) < int(end) <= len(self.sentence):
                    return Role(int(start), int(end), name, role.confidence)
                count = len(self.sentence)
                raise InputError(f"The span of {_describe(role)} is empty or past {count} words.")
        raise InputError(f"A role must be a Role or (start, end, name); got {role!r:.60}.")

    @property
    def targets(self) -> tuple[int, ...]:
        """The positions of all the target's words."""
        return (*self.other_targets, self.target)

    @property
    def word(self) -> str:
        """The target word, or its several words with … between them."""
        words = self.sentence.require("words")
        return "…".join(words[target] for target in self.targets)

    @property
    def known_roles(self) -> Sequence[Role]:
        """The roles, or an empty tuple if they are not known."""
        return () if self.roles is None else self.roles

    def text_of(self, role: Role) -> str:
        """Get a role's words, as they were typed.

        Parameters
        ----------
        role : Role
            A span of this frame's sentence.

        Returns
        -------
        str
            The text, with any spaces between the words if the sentence has its text.

        Examples
        --------
        >>> frame = Frame(["她", "喝", "热", "茶"], 1, roles=[(2, 4, "A1")])
        >>> frame.text_of(frame.roles[0])
        '热茶'
        """
        text, offsets = self.sentence.text, self.sentence.offsets
        if text and offsets:
            return text[offsets[role.start][0] : offsets[role.end - 1][1]]
        return "".join(self.sentence.require("words")[role.start : role.end])

    def replace(self, **fields: Any) -> Self:
        """Copy the frame with some fields changed.

        Parameters
        ----------
        **fields
            The new values, by the names of the class's parameters.

        Returns
        -------
        Frame
            The copy, which is checked as a new frame is.

        Examples
        --------
        >>> frame = Frame(["她", "喝", "热", "茶"], 1, roles=[(2, 4, "A1")])
        >>> print(frame.replace(roles=[(0, 1, "A0")]))
        [她 A0]【喝】热茶
        """
        return replace(self, **fields)

    def __str__(self) -> str:
        words = list(self.sentence.require("words"))
        for target in self.targets:
            words[target] = f"【{words[target]}】"
        for role in self.known_roles:
            words[role.start] = f"[{words[role.start]}"
            words[role.end - 1] += f" {role.name}]"
        return "".join(words)


def as_frames(X: object, name: str = "X") -> list[Frame]:
    frames = as_list(X, name)
    for row, frame in enumerate(frames):
        if not isinstance(frame, Frame):
            raise SampleError(
                row,
                f"of {name} must be a Frame(sentence, target); got {frame!r:.60}. "
                "RoleLabeler.analyze takes sentences, and finds their targets.",
            )
    return frames


def at_valid_target(sentence: Sentence, target: int) -> Frame:
    """`Frame(sentence, target)`, for a word of a sentence that has no words of white space."""
    frame = object.__new__(Frame)
    fields = {"name": None, "roles": None, "other_targets": (), "meta": {}}
    object.__setattr__(frame, "__dict__", {"sentence": sentence, "target": target, **fields})
    return frame


def with_valid_roles(frame: Frame, roles: Iterable[Role]) -> Frame:
    """The frame with roles that are known to be in order, in range and apart."""
    labelled = object.__new__(Frame)
    object.__setattr__(labelled, "__dict__", vars(frame) | {"roles": tuple(roles)})
    return labelled


def keep_apart(roles: Iterable[Role], *targets: int) -> list[Role]:
    """The roles that overlap neither a word of the target nor one that was kept before them."""
    kept = list(map(_target_span, targets))
    for role in roles:
        if not any(map(role.overlaps, kept)):
            kept.append(role)
    return sorted(kept[len(targets) :])


def _target_span(target: int) -> Role:
    return Role(target, target + 1, "")


def _describe(role: Role) -> str:
    if not role.name:
        return f"the target (word {role.start})"
    return f"the role {role.name} (words {role.start}:{role.end})"
