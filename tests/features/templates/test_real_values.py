import math
import pickle
import re
from collections import Counter
from decimal import Decimal
from itertools import pairwise, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import jufa
from jufa.data import Frame, InputError, Sentence
from jufa.estimators import (
    MSTParser,
    RoleLabeler,
    Segmenter,
    ShiftReduceParser,
    Tagger,
    TransitionParser,
    explain_head,
    explain_role,
    strongest_features,
)
from jufa.experiments import Study
from jufa.experiments.study.running.fingerprint import fingerprint
from jufa.features import ArcVectorizer, Templates, WordVectorizer, count_pmi
from jufa.features.attributes.bins import fit_edges

WORDS = [f"w{number}" for number in range(40)]
SIZES = {word: number + 0.25 for number, word in enumerate(WORDS)}


def shown(vectorizer, sample):
    """The value of a vectorizer's one atom on one sample."""
    [column] = vectorizer.transform([sample]).indices
    return vectorizer.names_[column].rpartition("=")[2]


def holds(name, number, tolerance=0):
    low, high = map(float, name[1:-1].split(", "))
    return low - tolerance <= number < high + tolerance


def word_vectorizer(template, source, sentence=WORDS):
    return WordVectorizer(templates=Templates({"g": template}, {"x": source})).fit([sentence])


@pytest.mark.parametrize(
    "source",
    [
        SIZES,
        SIZES.get,
        pd.Series(SIZES),
        pd.Series(SIZES, dtype="Float32"),
        {word: np.float32(size) for word, size in SIZES.items()},
        {word: Decimal(size) for word, size in SIZES.items()},
    ],
    ids=["dict", "function", "series", "nullable", "numpy", "decimal"],
)
def test_floats_fall_in_even_bins(source):
    vectorizer = word_vectorizer("this.x", source)
    names = [shown(vectorizer, (WORDS, number)) for number in range(40)]
    assert list(Counter(names).values()) == [5] * 8
    assert all(map(holds, names, SIZES.values(), strict=True))
    assert names[0] == "(-inf, 5)" and names[5] == "[5, 10)"


def test_bins_come_from_the_training_words_alone():
    vectorizer = word_vectorizer("this.x", SIZES | {"大": 1e9, "小": -math.inf}, WORDS[:16])
    assert (
        vectorizer.templates_.bins == word_vectorizer("this.x", SIZES, WORDS[:16]).templates_.bins
    )
    assert shown(vectorizer, (["大"], 0)) == shown(vectorizer, (WORDS, 15)) == "[14, inf)"
    assert shown(vectorizer, (["小"], 0)) == shown(vectorizer, (WORDS, 0))
    refitted = WordVectorizer(templates=vectorizer.templates_).fit([WORDS[20:]])
    assert min(refitted.templates_.bins["x"]) > 20 and not vectorizer.templates.bins


@pytest.mark.parametrize("missing", [None, math.nan, np.float32("nan"), pd.NA])
@pytest.mark.parametrize("form", [dict, pd.Series, lambda values: values.get])
def test_a_missing_number_is_in_no_bin(missing, form):
    vectorizer = word_vectorizer("this.x", form({"a": 0.5, "b": 2, "c": missing}), list("abcd"))
    names = [shown(vectorizer, (list("abcd"), number)) for number in range(4)]
    assert names == ["(-inf, 1)", "[1, inf)", "<missing>", "<missing>"]


def test_integers_and_strings_are_categories_unless_bins_are_asked_for():
    counts = {word: number**2 for number, word in enumerate(WORDS)}
    assert len(word_vectorizer("this.x", counts).names_) == 40
    assert len(word_vectorizer("this.x", counts.get).names_) == 40
    assert len(word_vectorizer("this.x", {w: str(size) for w, size in SIZES.items()}).names_) == 40
    assert len(word_vectorizer("bin(this.x)", counts).names_) == 8
    assert len(word_vectorizer(["bin(this.x, 2)", "bin(this.x,5)", "this.x"], SIZES).names_) == 15


