import pytest

from jufa.data import InputError, Sentence


def test_require_gives_a_layer_or_names_the_missing_one():
    sentence = Sentence(text="我来", words=["我", "来"])
    assert sentence.require("offsets") == ((0, 1), (1, 2))
    assert Sentence(words=[]).require("words") == ()
    with pytest.raises(InputError, match="'我来' has no heads"):
        sentence.require("heads")
