"""Write a tiny model file, with its answers, for each recipe here that has none in `released/`.

Add a recipe for each new estimator and each new kind of state, and run this file.
"""

import json
import os
import runpy
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline

import jufa
from jufa import estimators, features
from jufa.data import read_conllu, read_frames, read_trees
from jufa.experiments.datasets.entailment import load_entailment

TEST = runpy.run_path(str(Path(__file__).with_name("test_released.py")))
RELEASED, SAMPLES = TEST["RELEASED"], TEST["SAMPLES"]

TRAIN = read_conllu(SAMPLES / "train.conllu")[:60]
BRACKETS = read_trees(SAMPLES / "trees.mrg")
FRAMES = read_frames(SAMPLES / "frames.conllu")
PHRASES = {
    "定中": "木头 桌子,玻璃 杯子,历史 老师,学校 食堂,塑料 袋子,城市 交通",
    "并列": "爸爸 妈妈,哥哥 姐姐,青菜 萝卜,老师 学生,桌子 椅子,苹果 香蕉",
    "复指": "首都 北京,诗人 李白,校长 老王,古城 西安,作家 鲁迅,厂长 小李",
    "主谓": "今天 周一,明天 晴天,后天 中秋,昨天 阴天,今天 春节,现在 夏天",
}
PAIRS = [tuple(pair.split()) for pairs in PHRASES.values() for pair in pairs.split(",")]
RELATIONS = [relation for relation in PHRASES for _ in range(6)]
CELLS = [[colour, size + 0.5] for colour in ("red", "green", "blue") for size in range(10)]
ORDERS = ["stop" if colour == "red" or size > 7 else "go" for colour, size in CELLS]
SMALL = {"hash_bits": 12, "epochs": 3}


def analyzer():
    kinds = estimators.Segmenter, estimators.Tagger, estimators.MSTParser
    return make_pipeline(*(kind(**SMALL) for kind in kinds)).fit(TRAIN)


def tuned():
    """With a relation that breaks a rule, and a temperature of its own."""
    model = analyzer().set_params(mstparser__constrained=True)
    gold = [t.replace(relations=[r.replace("punct", "stop") for r in t.relations]) for t in TRAIN]
    tuner = estimators.FineTuner(model).fit(gold[:20])
    tuner[2].calibrate(gold[20:])
    return tuner


def own_templates():
    """Every kind of atom, and an attribute of the user's."""
    groups = {
        "words": ["head.word + dep[-1].upos + distance", "head.pet + dep.pet + direction", "bias"],
        "pairs": ["count(upos=PUNCT) + dep.tag", "same(upos) + dep.misc.SpaceAfter"],
        "parts": ["count(tag=dep, head, dep) + distance(dep, head)", "sibling.tag + dep.tag"],
        "labels": ["label: dep.tag + head.tag", "label: dep.pet"],
    }
    return features.Templates(groups, {"pet": {"猫": "yes", "我": 1, "的": "no"}})


def own_numbers():
    """Numbers in bins, a table of pairs and vectors."""
    random = np.random.RandomState(0)
    words = sorted({word for tree in TRAIN for word in tree.words})
    groups = {
        "numbers": ["head.size + dep.tag + direction", "bin(dep.length, 2) + head.tag + distance"],
        "pairs": ["pmi(head, dep) + distance", "bin(cosine(head, dep[-1]), 3) + dep.tag"],
        "labels": ["label: dep.tag + pmi(dep, head)", "label: dep.size"],
    }
    attributes = {
        "size": {word: round(random.rand(), 3) for word in words},
        "pmi": features.count_pmi(TRAIN, arcs=True, min_count=1),
        "cosine": {word: random.randn(3) for word in words},
    }
    return features.Templates(groups, attributes)


def labeler(frames=FRAMES, **params):
    return estimators.RoleLabeler(max_iter=10, **SMALL, **params).fit(frames)


def neural(**params):
    return fit_compressible(estimators.NeuralParser(epochs=150, **params), TRAIN[:6])


def fit_compressible(model, gold):
    """Each large matrix repeats a few fixed numbers, so that the file compresses well."""
    import torch

    build = torch.optim.AdamW

    def optimizer(groups, **options):
        for weight in (weight for group in groups for weight in group["params"]):
            if weight.numel() > 8_000:
                cycle = 2 * torch.randn(509) * weight.shape[-1] ** -0.5
                weight.data = cycle[torch.arange(weight.numel()) % 509].reshape(weight.shape)
                weight.requires_grad_(False)
        return build(groups, **options)

    with patch("torch.optim.AdamW", optimizer):
        return model.fit(gold)