@pytest.mark.parametrize(
    ("values", "template", "distinct"),
    [
        (SIZES.values(), "this.misc.X", 8),
        ([*SIZES.values()][:39] + ["nan"], "this.misc.X", 9),
        (range(40), "this.misc.X", 40),
        (range(40), "bin(this.misc.X)", 8),
        ([*WORDS[:38], 3.5, 7], "this.misc.X", 40),
    ],
)
def test_numbers_in_misc(values, template, distinct):
    sentence = Sentence(words=WORDS, misc=[f"X={value}" for value in values])
    assert len(WordVectorizer(templates={"g": template}).fit([sentence]).names_) == distinct


def test_count_and_same_compare_bins():
    templates = Templates({"g": "count(x=0.3) + same(x)"}, {"x": SIZES})
    vectorizer = ArcVectorizer(templates=templates).fit([(WORDS, 0, 4), (WORDS, 1, 30)])
    assert set(vectorizer.names_) == {"count(x=0.3)=2 + same(x)=1", "count(x=0.3)=3 + same(x)=0"}


@pytest.mark.parametrize("common", [0, 20, 39])
def test_a_common_number_leaves_the_other_bins_to_the_rest(common):
    counts = np.where(np.arange(40) == common, 10_000, 1)
    assert len(fit_edges(np.arange(40.0), counts, 8)) == 7


def test_edges_have_few_digits_and_even_bins():
    numbers = np.random.RandomState(0).randn(100_000)
    edges = fit_edges(numbers, np.ones(len(numbers)), 8)
    assert all(float(f"{edge:.3g}") == edge for edge in edges)
    assert np.bincount(np.digitize(numbers, edges)) == pytest.approx([12_500] * 8, rel=0.1)


def test_edges_part_any_two_floats():
    for low, high in [(0.0, 5e-324), (1.0, math.nextafter(1, 2)), (-1e308, 1.7e308), (-2.0, 2.0)]:
        [edge] = fit_edges(np.array([low, high]), np.ones(2), 8)
        assert low < edge <= high


def test_the_kernel_reads_the_right_value_of_every_pair():
    random = np.random.RandomState(0)
    table = {pair: random.randn() for pair in permutations(WORDS[:12], 2) if random.rand() < 0.7}
    vectors = {word: random.randn(20) * random.rand() for word in WORDS[1:14]}
    units = {word: vector / np.linalg.norm(vector) for word, vector in vectors.items()}
    cosines = {(a, b): units[a] @ units[b] for a, b in permutations(units, 2)}
    words = WORDS[:15]
    arcs = [(words, dep, head + 1) for head, dep in permutations(range(15), 2)]
    atoms = ["table(head, dep)", "bin(cosine(dep[1], head), 5)"]
    templates = Templates({"g": " + ".join(atoms)}, {"table": table, "cosine": vectors})
    vectorizer = ArcVectorizer(templates=templates).fit(arcs)
    names = vectorizer.get_feature_names_out()[vectorizer.transform(arcs).indices]
    for (_, dep, head), name in zip(arcs, names, strict=True):
        value, cosine = (atom.partition("=")[2] for atom in name.split(" + "))
        pair = words[head - 1], words[dep]
        assert holds(value, table[pair]) if pair in table else value == "<missing>"
        if dep == 14:
            assert cosine == "<none>"
        elif (pair := (words[dep + 1], words[head - 1])) in cosines:
            assert holds(cosine, cosines[pair], tolerance=1e-4)
        else:
            assert holds(cosine, 1) if pair[0] == pair[1] in units else cosine == "<missing>"
    assert list(map(len, vectorizer.templates_.bins.values())) == [7, 4]


