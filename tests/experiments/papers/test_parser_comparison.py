from xml.etree import ElementTree

import pytest

from jufa.estimators import TransitionParser
from jufa.experiments.papers import parsers


def test_the_table_and_plot_show_each_run(train, dev):
    parser = TransitionParser(beam=1, hash_bits=16)
    chains = [sentence.replace(heads=range(len(sentence))) for sentence in dev]
    runs = {
        "MST stand-in": parsers.Run(dev, 1.0, 0.5),
        "UDPipe stand-in": parsers.Run(chains, float("nan"), 2.0),
        "arc-eager": parsers.run_parser(parser, train, dev),
    }
    table = parsers.tabulate(runs, dev)
    assert table["LAS"][0] == 100
    assert table["LAS"][2] == pytest.approx(100 * parser.fit(train).score(dev))
    assert table["p"][1] < 0.01
    assert table["words/s"][0] == 2 * sum(map(len, dev))
    assert "100.00" in parsers.render(table) and "nan" not in parsers.render(table)
    assert set(runs) < set(ElementTree.fromstring(parsers.plot(table)).itertext())