def tiny_bert():
    import transformers

    characters = sorted({character for tree in TRAIN[:20] for character in tree.text})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    sizes = {"hidden_size": 16, "intermediate_size": 16, "max_position_embeddings": 24}
    layers = {"num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(vocabulary), **sizes, **layers)
    transformers.BertModel(config).save_pretrained("bert")
    Path("bert", "vocab.txt").write_text("\n".join(vocabulary), "utf-8")
    return Path("bert")


def neural_over_bert(**params):
    return neural(encoder=tiny_bert(), use_tags=True, **params)


def pointer(encoder):
    gold = [pair for pair in load_entailment("tune") if pair.chunks][::25]
    return fit_compressible(estimators.ChunkPointer(encoder=encoder, epochs=60), gold)


def vectors():
    random = np.random.RandomState(0)
    return {word: random.randn(4) for pair in PAIRS for word in pair}


def n1n2_in_context():
    own = [("size", {"石头": 0.5, "妈妈": 2.0}), ("kind", {("首都", "北京"): "city"})]
    features = [*estimators.N1N2Classifier().default_features, "arc", "neighbours", "clause", *own]
    model = estimators.N1N2Classifier(
        features=features, levels=3, similarity="chen2016", n_estimators=4
    )
    found = [TEST["NounPair"](tree, (0, 1), (1, 2)) for tree in TRAIN[: len(PAIRS)]]
    return model.fit([*PAIRS, *found], [*RELATIONS, *RELATIONS], vectors=vectors())


def unfitted():
    names = "Segmenter Tagger MSTParser TransitionParser PCFGParser ShiftReduceParser RoleLabeler"
    kinds = [getattr(estimators, name) for name in f"{names} N1N2Classifier C45Forest".split()]
    return make_pipeline(
        estimators.NeuralParser(), features.WordVectorizer(), *(k() for k in kinds)
    )


def recipes():
    """Each file's name, the kind of input that it is asked about, and what makes its model."""
    e, f = estimators, features
    yield "analyzer", "texts", analyzer
    yield "analyzer-tuned", "texts", tuned
    yield "analyzer-shrunk", "texts", lambda: make_pipeline(*(s.shrink() for s in analyzer()))
    yield "segmenter", "texts", lambda: e.Segmenter(dictionary={"买了", "我们"}, **SMALL).fit(TRAIN)
    yield "tagger", "words", lambda: e.Tagger(dictionary={"我": "NOUN"}, **SMALL).fit(TRAIN)
    yield (
        "tagger-xpos",
        "words",
        lambda: e.Tagger(
            templates={"own": ["this.word", "this[1].suffix1"]},
            random_state=np.random.RandomState(1),
            **SMALL,
        ).fit([tree.without("upos") for tree in TRAIN]),
    )
    yield "mst", "upos", lambda: e.MSTParser(**SMALL).fit(TRAIN)
    yield "mst-numbers", "trees", lambda: e.MSTParser(templates=own_numbers(), **SMALL).fit(TRAIN)
    yield (
        "mst-edmonds-unlabelled",
        "trees",
        lambda: e.MSTParser(order=1, decoder="chu-liu-edmonds", candidates=None, **SMALL).fit(
            [tree.without("relations") for tree in TRAIN]
        ),
    )
    yield (
        "mst-climbing-own-templates",
        "trees",
        lambda: e.MSTParser(
            templates=own_templates(), order=2, decoder="hill-climbing", **SMALL
        ).fit(TRAIN),
    )
    yield "transition-eager", "upos", lambda: e.TransitionParser(**SMALL).fit(TRAIN)
    yield (
        "transition-standard",
        "trees",
        lambda: e.TransitionParser(
            templates=f.ZHANG_NIVRE_TEMPLATES, system="arc-standard", beam=1, **SMALL
        ).fit(TRAIN),
    )
    yield "pcfg", "brackets", lambda: e.PCFGParser().fit(BRACKETS)
    yield (
        "pcfg-plain",
        "brackets",
        lambda: e.PCFGParser(parents=0, siblings=None, smoothing=0).fit(BRACKETS),
    )
    yield "shift-reduce", "brackets", lambda: e.ShiftReduceParser(**SMALL).fit(BRACKETS)
    yield "roles-spans", "frames", lambda: labeler(inventory=SAMPLES / "frame_info.json")
    yield "roles-unnamed", "frames", lambda: labeler([x.replace(name=None) for x in FRAMES])
    yield (
        "roles-learned-calibrated",
        "frames",
        lambda: labeler(FRAMES[:20], predicates="learned").calibrate(FRAMES[20:]).shrink(),
    )
    yield "roles-chain", "frames", lambda: labeler(structure="chain", templates="T5")
    yield "roles-tree", "frames", lambda: labeler(structure="tree")
    yield "roles-chain-per-frame", "frames", lambda: labeler(structure="chain", per_frame=True)
    yield "roles-tree-per-frame", "frames", lambda: labeler(structure="tree", per_frame=True)
    yield (
        "roles-other-scheme",
        "other frames",
        lambda: labeler(list(map(TEST["with_other_scheme"], FRAMES))),
    )
    yield "n1n2-forest", "pairs", lambda: e.N1N2Classifier(n_estimators=4).fit(PAIRS, RELATIONS)
    yield (
        "n1n2-vectors",
        "pairs",
        lambda: e.N1N2Classifier(n_estimators=4, class_weight={0: 2.0}).fit(
            PAIRS, [row // 8 for row in range(len(PAIRS))], vectors=vectors()
        ),
    )
    yield (
        "n1n2-paper",
        "pairs",
        lambda: e.N1N2Classifier("paper", n_estimators=4).fit(PAIRS, RELATIONS),
    )
    yield "n1n2-context", "noun pairs", n1n2_in_context
    yield "c45", "cells", lambda: e.C45Forest(4).fit(CELLS, ORDERS)
    yield (
        "c45-table",
        "table",
        lambda: e.C45Forest(4, categorical_features=["colour"]).fit(
            pd.DataFrame(CELLS, columns=["colour", "size"]), pd.Series(ORDERS)
        ),
    )
    yield (
        "n1n2-features-pipeline",
        "pairs",
        lambda: Pipeline(
            [
                ("inner", make_pipeline(f.N1N2Features(encode="text"))),
                ("skipped", "passthrough"),
                ("forest", e.C45Forest(4)),
            ]
        ).fit(PAIRS, RELATIONS),
    )
    yield "n1n2-features-unfitted", "pairs", f.N1N2Features
    yield "chunker", "claims", e.EntailmentChunker
    yield (
        "chunker-own-analyzer",
        "claims",
        lambda: e.EntailmentChunker(rules=["bei"], guards=(), synonyms="all", analyzer=analyzer()),
    )
    yield "terms", "trees", lambda: f.TermExtractor(terms="triples")
    yield "terms-own-analyzer", "texts", lambda: f.TermExtractor(analyzer(), terms="both")
    yield (
        "word-vectorizer",
        "trees",
        lambda: f.WordVectorizer(templates={"own": "this.upos + this[-1].length"}).fit(TRAIN),
    )
    yield (
        "arc-vectorizer",
        "trees",
        lambda: f.ArcVectorizer(templates=own_templates().only("words")).fit(TRAIN[:20]),
    )
    yield "unfitted", "nothing", unfitted
    yield "neural-bilstm", "texts", lambda: neural(encoder="bilstm")
    transition = {"method": "transition"}
    for name, params in {
        "bert": {"scorer": "mlp", "graph_layers": 1},
        "top": {**transition, "system": "arc-standard", "beam": 2},
        "core": {**transition, "state": "core"},
        "stack-lstm": {**transition, "state": "stack-lstm"},
        "attention": {**transition, "state": "attention"},
        "incremental": {"method": "incremental"},
        "seq2seq": {"method": "seq2seq", "beam": 2},
    }.items():
        yield f"neural-{name}", "trees", lambda params=params: neural_over_bert(**params)
    yield "neural-pointer", "claims", lambda: pointer("bilstm")
    yield "neural-pointer-bert", "claims", lambda: pointer(tiny_bert())
    yield "neural-pointer-ensemble", "claims", lambda: pointer([tiny_bert(), "bilstm"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name, kind, make in recipes():
            if not (path := RELEASED / f"{name}.jufa").exists():
                model = make()
                found = {"inputs": kind, **TEST["answers"](model, kind)}
                lines = (f'"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in found.items())
                path.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
                jufa.save(model, path)
                print(name, path.stat().st_size)
