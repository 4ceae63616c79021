"""Compile templates to the kernel's integer tables, and name features again on demand."""

from collections.abc import Sequence

import numpy as np

from ...data.errors import InputError
from ..attributes.columns import Column
from ..attributes.tokens import NORMAL_ATTRIBUTES, Tokens, normal, user_attribute
from . import kernel
from .groups import Templates
from .kernel import ZERO_DISTANCE, Encoded, Hashes, Parts, Plan
from .language import Atom, PartKind, Scope, Template, find_kind, parse_template
from .seeds import template_seeds

_EDGES = ("<none>", "<root>", "<end>")
_DIRECTIONS = {-1: "left", 0: "same", 1: "right"}


class Features:
    """Templates compiled for one scope and a table of 2**bits weights. See `compile_templates`.

    Attributes
    ----------
    templates : for each kind of part, its templates, in the order of the rows of its slots
    plans : for each kind of part, the kernel's tables
    attributes : the columns of an encoded batch
    """

    def __init__(self, templates: Templates, scope: Scope, bits: int) -> None:
        self.scope = scope
        self.templates: list[list[Template]] = [[] for _ in scope.kinds]
        for template in map(parse_template, templates.flat()):
            try:
                self.templates[find_kind(template, scope, templates.attributes)].append(template)
            except InputError as error:
                raise InputError(f"In the template '{template}': {error}") from None
        atoms = [atom for kind in self.templates for template in kind for atom in template.atoms]
        read = [atom.name for atom in atoms if atom.function in ("word", "count", "same")]
        self.attributes = list(dict.fromkeys([*scope.first, *read]))
        own = templates.attributes
        self._own = {name: user_attribute(own[name]) for name in self.attributes if name in own}
        self._atoms = [
            list(dict.fromkeys(atom for template in kind for atom in template.atoms))
            for kind in self.templates
        ]
        self.plans = tuple(self._plan(kind, bits) for kind in range(len(scope.kinds)))

    @property
    def builtin_attributes(self) -> list[str]:
        return [name for name in self.attributes if name not in self._own]

    def index(self, kind: PartKind) -> int:
        """The number of a kind of part, in `templates` and for `names`."""
        return self.scope.kinds.index(kind)

    def plan(self, kind: PartKind) -> Plan:
        """The kernel's tables for one kind of part."""
        return self.plans[self.index(kind)]

    def encode(self, tokens: Tokens) -> Encoded:
        """Hash the attributes that the templates read."""
        columns = np.empty((len(self.attributes), tokens.bounds[-1]), np.uint32)
        for column, name in zip(columns, self.attributes, strict=True):
            column[:] = self._column(tokens, name).hashes()
        return Encoded.pad(columns.T, tokens.bounds)

    def names(self, kind: int, tokens: Tokens, parts: Parts) -> list[list[str]]:
        """[template][part]: names such as `head.word=打开 + distance=-1`, for one sentence."""
        words = self.encode(tokens).values
        numbers = kernel.atom_values(self.plans[kind].atoms, words, parts).tolist()
        shown = {
            atom: self._describe(atom, row, tokens, words)
            for atom, row in zip(self._atoms[kind], numbers, strict=True)
        }
        names = []
        for template in self.templates[kind]:
            row = zip(*(shown[atom] for atom in template.atoms), strict=True)
            atoms = [f"{atom}=".replace("%", "%%") + "%s" for atom in template.atoms]
            pattern = template.heading + " + ".join(atoms)
            names.append([pattern % values for values in row])
        return names

    def _column(self, tokens: Tokens, name: str) -> Column:
        return self._own[name](tokens) if name in self._own else tokens[name]

    def _describe(
        self, atom: Atom, numbers: Sequence[int], tokens: Tokens, words: Hashes
    ) -> list[str]:
        if atom.function == "word":
            column = self._column(tokens, atom.name)
            strings = [*_EDGES[:2], *map(column.string, range(len(column.starts))), _EDGES[2]]
            hashes = words[:, self.attributes.index(atom.name)].tolist()
            by_hash = dict(zip(hashes, strings, strict=True))
            return [by_hash[number] for number in numbers]
        if atom.function == "direction":
            return [_DIRECTIONS[n - ZERO_DISTANCE] if n else _EDGES[0] for n in numbers]
        if atom.function == "distance":
            return [f"{n - ZERO_DISTANCE:+}" if n else _EDGES[0] for n in numbers]
        return list(map(str, numbers))

    def _plan(self, kind: int, bits: int) -> Plan:
        atoms = self._atoms[kind]
        terms = []
        templates = []
        for template in self.templates[kind]:
            first = len(terms)
            seed, multipliers = template_seeds(self.scope.kinds[kind], template)
            terms += zip(map(atoms.index, template.atoms), multipliers, strict=True)
            templates.append((seed, first, len(terms)))
        rows = [self._atom_row(atom, self.scope.kinds[kind]) for atom in atoms]
        return Plan(
            np.array(rows, np.int64).reshape(-1, 5),
            np.array(terms, np.uint32).reshape(-1, 2),
            np.array(templates, np.uint32).reshape(-1, 3),
            32 - bits,
        )

    def _atom_row(self, atom: Atom, kind: PartKind) -> tuple[int, ...]:
        if atom.function == "measure":
            if atom.name == "bias":
                return kernel.BIAS, 0, 0, 0, 0
            return kernel.MEASURE, len(kind.roles) + kind.measures.index(atom.name), 0, 0, 0
        # An atom that names no roles is over the kind's first two.
        first, second = (*map(kind.roles.index, atom.roles), 0, 1)[:2]
        if atom.function in ("distance", "direction"):
            operation = kernel.DISTANCE if atom.function == "distance" else kernel.DIRECTION
            return operation, first, second, 0, 0
        attribute = self.attributes.index(atom.name)
        if atom.function == "word":
            return kernel.WORD, first, 0, attribute, atom.offset
        if atom.function == "same":
            return kernel.SAME, first, second, attribute, 0
        if atom.value in kind.roles:
            return kernel.COUNT_SAME, first, second, attribute, kind.roles.index(atom.value)
        literal = Column.of([atom.value.strip('"')])
        if atom.name in NORMAL_ATTRIBUTES and atom.name not in self._own:
            literal = normal(literal)
        return kernel.COUNT, first, second, attribute, int(literal.hashes().astype(np.uint32)[0])


def compile_templates(templates: Templates, scope: Scope, bits: int) -> Features:
    """Check and compile templates, once for each scope and table size."""
    if (scope, bits) not in templates.compiled:
        templates.compiled[scope, bits] = Features(templates, scope, bits)
    return templates.compiled[scope, bits]
