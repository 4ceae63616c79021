import math
import random
from collections import Counter
from itertools import islice, pairwise, product

import nltk
import pytest

from jufa.data import Grammar, InputError, Tree, read_grammar
from jufa.data.grammars.rules import Terminal
from jufa.estimators import Chart
from jufa.estimators.constituency import cyk
from jufa.estimators.constituency.chart import NoParseError
from jufa.estimators.constituency.em import inside_outside

PAIRS = Grammar.parse("S -> S S [0.001] | '好' [0.001] | '坏' [0.998]", start="S")


def random_grammar(seed):
    """Rules of one to three symbols and words. Unary rules only lead down the alphabet."""
    chance, counts = random.Random(seed), {}
    symbols, words = ["S", "T", "U"], [Terminal("a"), Terminal("b")]
    for number, left in enumerate(symbols):
        rights = [(chance.choice(words),), (chance.choice(symbols[number + 1 :] + words),)]
        rights += [tuple(chance.choices(symbols * 2 + words, k=size)) for size in (2, 2, 3)]
        counts |= {(left, right): chance.uniform(0.1, 1) for right in rights}
    return Grammar.from_counts(counts, "S")


def enumerate_trees(grammar, symbols, words):
    """Each way in which these symbols derive these words, top down, with its probability."""
    first, rest = symbols[0], symbols[1:]
    if rest:
        for cut in range(1, len(words) - len(rest) + 1):
            lefts = enumerate_trees(grammar, [first], words[:cut])
            for (a, p), (b, q) in product(lefts, enumerate_trees(grammar, rest, words[cut:])):
                yield a + b, p * q
    elif isinstance(first, Terminal):
        yield from [(list(words), 1)] if list(words) == [first.word] else []
    else:
        for rule in (rule for rule in grammar.rules if rule.left == first):
            for children, p in enumerate_trees(grammar, rule.right, words):
                yield [Tree(first, children)], p * rule.probability


def spans(tree, start=0):
    yield tree.label, start, start + len(tree.words)
    for child in tree.children:
        if isinstance(child, Tree):
            yield from spans(child, start)
        start += len(child.words) if isinstance(child, Tree) else 1


@pytest.mark.parametrize("seed", range(12))
def test_the_chart_equals_enumeration(seed):
    grammar, parsed = random_grammar(seed), 0
    for words in [list(w) for length in (1, 3) for w in product("ab", repeat=length)] + [[*"abba"]]:
        chart = Chart(grammar, words)
        wanted = {tree: p for (tree,), p in enumerate_trees(grammar, ["S"], words)}
        assert Counter(chart.parses()) == Counter(list(wanted))
        assert (chart.count(), chart.recognised) == (len(wanted), bool(wanted))
        total = sum(wanted.values())
        assert chart.probability() == pytest.approx(total)
        if not wanted:
            continue
        parsed += 1
        assert math.exp(chart.best_log_probability()) == pytest.approx(max(wanted.values()))
        assert grammar.probability(chart.best()) == pytest.approx(max(wanted.values()))
        mass, uses = Counter(), Counter()
        for tree, p in wanted.items():
            mass.update(dict.fromkeys(spans(tree), p))
            for node in tree.subtrees():
                right = (c.label if isinstance(c, Tree) else Terminal(c) for c in node.children)
                uses[node.label, tuple(right)] += p / total
        assert chart.expected_counts() == pytest.approx([uses[r[:2]] for r in grammar.rules])
        for span in product("STU", range(len(words)), range(1, len(words) + 1)):
            if span[1] < span[2]:
                joint = math.exp(chart.log_inside(*span) + chart.log_outside(*span))
                assert (joint, chart.posterior(*span) * total) == pytest.approx((mass[span],) * 2)
    assert parsed


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_equals_nltk(seed):
    grammar, chance = random_grammar(seed), random.Random(seed)
    theirs = nltk.ViterbiParser(nltk.PCFG.fromstring(str(grammar)))
    for words in (chance.choices("ab", k=7) for _ in range(4)):
        wanted = next((math.log(tree.prob()) for tree in theirs.parse(words)), -math.inf)
        assert Chart(grammar, words).best_log_probability() == pytest.approx(wanted)


def test_long_sentences_do_not_underflow_and_parses_are_lazy():
    chart, catalan = Chart(PAIRS, ["好"] * 120), math.comb(238, 119) // 120
    assert chart.count() == catalan
    assert chart.best_log_probability() == pytest.approx(239 * math.log(0.001))
    assert chart.log_probability() == pytest.approx(239 * math.log(0.001) + math.log(catalan))
    assert chart.expected_counts() == pytest.approx([119, 0, 120])
    assert len(set(islice(chart.parses(), 3))) == 3


def test_a_deep_parse_needs_no_recursion():
    chart = Chart(Grammar.parse("S -> 'a' S | 'b'", start="S"), ["a"] * 600 + ["b"])
    assert list(chart.parses()) == [chart.best()]


