"""`PCFGParser`: the most probable tree under a Markovised treebank grammar."""

from collections.abc import Iterator

import numpy as np

from ...data.grammars.grammar import Grammar
from ...data.grammars.rules import Terminal
from ...data.types.sentence import Sentence
from ...data.types.tree import FALLBACK, Tree
from ...features.types import Floats
from ..storage.state import require
from ..validation import Integer, Interval
from .base import Parse, TreeParser
from .cyk import NONE, Items, Seeds, fill_chart, find_item
from .derivations import assemble, best_derivation
from .lexicon import TagLexicon
from .markov import Markoviser, WordCounts, tags_before, tree_labels
from .tables import compile_grammar


class PCFGParser(TreeParser):
    """A constituency parser that counts a treebank's rules, and parses by exact Viterbi CYK.

    It keeps the tags that it is given, and chooses tags for words that have none. A sentence
    with no derivation gets a `FALLBACK` root over the fewest phrases that cover it.
    `PCFGParser(parents=0, siblings=None, smoothing=0)` is the plain treebank PCFG.

    Parameters
    ----------
    parents : int, default=1
        How many ancestors a phrase remembers (vertical Markovisation). From 1 up, a tag also
        remembers its parent.
    siblings : int or None, default=1
        How many earlier siblings a child depends on (horizontal Markovisation). None is all.
    smoothing : float, default=1.0
        The weight of backing off to fewer siblings and ancestors. 1 is Witten-Bell's, 0 is none.
    n_jobs : int, optional
        Threads for `predict`.

    Attributes
    ----------
    grammar_ : Grammar
        Its terminals are tags.
    lexicon_ : dict
        The count of each (tag, terminal, word).

    Examples
    --------
    >>> gold = Tree.parse("(S (NP (N 她)) (VP (V 跳) (NP (N 芭蕾))))")
    >>> print(PCFGParser().fit([gold]).predict([[("他", "N"), ("看", "V"), ("书", "N")]])[0])
    (S (NP (N 他)) (VP (V 看) (NP (N 书))))
    """

    grammar_: Grammar
    lexicon_: WordCounts

    _constraints = {
        "parents": Integer(0, 4),
        "siblings": Integer(0, optional=True),
        "smoothing": Interval(0, closed="left"),
    }

    def __init__(
        self,
        *,
        parents: int = 1,
        siblings: int | None = 1,
        smoothing: float = 1.0,
        n_jobs: int | None = None,
    ) -> None:
        self.parents = parents
        self.siblings = siblings
        self.smoothing = smoothing
        self.n_jobs = n_jobs

    def _fit_trees(self, trees: list[Tree], weights: Floats) -> None:
        markoviser = Markoviser(self.parents, self.siblings, self.smoothing)
        self.grammar_, self.lexicon_ = markoviser.estimate(trees, weights.tolist())

    def _check_state(self) -> None:
        terminals = {
            s for rule in self.grammar_.rules for s in rule.right if isinstance(s, Terminal)
        }
        counted = {Terminal(terminal) for _, terminal, _ in self.lexicon_}
        require(counted and counted == terminals, "lexicon_ and grammar_ have other terminals.")
        seen = (all(entry) and count > 0 for entry, count in self.lexicon_.items())
        require(all(seen), "lexicon_ has an empty entry.")

    def _parser(self) -> Parse:
        if _Decoder not in self.grammar_.compiled:
            self.grammar_.compiled[_Decoder] = _Decoder(self.grammar_, self.lexicon_)
        decoder = self.grammar_.compiled[_Decoder]
        return lambda sentences: list(map(decoder.parse, sentences))


class _Decoder:
    def __init__(self, grammar: Grammar, counts: WordCounts) -> None:
        self.tables, numbers, symbols = compile_grammar(grammar)
        self.start = numbers[grammar.start]
        self.labels = [symbol and tree_labels(symbol[0]) for symbol in symbols]
        self.lexicon = TagLexicon(counts, numbers)
        self.is_piece = np.array([bool(labels) for labels in self.labels])
        self.is_piece[list(self.lexicon.tags)] = True
        tags = {Terminal(terminal): tag for tag, terminal, _ in counts}
        self.tag_numbers = {tag: number for number, tag in enumerate(set(tags.values()), 1)}
        self.needs = np.zeros(len(symbols), np.int64)  # the tag before each node, or 0 for any
        for symbol, tag in tags_before(grammar, tags).items():
            self.needs[numbers[symbol]] = self.tag_numbers[tag]

    def parse(self, sentence: Sentence) -> Tree:
        items = fill_chart(self.tables, self._seeds(sentence), best=True)
        root = find_item(items, self.start, 0, len(sentence))
        given = zip(sentence.require("words"), sentence.upos or [None] * len(sentence), strict=True)
        if root != NONE:
            return self._tree(items, root, given)
        return Tree(FALLBACK, [self._tree(items, piece, given) for piece in self._cover(items)])

    def _seeds(self, sentence: Sentence) -> Seeds:
        """Most contexts name the tag before them, and are useless after any other."""
        seeds = self.lexicon.seeds(sentence)
        absent = np.ones((len(sentence) + 1, len(self.tag_numbers) + 1), np.bool_)
        positions = np.repeat(np.arange(len(sentence)), np.diff(seeds.bounds))
        tags = [self.tag_numbers[self.lexicon.tags[node]] for node in seeds.nodes.tolist()]
        absent[:, 0] = False
        absent[positions + 1, tags] = False
        return seeds._replace(useless=absent.take(self.needs, axis=1))

    def _tree(self, items: Items, root: int, given: Iterator[tuple[str, str | None]]) -> Tree:
        derivation = best_derivation(items, root)
        chosen = (self.lexicon.tags[node] for node, size in derivation if size == 0)
        leaves = (Tree(tag or own, [word]) for own, (word, tag) in zip(chosen, given, strict=False))
        return assemble(((self.labels[node], size) for node, size in derivation), leaves)[0]

    def _cover(self, items: Items) -> list[int]:
        """The fewest phrases and tags that cover the sentence, and of those the most probable."""
        scores = np.where(self.is_piece[items.nodes], items.scores, -np.inf)
        covers: list[tuple[int, float, list[int]]] = [(0, 0.0, [])]  # of each prefix
        for end in range(1, len(items.cells)):
            options = []
            for (size, cost, pieces), (first, last) in zip(
                covers, items.cells[:end, end], strict=True
            ):
                if last > first and scores[item := first + scores[first:last].argmax()] > -np.inf:
                    options.append((size + 1, cost - scores[item], [*pieces, int(item)]))
            covers.append(min(options))
        return covers[-1][2]