def test_the_forms_of_a_table_and_of_vectors():
    def given(source):
        return Templates({}, {"x": source})

    table = {("买", "书"): 2.0, ("买", "茶"): 1}
    assert given(table) == given(pd.Series(table)) == given({"买": {"书": 2, "茶": 1, "水": None}})
    vectors = {"书": [1, 0], "茶": [0.5, 2]}
    assert given(vectors) == given(pd.DataFrame(vectors).T) == given(vectors | {"水": [0, 0]})
    assert given(table) != given(table | {("买", "茶"): 3}) != given(vectors)


def test_pairs_are_ordered_and_folded():
    templates = Templates({"g": "x(head, dep)"}, {"x": {("買", "书"): 2.0, ("卖", "書"): -1.0}})
    arcs = [(["买", "書"], 1, 1), (["賣", "书"], 1, 1), (["买", "书"], 0, 2), (["买"], 0, 0)]
    vectorizer = ArcVectorizer(templates=templates).fit(arcs)
    names = [shown(vectorizer, arc) for arc in arcs]
    assert names == ["[0.5, inf)", "(-inf, 0.5)", "<missing>", "<none>"]


@pytest.mark.parametrize(
    ("template", "source", "cause"),
    [
        ("dep.x", {"a": 0.5, "b": "high"}, "its value for 'b' is 'high'"),
        ("dep.x", {"a": 0.5, "b": "high"}.get, "its value for 'b' is 'high'"),
        ("bin(dep.word)", {}, "its value for '[ab]'"),
        ("bin(dep.x, 1)", {}, "from 2 to 64"),
        ("bin(distance)", {}, "bin takes an attribute"),
        ("dep.x", {("a", "b"): 1.0}, re.escape("Write x(head, dep)")),
        ("x", {"a": [1.0, 2.0]}, re.escape("Write x(head, dep)")),
        ("x(head, dep)", {"a": 1.0}, "attribute of one word"),
        ("x(head, dep)", lambda first, second: 1.0, "attribute of one word"),
        ("xx(head, dep)", {("a", "b"): 1.0}, "Did you mean 'x'"),
        ("x(head, dpe)", {("a", "b"): 1.0}, "Did you mean 'dep'"),
        ("x(head, dep)", {("a", "b"): "high"}, "holds numbers"),
        ("x(head, dep)", {("a", "b"): 1.0, "ab": 2.0}, "and also 'ab'"),
        ("x(head, dep)", {"a": [1.0, 2.0], "b": [1.0]}, "vectors of 2 finite numbers.*'b'"),
        ("x(head, dep)", {"a": [1.0, math.inf]}, "vectors of 2 finite numbers.*'a'"),
        ("dep.x", lambda word: np.ones(3), "gives vectors"),
    ],
)
def test_mistakes_with_numbers_are_named(template, source, cause):
    with pytest.raises(InputError, match=cause):
        ArcVectorizer(templates=Templates({"g": template}, {"x": source})).fit([(["a", "b"], 0, 2)])


def noisy_oracle(trees):
    """Each pair of words has a number of its own, and those of the arcs are the highest."""
    random = np.random.RandomState(0)
    table = {pair: random.rand() for tree in trees for pair in permutations(tree.words, 2)}
    for tree in trees:
        arcs = zip(tree.heads, tree.words, strict=True)
        table |= {(tree.words[head - 1], word): 2 + random.rand() for head, word in arcs if head}
    return table


@pytest.fixture(scope="module")
def renamed(train):
    """No two sentences share a word, so only a number's bin can carry over."""
    return [
        Sentence(words=[f"{row}.{n}" for n in range(len(s))], upos=s.upos, heads=s.heads)
        for row, s in enumerate(train[:60])
    ]


def reloaded(model, tmp_path):
    jufa.save(model, tmp_path / "model")
    return jufa.load(tmp_path / "model")


