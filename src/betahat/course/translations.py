"""Keeping a translation in step with the English. Its reports are for contributors, in English."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from markdown_it import MarkdownIt

from betahat.course import sources
from betahat.course.sources import fingerprint
from betahat.language import catalogue, decimal_mark, speaking
from betahat.language.choice import FOLDER
from betahat.language.messages import FINGERPRINTS, PLACEHOLDER

MATHS = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.S)
CODE = re.compile(r"`[^`\n]+`|(?<=\]\()[^)\s]+|^ {4,}\S.*$", re.M)
ENGLISH = re.compile(r"\b(the|and|of|is|are|with|that|this|for|each|from|not|you)\b")
# A notation box speaks of each country's own textbooks, so its symbols are its own.
LOCAL_CELLS = ("notation",)


def _files(folder: Path, ending: str, prefixes: Sequence[str]) -> list[str]:
    return sorted(
        path.stem for path in folder.glob(f"*{ending}") if path.name.startswith(tuple(prefixes))
    )


def _prose(name: str, lang: str) -> dict[str, sources.Cell]:
    return {cell.key: cell for cell in sources.written_cells(name, lang) if not cell.is_code}


def accept(lang: str, prefixes: Sequence[str]) -> None:
    for name in _files(sources.FOLDER / lang, ".md", prefixes):
        path, text = sources.path_of(name, lang), sources.path_of(name, lang).read_text("utf-8")
        for key, cell in _prose(name, "en").items():
            opening = f'<!-- #region key="{key}"'
            text = re.sub(
                f"{re.escape(opening)}.*?-->", f'{opening} of="{fingerprint(cell.text)}" -->', text
            )
        path.write_text(text, "utf-8", newline="\n")
    for topic in _files(FOLDER / lang, ".toml", prefixes):
        path, english = FOLDER / lang / f"{topic}.toml", catalogue("en", topic)
        keys = (key for key in catalogue(lang, topic) if key in english)
        lines = "".join(
            f'"{key.partition(".")[2]}" = "{fingerprint(english[key])}"\n' for key in keys
        )
        messages = path.read_text("utf-8").partition(FINGERPRINTS)[0].rstrip()
        path.write_text(f"{messages}\n{FINGERPRINTS}{lines}", "utf-8", newline="\n")
    sources.written_cells.cache_clear()


def faults(lang: str, prefixes: Sequence[str] = ("",)) -> Iterator[str]:
    with speaking(lang):
        mark = decimal_mark()
    for name in sorted(
        {
            *_files(sources.FOLDER / "en", ".md", prefixes),
            *_files(sources.FOLDER / lang, ".md", prefixes),
        }
    ):
        english, own = (
            {key: cell.text for key, cell in _prose(name, code).items()} for code in ("en", lang)
        )
        stamps = {key: cell.of for key, cell in _prose(name, lang).items()}
        for key, fault in _compared(english, own, stamps, mark, is_prose=True):
            yield f"{name}.md, {key}: {fault}"
        if len(sources.written_cells(name, lang)) != len(own):
            yield f"{name}.md: holds code, or a key twice"
    for topic in sorted(
        {*_files(FOLDER / "en", ".toml", prefixes), *_files(FOLDER / lang, ".toml", prefixes)}
    ):
        path = FOLDER / lang / f"{topic}.toml"
        stamped = (
            tomllib.loads(path.read_text("utf-8").partition(FINGERPRINTS)[2])
            if path.exists()
            else {}
        )
        stamps = {f"{topic}.{key}": stamp for key, stamp in stamped.items()}
        for key, fault in _compared(
            catalogue("en", topic), catalogue(lang, topic), stamps, mark, is_prose=False
        ):
            yield f"{key}: {fault}"


def _compared(
    english: Mapping[str, str],
    own: Mapping[str, str],
    stamps: Mapping[str, str],
    mark: str,
    is_prose: bool,
) -> Iterator[tuple[str, str]]:
    yield from ((key, "orphaned") for key in own if key not in english)
    for key, source in english.items():
        if key not in own:
            yield key, "missing"
            continue
        if stamps.get(key) != fingerprint(source):
            yield key, "stale"
        if key not in LOCAL_CELLS:
            differences = _prose_differences if is_prose else _message_differences
            yield from (
                (key, fault)
                for fault in (*differences(source, own[key]), *_decimals(source, own[key], mark))
            )
        if is_prose and "**" in MarkdownIt().render(CODE.sub("`c`", MATHS.sub("$m$", own[key]))):
            yield key, "bold that does not render; close it before a bracket, or leave a space"
        if looks_english(own[key]):
            yield key, "looks English"


def looks_english(text: str) -> bool:
    words = " ".join(re.findall(r"\\text\{(.*?)\}", text)) + CODE.sub(
        " ", MATHS.sub(" ", PLACEHOLDER.sub(" ", text))
    )
    return len(set(ENGLISH.findall(words))) >= 2


def _message_differences(source: str, own: str) -> Iterator[str]:
    names = [
        {name for name, forms in PLACEHOLDER.findall(text) if not forms} for text in (source, own)
    ]
    agreeing = {name for name, _ in PLACEHOLDER.findall(own)} - {
        name for name, _ in PLACEHOLDER.findall(source)
    }
    if names[0] != names[1] or agreeing:
        yield f"placeholders differ: {sorted(names[0] ^ names[1] | agreeing)}"


def _formulas(text: str) -> Counter[str]:
    """Without what may differ: words, spacing, decimal commas, and the punctuation of lists."""
    bare = (
        re.sub(r"\\text\{[^}]*\}", "", maths).replace("{,}", ".")
        for maths in MATHS.findall(CODE.sub("", text) if "$$" not in text else text)
    )
    return Counter(re.sub(r"\\[ ,;!]|[\s,;$]|\.(?!\d)", "", maths) for maths in bare)


def _prose_differences(source: str, own: str) -> Iterator[str]:
    for what, find in (
        ("maths", _formulas),
        ("code or links", lambda text: CODE.findall(MATHS.sub("", text))),
    ):
        if differing := set(find(source)) ^ set(find(own)):
            yield f"{what} differ: {sorted(differing)[:4]}"
    if source.count("\n\n") != own.count("\n\n"):
        yield "the number of paragraphs differs"


def _decimals(source: str, own: str, mark: str) -> Iterator[str]:
    """Each decimal of the English is there, with this language's mark; in code it keeps its point."""
    written = own.replace("{,}", ",")
    in_code = " ".join(re.findall(r"\w\(.*?\)|=\S+", source)) + " ".join(CODE.findall(source))
    for number in set(re.findall(r"(?<![\w.])\d+\.\d+(?![.]\d)", source)):
        if number.replace(".", mark) not in written and not (number in in_code and number in own):
            yield f"{number.replace('.', mark)} is not there"
