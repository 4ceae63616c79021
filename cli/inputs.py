"""What a command reads: its text argument, the files of -i, or else standard input."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ..data.arrivals import bursts
from ..data.errors import InputError, SampleError
from ..data.files import StrPath, is_live, line_error, source_name
from ..data.formats.documents import iter_placed_documents
from ..data.formats.places import Place
from ..data.formats.registry import FORMATS, formats_with, get_function, input_format
from ..data.formats.text import TEXT_FORMATS, iter_paragraphs, split_line
from ..data.types.sentence import Sentence, unchecked
from .streams import check_text, locate

CHUNK_SIZE = 40_000  # characters or words held at once
TABLES = formats_with("sheet")

_BY_SUFFIX: dict[str | None, str] = {name: name for name in (*TABLES, "conllu")}
_BY_SUFFIX["propositions"] = "conllu"  # CoNLL-U Plus


class SentenceChunk(NamedTuple):
    first: int  # the number of its first sentence
    places: Sequence[Place]
    sentences: Sequence[Sentence]

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples and dicts go to a worker in a third of the time that objects take."""
        return _unpack, (self.first, list(map(tuple, self.places)), list(map(vars, self.sentences)))

    def run[T](self, function: Callable[[SentenceChunk], T]) -> T:
        """Call the function on this chunk. An error in one sentence names its line."""
        try:
            return function(self)
        except SampleError as error:
            place = self.places[error.sample]
            subject = (
                f"{place.file}: the sentence on line" if place.file else "The sentence on line"
            )
            raise SampleError(place.line, error.cause, subject) from None


def _unpack(first: int, places: list[Any], sentences: list[dict[str, object]]) -> SentenceChunk:
    return SentenceChunk(first, list(map(Place._make, places)), [unchecked(**s) for s in sentences])


# What a command analyzes before it starts its workers. It has a predicate, and two nouns in a row.
SAMPLE = Sentence(
    "我买木头桌子", ["我", "买", "木头", "桌子"], upos=["PRON", "VERB", "NOUN", "NOUN"]
)
SAMPLE_CHUNK = SentenceChunk(1, [Place(1)], [SAMPLE])


@dataclass(frozen=True)
class Inputs:
    """The options TEXT, -i, --from, --column, --id and --encoding."""

    text: str | None
    sources: Sequence[str] | None
    format: str | None
    column: str | None = None
    id: str | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        if self.text is not None:
            if self.sources or self.format not in (None, *TEXT_FORMATS) or self.column or self.id:
                raise InputError(
                    "Give either the text itself, or a file with -i. CoNLL-U and tables need -i."
                )
            check_text(self.text)
        if len({form == "conllu" for form in self.forms.values()}) > 1:
            raise InputError("The files of -i must be all CoNLL-U, or all text and tables.")
        if (self.column or self.id) and self.reads in ("conllu", "paragraphs"):
            raise InputError(f"--column and --id are for tables, not for {self.reads}.")

    @cached_property
    def paths(self) -> list[StrPath]:
        return [] if self.text is not None else list(map(locate, self.sources or ["-"]))

    @cached_property
    def forms(self) -> dict[StrPath, str | None]:
        """Each file's format, where --from or its suffix tells it."""
        names_cells = (self.column or self.id) and self.format in TEXT_FORMATS
        if self.format and not names_cells:
            return dict.fromkeys(self.paths, self.format)
        return {path: _BY_SUFFIX.get(input_format(path)) for path in self.paths}

    @property
    def reads(self) -> str:
        """How sentences are read: "conllu", or one of `TEXT_FORMATS`."""
        if "conllu" in self.forms.values():
            return "conllu"
        return self.format if self.format in TEXT_FORMATS else "text"

    @property
    def given(self) -> str:
        """What the input gives a model to start from: "text" or "words"."""
        return "words" if FORMATS[self.reads].segmented else "text"

    def file_of(self, path: StrPath) -> str | None:
        """The name by which outputs tell several files apart."""
        return source_name(path) if len(self.paths) > 1 else None

    def sentences(self) -> Iterator[tuple[Place, Sentence]]:
        if self.reads == "conllu":
            for path in self.paths:
                for line, sentence in get_function("conllu", "read")(path, encoding=self.encoding):
                    yield Place(line, file=self.file_of(path)), sentence
            return
        reads = self.reads
        for path, place, text in self._documents(by_line=True):
            try:
                sentences = [s for line in text.split("\n") for s in split_line(line, reads)]
            except InputError as error:
                raise line_error(path, place.line, error) from None
            later = Place(place.line, place.id, place.file, opens=False)
            for number, sentence in enumerate(sentences):
                yield later if number else place, sentence

    def sentence_chunks(self) -> Iterator[SentenceChunk]:
        from ..estimators.batching import length_of  # late, so that --help is quick

        first = 1
        for chunk in self.chunks(self.sentences(), lambda placed: length_of(placed[1])):
            yield SentenceChunk(first, *zip(*chunk, strict=True))
            first += len(chunk)

    def document_chunks(self) -> Iterator[list[tuple[str | int, str]]]:
        """Lists of (id, text). With no column of ids, a document's line stands for its id."""
        if self.reads == "conllu":
            raise InputError("This command reads text or a table, not CoNLL-U.")
        documents = ((place.name, text) for _, place, text in self._documents(by_line=False))
        return self.chunks(documents, lambda document: len(document[1]))

    def chunks[T](
        self, items: Iterable[T], length: Callable[[T], int], jobs: int = 1
    ) -> Iterator[list[T]]:
        """Lists of bounded size. One also ends where a pipe or a terminal has no more to give."""
        from ..estimators.batching import batches

        lives = [is_live(path) for path in self.paths]  # each must exist before any is read
        for run in bursts(items) if any(lives) else [items]:
            yield from batches(run, CHUNK_SIZE * jobs, length)

    def firsts[T](self, read: Callable[[StrPath], Iterator[T]]) -> list[T]:
        """The first item of each of several files, which shows the columns that results need."""
        files = [path for path in self.paths if len(self.paths) > 1 and not is_live(path)]
        return [item for path in files for item in islice(read(path), 1)]

    @cached_property
    def has_ids(self) -> bool:
        """Whether any of several files has ids."""
        if self.reads == "conllu":
            return False
        return any(place.id is not None for place, _ in self.firsts(self._read_documents))

    def _documents(self, by_line: bool) -> Iterator[tuple[StrPath, Place, str]]:
        if self.text is not None:
            lines = enumerate(self.text.splitlines() if by_line else [self.text], 1)
            if self.format == "paragraphs":
                lines = iter_paragraphs("the text", enumerate(self.text.splitlines(), 1))
            yield from (("the text", Place(number), line) for number, line in lines)
        for path in self.paths:
            file = self.file_of(path)
            for place, text in self._read_documents(path):
                yield path, place._replace(file=file) if file else place, text

    def _read_documents(self, path: StrPath) -> Iterator[tuple[Place, str]]:
        form = self.forms[path]
        # --column makes a table of any file, unless it is meant for the tables among them.
        is_table = form in TABLES or not any(other in TABLES for other in self.forms.values())
        columns = (self.column, self.id) if is_table else (None, None)
        format = "text" if form in ("lines", "words") else form
        return iter_placed_documents(path, format, *columns, self.encoding)