@pytest.mark.parametrize(
    ("kind", "templates"),
    [
        (MSTParser, ["x(head, dep)", "prune: x(head, dep)"]),
        (TransitionParser, ["x(s0, n0)", "x(n0, s0)", "x(s0, n0[1])", "x(s0h, n0)", "headless"]),
    ],
)
def test_a_table_reaches_the_parsers(kind, templates, renamed, tmp_path):
    templates = Templates({"g": templates}, {"x": noisy_oracle(renamed)})
    parser = clone(kind(templates=templates, hash_bits=14)).fit(renamed[:40])
    parsed = parser.predict(renamed[40:])
    pairs = zip(parsed, renamed[40:], strict=True)
    assert np.concatenate([np.equal(a.heads, b.heads) for a, b in pairs]).mean() > 0.85
    assert parsed == [parser.predict([sentence])[0] for sentence in renamed[40:]]
    for copy in (reloaded(parser, tmp_path), pickle.loads(pickle.dumps(parser))):
        assert copy.templates_ == parser.templates_ and copy.predict(renamed[40:]) == parsed


def test_further_training_keeps_the_bins_and_a_new_fit_does_not():
    low, high = ([[(word, "X") for word in half]] for half in (WORDS[:20], WORDS[20:]))
    tagger = Tagger(templates=Templates({"g": "this.x"}, {"x": SIZES}), hash_bits=12).fit(low)
    bins = tagger.templates_.bins
    assert tagger.partial_fit(high).templates_.bins == bins
    assert max(bins["x"]) < 20 < min(tagger.fit(high).templates_.bins["x"])


def test_explanations_show_the_range(renamed):
    templates = Templates({"g": "x(head, dep)"}, {"x": noisy_oracle(renamed)})
    parser = MSTParser(templates=templates, hash_bits=14).fit(renamed[:40])
    why = explain_head(parser, renamed[50], 0)
    assert why.features["contribution"].sum() == pytest.approx(why.margin)
    [gained] = why.features.loc[why.features["count"] > 0, "feature"]
    arc = why.best.words[why.best.heads[0] - 1], why.best.words[0]
    assert holds(gained.removeprefix("x(head, dep)="), noisy_oracle(renamed)[arc])
    table = strongest_features(parser, renamed[40:], top=8)
    assert table.loc[table["weight"].idxmax(), "feature"].startswith("x(head, dep)=[")


def test_numbers_and_cosines_reach_the_tagger(tmp_path):
    random = np.random.RandomState(0)
    vectors = {str(word): random.randn(3) for word in range(900)}
    sizes = {word: vector[0] for word, vector in vectors.items()}
    turns = {b: vectors[a] @ vectors[b] if int(b) % 9 else 1 for a, b in pairwise(["0", *vectors])}
    cases = [("this.x", sizes, sizes), ("x(this[-1], this)", vectors, turns)]
    for template, source, signs in cases:
        tagged = [(word, "UP" if sign > 0 else "DOWN") for word, sign in signs.items()]
        gold = [tagged[start : start + 9] for start in range(0, 900, 9)]
        templates = Templates({"g": template}, {"x": source})
        tagger = Tagger(templates=templates, hash_bits=14).fit(gold[:70])
        assert tagger.score(gold[70:]) == reloaded(tagger, tmp_path).score(gold[70:]) > 0.9


def test_pairs_reach_the_segmenter(train, dev):
    table = {pair: 1.5 for s in train + dev for word in s.words for pair in pairwise(word)}
    templates = Templates({"g": "x(this[-1], this) + x(this, this[1])"}, {"x": table})
    assert Segmenter(templates=templates, hash_bits=14).fit(train).score(dev) > 0.9


def test_numbers_reach_the_constituency_parser(trees):
    sizes = {word: len(word) / 3 for tree in trees for word in tree.words}
    templates = Templates({"g": ["s0.x + q0.x"]}, {"x": sizes})
    parser = ShiftReduceParser(templates=templates, hash_bits=14, epochs=1).fit(trees[:20])
    assert parser.templates_.bins["x"][0] == 0.5


