"""The Chinese treebanks of Universal Dependencies: pinned, checked, and downloaded once."""

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError, unknown_name
from ..files import StrPath
from ..formats.conll import read_conllu

if TYPE_CHECKING:
    from sklearn.utils import Bunch

RELEASE = "r2.16"
_ORIGIN = "https://raw.githubusercontent.com/UniversalDependencies"


class Treebank(NamedTuple):
    repository: str
    about: str
    checksums: dict[str, str]  # SHA-256 of each subset


TREEBANKS = {
    "gsd": Treebank(
        "UD_Chinese-GSD",
        "Wikipedia prose in traditional script, by Shen, McDonald, Zeman and Qi",
        {
            "train": "4d1c91109b90deb44037387b67337683f3dd8372dd6e2e09a63eaceccfea6a7e",
            "dev": "c47229001ede78b41a3304570689aedc841d3e5465082e19f418ecb29418733d",
            "test": "b4984c1d8434c866c3b4e32906c941db274942ed0cde6af783939cfbeca68c99",
        },
    ),
    "gsdsimp": Treebank(
        "UD_Chinese-GSDSimp",
        "GSD in simplified script, by Qi and Yasuoka",
        {
            "dev": "342a2969df6d6d08bdc25dbc067c93c86ab3099bb054a9921ae7067cbc2c53ad",
            "test": "573f59b799b499a920d2d5bdc0e3c1dbd7bcacf86bdece4334ecbd03e21b6150",
        },
    ),
    "hk": Treebank(
        "UD_Chinese-HK",
        "Speech and subtitles, by Gerdes, Lee, Leung and Wong",
        {"test": "36c6c1d3bf12b1495f020a733a2ce5dbcf0a15adc73bf4d049d2a1cec83971ca"},
    ),
    "cfl": Treebank(
        "UD_Chinese-CFL",
        "Learners' essays, by Lee, Leung and Li",
        {"test": "5eb666265585bc1cd1a04ea5ca2d94f2ddc6f00b782ae7dfe815e08504879923"},
    ),
}


def fetch_ud_chinese_gsd(
    subset: str = "train", *, data_home: StrPath | None = None, download_if_missing: bool = True
) -> "Bunch":
    """Load UD Chinese GSD: Wikipedia prose in traditional script.

    Parameters
    ----------
    subset : {"train", "dev", "test"}, default="train"
        The part of the treebank.
    data_home : str or Path, optional
        Where treebanks are kept. By default `JUFA_DATA`, or else the user's cache folder.
    download_if_missing : bool, default=True
        If False, a missing file raises `OSError`.

    Returns
    -------
    Bunch
        With the sentences as `data`, their `filename`, and `DESCR`.

    Examples
    --------
    >>> sentences = fetch_ud_chinese_gsd("test").data  # doctest: +SKIP
    """
    return _fetch("gsd", subset, data_home, download_if_missing)


def fetch_ud_chinese_gsdsimp(
    subset: str = "dev", *, data_home: StrPath | None = None, download_if_missing: bool = True
) -> "Bunch":
    """Load GSD's dev or test sentences in simplified script.

    Parameters
    ----------
    subset : {"dev", "test"}, default="dev"
        The part of the treebank.
    data_home : str or Path, optional
        Where treebanks are kept. By default `JUFA_DATA`, or else the user's cache folder.
    download_if_missing : bool, default=True
        If False, a missing file raises `OSError`.

    Returns
    -------
    Bunch
        With the sentences as `data`, their `filename`, and `DESCR`.

    Examples
    --------
    >>> sentences = fetch_ud_chinese_gsdsimp("test").data  # doctest: +SKIP
    """
    return _fetch("gsdsimp", subset, data_home, download_if_missing)


def fetch_ud_chinese_hk(
    subset: str = "test", *, data_home: StrPath | None = None, download_if_missing: bool = True
) -> "Bunch":
    """Load UD Chinese HK: speech and subtitles.

    Parameters
    ----------
    subset : {"test"}, default="test"
        The part of the treebank.
    data_home : str or Path, optional
        Where treebanks are kept. By default `JUFA_DATA`, or else the user's cache folder.
    download_if_missing : bool, default=True
        If False, a missing file raises `OSError`.

    Returns
    -------
    Bunch
        With the sentences as `data`, their `filename`, and `DESCR`.

    Examples
    --------
    >>> sentences = fetch_ud_chinese_hk("test").data  # doctest: +SKIP
    """
    return _fetch("hk", subset, data_home, download_if_missing)


