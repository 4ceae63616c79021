"""A dependency tree that rules can edit."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from ..text.folding import fold
from ..types.sentence import Sentence, multiword_rows, word_spans


def vocabulary(words: str) -> frozenset[str]:
    """These words in the form of `Node.key`, so that they match in either script."""
    return frozenset(fold(words).split())


@dataclass(eq=False)
class Node:
    """A word. `key` is its folded form, and `start` its place in the text."""

    form: str
    key: str
    start: int
    upos: str
    xpos: str = "_"
    relation: str = "root"
    lemma: str = "_"
    feats: str = "_"
    misc: str = "_"
    head: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    def __lt__(self, other: Node) -> bool:
        return self.start < other.start

    @property
    def end(self) -> int:
        return self.start + len(self.form)

    @property
    def depth(self) -> int:
        return sum(1 for _ in self.ancestors())

    def dependents(self, *relations: str) -> list[Node]:
        """The children with one of these relations, from left to right."""
        return sorted(child for child in self.children if child.relation in relations)

    def has(self, *relations: str) -> bool:
        return any(child.relation in relations for child in self.children)

    def has_word(self, keys: frozenset[str]) -> bool:
        return any(child.key in keys for child in self.children)

    def ancestors(self) -> Iterator[Node]:
        node = self.head
        while node is not None:
            yield node
            node = node.head

    def phrase(self) -> list[Node]:
        """The word and all below it but punctuation, from left to right."""
        nodes = [self]
        for node in nodes:
            nodes += [child for child in node.children if child.relation != "punct"]
        return sorted(nodes)

    def attach(self, head: Node | None, relation: str | None = None) -> None:
        if self.head is not None:
            self.head.children.remove(self)
        if head is not None:
            head.children.append(self)
        self.head = head
        self.relation = relation or self.relation

    def replace(self, ancestor: Node, relation: str) -> None:
        """Take an ancestor's place, and put it below this word with `relation`."""
        self.attach(ancestor.head, ancestor.relation)
        ancestor.attach(self, relation)

    def give_children(self, other: Node) -> None:
        for child in list(self.children):
            child.attach(other)

    def retag(self, upos: str, relation: str) -> None:
        """Change the tag and, unless this is the root, the relation."""
        self.upos = upos
        if self.head is not None:
            self.relation = relation


class Nodes(list[Node]):
    """The words of a parsed sentence, from left to right."""

    def __init__(self, sentence: Sentence) -> None:
        words = sentence.require("words")
        keys = fold("".join(words))
        bounds = word_spans(words)
        blank = ("_",) * len(words)
        columns = zip(
            words,
            (keys[start:end] for start, end in bounds),
            (start for start, _ in sentence.offsets or bounds),
            sentence.upos or blank,
            sentence.xpos or blank,
            sentence.relations or blank,
            sentence.lemmas or blank,
            sentence.feats or blank,
            sentence.misc or blank,
            strict=True,
        )
        super().__init__(Node(*column) for column in columns)
        self.source = sentence
        for node, head in zip(self, sentence.require("heads"), strict=True):
            node.attach(self[head - 1] if head else None)

    def place(self, node: Node) -> int:
        return bisect_left(self, node.start, key=attrgetter("start"))

    def before(self, node: Node) -> Node | None:
        place = self.place(node)
        return self[place - 1] if place else None

    def after(self, node: Node) -> Node | None:
        place = self.place(node) + 1
        return self[place] if place < len(self) else None

    def touching(self) -> Iterator[tuple[Node, Node]]:
        """Each word with the one before it, if no space parts them. They may be joined."""
        for right in self[1:]:
            left = self.before(right)
            if left is not None and left.end == right.start:
                yield left, right

    def join(self, left: Node, right: Node, head: Node) -> Node:
        """Make one word of two, with the tags of `head`, which is one of them."""
        other = right if head is left else left
        if other in head.ancestors():
            head.replace(other, "dep")
        other.give_children(head)
        other.attach(None)
        del self[self.place(other)]
        spacing = "SpaceAfter=No" if "SpaceAfter=No" in right.misc else "_"
        head.form, head.key, head.start = left.form + right.form, left.key + right.key, left.start
        head.lemma, head.misc = head.form, spacing
        return head

    def join_all(self, parts: list[Node]) -> Node:
        """Make one word of several in a row, with the tags of the highest."""
        word = parts[0]
        for part in parts[1:]:
            word = self.join(word, part, min(word, part, key=lambda node: node.depth))
        return word

    def split(self, node: Node) -> Node:
        """Make a word's first character a new word below it, and return that."""
        first = Node(node.form[0], node.key[0], node.start, "X", lemma=node.form[0])
        first.misc = "SpaceAfter=No"
        first.attach(node, "dep")
        self.insert(self.place(node), first)
        node.form, node.key, node.start = node.form[1:], node.key[1:], node.start + 1
        node.lemma, node.feats = node.form, "_"
        node.misc = "SpaceAfter=No" if "SpaceAfter=No" in node.misc else "_"
        return first

    def sentence(self) -> Sentence:
        """The edited tree. Enhanced arcs and empty nodes spoke of the old one, and are dropped."""
        source = self.source
        numbers = {node: number for number, node in enumerate(self, 1)}
        words = tuple(node.form for node in self)
        return Sentence(
            text=source.text,
            words=words,
            offsets=source.offsets and [(node.start, node.end) for node in self],
            upos=[node.upos for node in self],
            xpos=[node.xpos for node in self] if any(n.xpos != "_" for n in self) else None,
            lemmas=source.lemmas and [node.lemma for node in self],
            feats=source.feats and [node.feats for node in self],
            heads=[0 if node.head is None else numbers[node.head] for node in self],
            relations=[node.relation for node in self],
            misc=source.misc and [node.misc for node in self],
            comments=source.comments,
            extra_rows=multiword_rows(source) if words == source.words else None,
            no_space_after=source.no_space_after,
        )
