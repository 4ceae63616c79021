"""A trained UDPipe 1 parser as a peer. It needs `pip install ufal.udpipe`."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ...data import InputError, Sentence, format_conllu
from ...data.types.sentence import TREE_LAYERS


class UDPipe:
    def __init__(self, path: Path) -> None:
        self.library = import_module("ufal.udpipe")
        self.model = self.library.Model.load(str(path))
        if self.model is None:
            raise InputError(f"UDPipe cannot load the model {path}.")

    def timed_part(self, sentences: list[Sentence]) -> Callable[[], list[Any]]:
        """Its parser alone, with the sentences already converted."""
        reader, theirs = self.library.InputFormat.newConlluInputFormat(), []
        for sentence in sentences:
            reader.setText(format_conllu(sentence.without(*TREE_LAYERS)))
            theirs.append(self.library.Sentence())
            reader.nextSentence(theirs[-1])
        return partial(self._parse, theirs)

    def predict(self, sentences: list[Sentence]) -> list[Sentence]:
        parsed = (list(theirs.words)[1:] for theirs in self.timed_part(sentences)())
        return [
            ours.replace(heads=[w.head for w in words], relations=[w.deprel for w in words])
            for ours, words in zip(sentences, parsed, strict=True)
        ]

    def _parse(self, theirs: list[Any]) -> list[Any]:
        for sentence in theirs:
            self.model.parse(sentence, self.model.DEFAULT)
        return theirs