def fetch_ud_chinese_cfl(
    subset: str = "test", *, data_home: StrPath | None = None, download_if_missing: bool = True
) -> "Bunch":
    """Load UD Chinese CFL: learners' essays.

    Parameters
    ----------
    subset : {"test"}, default="test"
        The part of the treebank.
    data_home : str or Path, optional
        Where treebanks are kept. By default `JUFA_DATA`, or else the user's cache folder.
    download_if_missing : bool, default=True
        If False, a missing file raises `OSError`.

    Returns
    -------
    Bunch
        With the sentences as `data`, their `filename`, and `DESCR`.

    Examples
    --------
    >>> sentences = fetch_ud_chinese_cfl("test").data  # doctest: +SKIP
    """
    return _fetch("cfl", subset, data_home, download_if_missing)


def corpus_path(name: StrPath) -> Path | None:
    """The file of a corpus such as "gsd:train" or "hk", downloaded if need be.

    None for what is no corpus name, which includes the name of any file that exists.
    """
    corpus, _, subset = str(name).lower().partition(":")
    named = corpus in TREEBANKS or (corpus.isalpha() and subset in ("train", "dev", "test"))
    if not named or Path(name).is_file():
        return None
    if corpus not in TREEBANKS:
        raise unknown_name("corpus", corpus, TREEBANKS)
    subsets = list(TREEBANKS[corpus].checksums)
    if not subset and len(subsets) > 1:
        raise InputError(f"Name a part of {corpus}: {', '.join(f'{corpus}:{s}' for s in subsets)}.")
    return _locate(corpus, subset or subsets[0], data_home=None, download=True)


def cache_folder() -> Path:
    """The user's cache folder for jufa."""
    import pooch

    return Path(pooch.os_cache("jufa"))


def _fetch(corpus: str, subset: str, data_home: StrPath | None, download: bool) -> "Bunch":
    from sklearn.utils import Bunch

    path = _locate(corpus, subset, data_home, download)
    repository, about, _ = TREEBANKS[corpus]
    description = f"{repository} {RELEASE}, {subset}. {about}. Licence: CC BY-SA 4.0."
    return Bunch(data=read_conllu(path), filename=str(path), DESCR=description)


def _locate(corpus: str, subset: str, data_home: StrPath | None, download: bool) -> Path:
    repository, _, checksums = TREEBANKS[corpus]
    if subset not in checksums:
        raise unknown_name(f"part of {corpus}:", subset, checksums)
    home = Path(data_home or os.environ.get("JUFA_DATA") or cache_folder()).expanduser()
    path = home / f"ud_chinese_{corpus}" / f"zh_{corpus}-ud-{subset}.conllu"
    origin = (os.environ.get("JUFA_MIRROR") or _ORIGIN).rstrip("/")
    url = f"{origin}/{repository}/{RELEASE}/{path.name}"
    by_hand = f"Save {url} as {path}, or set JUFA_DATA to a folder that has {path.parent.name}."
    if not path.exists():
        if not download:
            raise OSError(f"{corpus}:{subset} has not been downloaded. {by_hand}")
        _download(url, checksums[subset], path, by_hand)
    # Git on Windows may have changed the line ends. A file that differs more is not overwritten.
    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    if hashlib.sha256(content).hexdigest() != checksums[subset]:
        raise InputError(
            f"{path} is not that of {repository} {RELEASE}: its checksum differs. "
            "Move it away to download the right one, or name it as a file."
        )
    return path


def _download(url: str, checksum: str, path: Path, by_hand: str) -> None:
    import pooch

    try:
        pooch.retrieve(url, checksum, path.name, path.parent)
    except ValueError:
        raise OSError(f"The download had the wrong checksum, and was dropped. {by_hand}") from None
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise OSError(f"Cannot download {path.name} ({cause}). {by_hand}") from error