@pytest.mark.parametrize("structure", ["spans", "chain"])
def test_pairs_reach_the_role_labeler(structure, tmp_path):
    random = np.random.RandomState(0)
    frames, table = [], {}
    for row, side in enumerate(random.randint(2, size=60)):
        words = [f"a{row}", "吃", f"b{row}"]
        tree = Sentence(words=words, upos=["X"] * 3, xpos=["X"] * 3, heads=[2, 0, 2])
        roles = [(2 * side, 2 * side + 1, "食物"), (2 - 2 * side, 3 - 2 * side, "食者")]
        frames.append(Frame(tree.replace(relations=["dep", "root", "dep"]), 1, None, roles))
        table |= {("吃", words[2 * n]): (n == side) * 3 + random.rand() for n in range(2)}
    templates = Templates({"g": ["x(target, this)", "role: x(target, head)"]}, {"x": table})
    labeler = RoleLabeler(templates=templates, structure=structure, hash_bits=12).fit(frames[:40])
    assert reloaded(labeler, tmp_path).score(frames[40:]) == labeler.score(frames[40:]) == 1
    why = explain_role(labeler, frames[50], 0)
    assert why.features["feature"].str.match(r"role: x\(target, head\)=[\[(]").any()


def test_an_ablation_finds_a_tables_worth(renamed):
    groups = {"base": "distance", "oracle": "x(head, dep)", "constant": "y(head, dep)"}
    table = noisy_oracle(renamed)
    templates = Templates(groups, {"x": table, "y": dict.fromkeys(table, 0.5)})
    parser = MSTParser(templates=templates, order=1, candidates=None, hash_bits=14)
    study = Study(renamed, cv=2, metrics="uas")
    results = study.ablate(parser, mode="add-one", keep=["base"])
    assert results.verdict("with oracle") == "better" != results.verdict("with constant")


@pytest.mark.parametrize("source", [SIZES, {("a", "b"): 1.0}, {"a": [1.0, 2.0], "b": [2.0, 1.0]}])
def test_a_fingerprint_follows_the_numbers_and_not_their_use(source):
    def parser(source):
        template = "dep.x" if "w0" in source else "x(head, dep)"
        return MSTParser(templates=Templates({"g": template}, {"x": source}), hash_bits=12)

    used = parser(source).fit([Sentence(words=["a", "b"], heads=[2, 0])])
    changed = {key: np.add(value, 0.001) for key, value in source.items()}
    assert fingerprint(clone(used)) == fingerprint(parser(source)) != fingerprint(parser(changed))
    assert fingerprint(clone(used)).cacheable


@pytest.mark.parametrize("options", [{"window": 1}, {"window": 3}, {"arcs": True}], ids=str)
def test_pmi_is_what_plain_counting_gives(options, train):
    trees = [Sentence(words=[w.encode().hex() for w in s.words], heads=s.heads) for s in train]
    pairs = Counter(
        (s.words[a], s.words[b])
        for s in trees
        for a, b in permutations(range(len(s)), 2)
        if (s.heads[b] == a + 1 if "arcs" in options else 0 < b - a <= options["window"])
    )
    firsts, seconds = map(Counter, zip(*pairs.elements(), strict=True))
    expected = {
        (a, b): math.log2(count * pairs.total() / firsts[a] / seconds[b])
        for (a, b), count in pairs.items()
        if count >= 2
    }
    assert count_pmi(trees, **options) == pytest.approx(expected)


def test_pmi_folds_words_and_refuses_raw_text():
    assert count_pmi([["買", "書"], ["买", "书"]]) == {("买", "书"): 0}
    assert count_pmi([]) == count_pmi([["书"]]) == {}
    with pytest.raises(InputError, match="has no words"):
        count_pmi(["买书"])
    with pytest.raises(InputError, match="has no tree"):
        count_pmi([["买", "书"]], arcs=True)
