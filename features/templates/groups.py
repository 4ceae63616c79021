"""`Templates`: named groups of templates, with any word attributes of the user's own."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, Self

from ...data.errors import InputError, unknown_name
from ...data.files import StrPath, iter_lines, line_error
from ..attributes.bins import Edges, check_edges
from ..attributes.own import AttributeSource, OwnAttribute, own_attribute
from .language import parse_template

Groups = Mapping[str, Iterable[str] | str]

_GROUP_HEADING = re.compile(r"\[([^\[\]]+)\]")  # [name], with no bracket inside


class Templates(Mapping[str, tuple[str, ...]]):
    """An immutable mapping from group names to templates. Its methods return changed copies.

    Parameters
    ----------
    groups : mapping of str to list of str
        Each group's name and its templates.
    attributes : mapping of str to mapping or callable, optional
        Attributes of your own, by name. See `with_attribute`.

    Attributes
    ----------
    attributes : mapping
        The attributes of your own, by name.
    bins : mapping of str to tuple of float
        In an estimator's `templates_`, the edges that `fit` gave the bins of each number.

    Examples
    --------
    >>> templates = Templates({"words": ["head.word + dep.word"], "tags": ["head.tag + dep.tag"]})
    >>> mine = templates.with_attribute("animal", {"猫": "yes"}).add("pets", "dep.animal")
    >>> mine.without("words")
    Templates(tags: 1, pets: 1)
    """

    def __init__(
        self, groups: Groups, attributes: Mapping[str, AttributeSource | OwnAttribute] | None = None
    ) -> None:
        if not isinstance(groups, Mapping):
            raise InputError(f"Templates come in named groups, as a dict; got {groups!r:.60}.")
        self._groups = {str(name): _canonical(members) for name, members in groups.items()}
        inherited = groups.attributes if isinstance(groups, Templates) else {}
        own = {name: own_attribute(name, source) for name, source in (attributes or {}).items()}
        self.attributes: Mapping[str, OwnAttribute] = {**inherited, **own}
        self.bins: Mapping[str, Edges] = {}
        self.compiled: dict[Hashable, Any] = {}  # what estimators have made of these templates

    @classmethod
    def read(cls, path: StrPath, *, encoding: str = "utf-8") -> Self:
        """Read templates from a file.

        Parameters
        ----------
        path : str or path
            One template a line, under `[group]` headings. A template before any heading is a
            group of its own. `#` starts a comment line.
        encoding : str, default="utf-8"
            The encoding of the file.

        Returns
        -------
        Templates
        """
        groups: dict[str, list[str]] = {}
        group = None
        for number, line in iter_lines(path, encoding):
            line = line.strip()
            if heading := _GROUP_HEADING.fullmatch(line):
                group = heading[1].strip()
            elif line and not line.startswith("#"):
                try:
                    template = str(parse_template(line))
                except InputError as error:
                    raise line_error(path, number, error) from None
                groups.setdefault(group or template, []).append(template)
        return cls(groups)

    def add(self, group: str, *templates: str) -> Templates:
        """Add templates to a group.

        Parameters
        ----------
        group : str
            The group's name, which may be new.
        *templates : str
            Each in the template language.

        Returns
        -------
        Templates
            A changed copy.

        Examples
        --------
        >>> Templates({"words": ["dep.word"]}).add("words", "head.word")["words"]
        ('dep.word', 'head.word')
        """
        return self | {group: templates}

    def __or__(self, other: Groups) -> Templates:
        added = Templates(other)
        groups = {name: (*self.get(name, ()), *members) for name, members in added.items()}
        return self._with({**self, **groups}, added.attributes)

    def without(self, *names: str) -> Templates:
        """Drop groups or single templates.

        Parameters
        ----------
        *names : str
            Each is a group's name or a template. An unknown one raises `InputError`.

        Returns
        -------
        Templates
            A changed copy, with no empty group.

        Examples
        --------
        >>> Templates({"words": ["dep.word"], "tags": ["dep.tag"]}).without("words")
        Templates(tags: 1)
        """
        dropped = self.only(*names)
        kept = {g: [t for t in self[g] if t not in dropped.get(g, ())] for g in self}
        return self._with({group: members for group, members in kept.items() if members})

    def only(self, *names: str) -> Templates:
        """Keep only some groups or single templates.

        Parameters
        ----------
        *names : str
            Each is a group's name or a template. An unknown one raises `InputError`.

        Returns
        -------
        Templates
            A changed copy, with no empty group.

        Examples
        --------
        >>> Templates({"words": ["dep.word"], "tags": ["dep.tag"]}).only("words")
        Templates(words: 1)
        """
        wanted = {name if name in self else self._find_template(name) for name in names}
        kept = {g: [t for t in self[g] if g in wanted or t in wanted] for g in self}
        return self._with({group: members for group, members in kept.items() if members})

    def with_attribute(self, name: str, source: AttributeSource) -> Templates:
        """Add an attribute that templates can read, of one word or of two.

        Parameters
        ----------
        name : str
            Letters, digits and `_`.
        source : mapping, Series, DataFrame or callable
            From words to values, read as `dep.name`. Floats fall in bins that `fit` chooses, and
            any other value is a category. Or else from pairs of words to numbers, or from words
            to vectors: `name(head, dep)` then reads the bin of the number, or of the cosine.
            None and NaN are missing values. A function takes one word, and cannot be saved.

        Returns
        -------
        Templates
            A changed copy.

        Examples
        --------
        >>> pmi = {("喝", "茶"): 4.2, ("喝", "书"): -1.5}
        >>> Templates({"pmi": "pmi(head, dep) + direction"}).with_attribute("pmi", pmi)
        Templates(pmi: 1)
        """
        return self._with({**self}, {name: own_attribute(name, source)})

    def with_bins(self, bins: Mapping[str, Iterable[float]]) -> Templates:
        """Set the edges of the bins. Estimators call this in `fit`, whatever bins they were given.

        Parameters
        ----------
        bins : mapping of str to list of float
            The rising edges of each attribute that is read as a number.

        Returns
        -------
        Templates
            A changed copy, or these templates if they have just those bins.

        Examples
        --------
        >>> Templates({"sizes": "dep.size"}).with_bins({"size": [0.5, 2]}).bins
        {'size': (0.5, 2.0)}
        """
        checked = {name: check_edges(name, edges) for name, edges in bins.items()}
        if checked == self.bins:
            return self
        changed = self._with({**self})
        changed.bins = checked
        return changed

    def flat(self) -> list[str]:
        """List the templates of all groups.

        Returns
        -------
        list of str
            Each distinct template once, in order.
        """
        return list(dict.fromkeys(template for group in self.values() for template in group))

    def _with(
        self, groups: Groups, attributes: Mapping[str, OwnAttribute] | None = None
    ) -> Templates:
        changed = Templates(groups)
        changed.attributes = {**self.attributes, **(attributes or {})}
        changed.bins = self.bins
        return changed

    def _find_template(self, name: str) -> str:
        for template in self.flat():
            if template.replace(" ", "") == str(name).replace(" ", "").replace("[+", "["):
                return template
        if "." in str(name) or "+" in str(name):
            raise unknown_name("template", name, self.flat())
        raise unknown_name("group", name, self)

    def __getitem__(self, group: str) -> tuple[str, ...]:
        return self._groups[group]

    def __iter__(self) -> Iterator[str]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __eq__(self, other: object) -> bool:
        own = getattr(other, "attributes", {}), getattr(other, "bins", {})
        return super().__eq__(other) and (self.attributes, self.bins) == own

    def __repr__(self) -> str:
        return f"Templates({', '.join(f'{name}: {len(self[name])}' for name in self)})"

    def __reduce__(self) -> tuple[object, ...]:
        return Templates, (self._groups,), {"attributes": self.attributes, "bins": self.bins}

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _canonical(members: Iterable[str] | str) -> tuple[str, ...]:
    texts = members if isinstance(members, Iterable) and not isinstance(members, str) else [members]
    return tuple(dict.fromkeys(str(parse_template(text)) for text in texts))