def test_the_textbooks_cyk_table():
    rules = "S -> NP VP\nVP -> V VP | V NP\nNP -> '她' | '芭蕾'\nV -> '喜欢' | '跳'"
    chart = Chart(Grammar.parse(rules, start="S"), ["她", "喜欢", "跳", "芭蕾"])
    table = {(i, j): chart.symbols(i, j) for j in range(5) for i in range(j) if chart.symbols(i, j)}
    assert table == {
        **{(0, 1): {"NP"}, (1, 2): {"V"}, (2, 3): {"V"}, (3, 4): {"NP"}},
        **{(2, 4): {"VP"}, (1, 4): {"VP"}, (0, 4): {"S"}},
    }
    assert str(chart.best()) == "(S (NP 她) (VP (V 喜欢) (VP (V 跳) (NP 芭蕾))))"


def test_the_textbooks_attachment_ambiguity():
    grammar = Grammar.parse(
        """
        %start S
        S -> NP VP [1]
        VP -> V NP [0.6] | VP PP [0.4]
        NP -> Det N [0.8] | NP PP [0.2]
        PP -> 'with' NP [1]
        Det -> 'the' [1]
        N -> 'boy' [0.5] | 'man' [0.3] | 'telescope' [0.2]
        V -> 'saw' [1]
        """
    )
    chart = Chart(grammar, ["the", "boy", "saw", "the", "man", "with", "the", "telescope"])
    shared = 0.8**3 * 0.5 * 0.3 * 0.2 * 0.6
    found = sorted(map(grammar.probability, chart.parses()))
    assert found == pytest.approx([shared * 0.2, shared * 0.4])
    assert chart.probability() == pytest.approx(shared * 0.6)
    assert [child.label for child in chart.best().children[1].children] == ["VP", "PP"]


def test_the_textbooks_coordination_ambiguity(samples):
    grammar = read_grammar(samples / "grammar.pcfg", start="NP")
    assert set(map(str, Chart(grammar, ["重要", "政策", "和", "措施"]).parses())) == {
        "(NP (Adj 重要) (NP (NP (N 政策)) 和 (NP (N 措施))))",
        "(NP (NP (Adj 重要) (NP (N 政策))) 和 (NP (N 措施)))",
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [(["喜欢", "她"], "S does not derive"), (["她", "唱"], "word '唱'"), ([], "does not derive")],
)
def test_no_derivation_is_never_passed_off_as_a_parse(samples, words, message):
    chart = Chart(read_grammar(samples / "grammar.pcfg"), words)
    assert (chart.recognised, chart.count(), chart.probability()) == (False, 0, 0)
    assert list(chart.parses()) == []
    with pytest.raises(NoParseError, match=message):
        chart.best()


def test_outside_needs_no_inside(samples):
    chart = Chart(read_grammar(samples / "grammar.pcfg"), ["喜欢", "跳舞"])
    assert chart.log_inside("NP", 0, 1) == -math.inf
    assert chart.log_outside("NP", 0, 1) == pytest.approx(math.log(0.1))


def test_bad_charts_are_refused(monkeypatch):
    with pytest.raises(InputError, match="list of words"):
        Chart(PAIRS, "好好")
    with pytest.raises(InputError, match="at most 2,000"):
        Chart(PAIRS, ["好"] * 2001)
    with pytest.raises(InputError, match="A span needs"):
        Chart(PAIRS, ["好"]).symbols(0, 2)
    with pytest.raises(InputError, match="no probabilities"):
        Chart(Grammar.parse("S -> 'a'", start="S"), ["a"]).probability()
    monkeypatch.setattr(cyk, "MAX_ITEMS", 100)
    with pytest.raises(InputError, match="over the limit"):
        Chart(PAIRS, ["好"] * 30).best()


@pytest.mark.parametrize("seed", range(6))
def test_em_never_lowers_the_likelihood(seed):
    grammar, chance = random_grammar(seed), random.Random(seed)
    candidates = (chance.choices("ab", k=chance.randint(1, 7)) for _ in range(30))
    sentences = [words for words in candidates if Chart(grammar, words).recognised]
    learned, history = inside_outside(grammar, sentences, iterations=12, tolerance=0)
    assert all(after >= before - 1e-9 for before, after in pairwise(history))
    assert history[-1] > history[0] + 1
    assert history[-1] == pytest.approx(sum(Chart(learned, s).log_probability() for s in sentences))


def test_em_names_a_sentence_with_no_derivation():
    with pytest.raises(NoParseError, match="Sentence 1"):
        inside_outside(PAIRS, [["好"], ["妙"]])


def test_em_names_a_sample_that_is_no_sentence():
    with pytest.raises(InputError, match=r"Sentence 0: .*expected a string"):
        inside_outside(PAIRS, [None])


def test_em_refuses_what_is_no_grammar():
    with pytest.raises(InputError, match="takes a Grammar"):
        inside_outside("S -> 'a'", [["a"]])
