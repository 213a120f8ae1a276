"""A key's lines, without what a PDF or an editor adds to them."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from readers.keys.model import Doubt
from rules.dice.spelling import INVISIBLE

_BROKEN_WORD = re.compile("[\x02\u00ad\ufffe]\n?")
_CONTROL = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_BREAK = re.compile("[\x0b\x0c\u2028\u2029]")
_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
# A comment. One that is not closed before the next begins is taken to end with its paragraph.
_COMMENT = re.compile(
    r"<!--(?:(?!<!--).)*?-->|(?P<unclosed><!--(?:(?!<!--|\n(?:\n|#|\W*\d+\w?[.)])).)*)|%%(?:(?!%%).){0,5000}%%",
    re.DOTALL,
)
BULLETS = "-*•●▪◦▶►"
_MARKS = re.compile(
    rf"\s*(?P<quote>(?:>\s*)*)(?:(?P<heading>#{{1,6}})(?:\s+|(?=#*\d+\.))|(?:[{BULLETS}]|\+(?!\s+\d))\s+)?"
)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])([^\n]{1,150}?)(?<=\S)\1(?![*_])")
_PAGE_NUMBER = re.compile(r"(?i)(?:page\s)?[-–—\s]*\d{1,3}(?:\sof\s\d+)?[-–—\s]*")
_NUMBERED_FOOTER = re.compile(r"(\d{1,3})\s+(\D{6,60})|(\D{6,60}|\w{2,4}\s\D{6,60})\s(\d{1,3})")
LEVEL_HEADING = re.compile(r"(?i)(?:dungeon )?level (\d{1,2})(?:\s*[:.–—-].*| key)?")
_MAX_HEADER_LENGTH = 60
_MAX_LISTED = 20
_LINES_ON_A_PAGE = 12  # the fewest lines that a page is taken to have


class KeyLine(NamedTuple):
    raw: str  # the line as it is in the source
    text: str  # the line without comments, leading marks or emphasis
    heading: int = 0  # its heading level, or 0 if it is not a heading
    is_quoted: bool = False
    is_bold: bool = False  # it begins in bold
    is_furniture: bool = False  # it is a page's header, footer or number

    @property
    def is_unfinished(self) -> bool:
        """Whether the next line could go on with its sentence."""
        return bool(self.text) and not self.heading and (self.text[-1].isalnum() or self.text[-1] in ",;-(")


def tidied(text: str) -> str:
    """Clean up a key's line breaks, odd spaces and control characters.

    The result is what is stored and exported, so tidying it again must change nothing.
    """
    text = _BROKEN_WORD.sub("", io.StringIO(text, newline=None).read())
    text = _SPACE.sub(" ", INVISIBLE.sub("", _CONTROL.sub("", _LINE_BREAK.sub("\n", text))))
    return "\n".join(line.rstrip() for line in text.split("\n")).rstrip() + "\n"


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text) if "*" in text or "_" in text else text


def lines_of(source: str) -> list[KeyLine]:
    visible = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), source).split("\n")
    lines = [_read_line(raw, seen) for raw, seen in zip(source.split("\n"), visible, strict=True)]
    for place, line in enumerate(lines[1:]):
        above = lines[place]
        if re.fullmatch(r"={3,}|-{3,}", line.text) and not line.is_quoted:
            lines[place + 1] = line._replace(text="")
            stands_alone = place == 0 or not lines[place - 1].raw
            if (
                above.text
                and stands_alone
                and not (above.heading or above.is_quoted or "." in above.text[-1])
            ):
                lines[place] = above._replace(heading=1 if "=" in line.text else 2)
    for place in _page_headers(lines) | _footers(lines):
        lines[place] = KeyLine(lines[place].raw, "", is_furniture=True)
    return lines


def unclosed_comments(source: str) -> Iterator[Doubt]:
    for found in islice((each for each in _COMMENT.finditer(source) if each["unclosed"]), _MAX_LISTED):
        text = "This comment is never closed with `-->`, so I took it to end with its paragraph."
        yield Doubt(source.count("\n", 0, found.start()), text)


def _read_line(raw: str, seen: str) -> KeyLine:
    marks = _MARKS.match(seen)
    assert marks
    rest, level = re.sub(r"\s{3,}", "  ", seen[marks.end() :].strip()), len(marks["heading"] or "")
    text = without_emphasis(re.sub(r"\s#+$|\{#[\w-]+\}$", "", rest).rstrip() if level else rest)
    is_bold = bool(re.match(r"(?:\w{1,5}\\?[.)]\s+)?(?:\*\*|__)", rest))
    return KeyLine(raw, re.sub(r"^(\w{1,5})\\([.)])", r"\1\2", text), level, bool(marks["quote"]), is_bold)


def _page_headers(lines: list[KeyLine]) -> set[int]:
    """Find the lines that are page numbers and running headers.

    A running header is a short line beside a page number. It must be beside another page number too, or name
    the book or the level.
    """
    filled = [place for place, line in enumerate(lines) if line.text]
    beside: list[tuple[int, int]] = []
    for at, place in enumerate(filled):
        if not lines[place].heading and _PAGE_NUMBER.fullmatch(lines[place].text):
            near = (filled[each] for each in (at - 1, at + 1) if 0 <= each < len(filled))
            beside += [(place, each) for each in near if _could_be_a_header(lines[each])]
    counts = Counter(lines[each].text.casefold() for _, each in beside)
    counts.update(titles := _titles(lines))
    firsts = {lines[place].text.casefold(): place for place in reversed(filled)}
    counts.update(text for text, place in firsts.items() if LEVEL_HEADING.fullmatch(text))
    furniture: set[int] = set()
    for number, header in beside:
        text = lines[header].text.casefold()
        is_the_heading = firsts[text] == header and (LEVEL_HEADING.fullmatch(text) or text in titles)
        furniture |= {number, header} if counts[text] > 1 and not is_the_heading else set()
    return furniture


def _footers(lines: list[KeyLine]) -> set[int]:
    """Find footers such as `12 The Upper Mill`, which repeat the title or whose numbers rise as pages do."""
    by_words: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for place, line in enumerate(lines):
        if not (line.heading or line.is_quoted) and (found := _NUMBERED_FOOTER.fullmatch(line.text)):
            by_words[(found[2] or found[3]).casefold()].append((place, int(found[1] or found[4])))
    footers, titles = set(), _titles(lines)
    for words, found_at in by_words.items():
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(found_at)]
        are_pages = len(steps) > 1 and all(
            apart >= _LINES_ON_A_PAGE and 0 < rise <= 2 for apart, rise in steps
        )
        if words in titles or (are_pages and " " in words and not re.match("room|area|dungeon level", words)):
            footers |= {place for place, _ in found_at}
    return footers


def _titles(lines: list[KeyLine]) -> set[str]:
    """Collect what may be the book's title: the first line that is not a heading, and any heading above."""
    titles = set()
    for line in filter(lambda line: line.text, lines):
        titles.add(line.text.casefold())
        if not line.heading:
            break
    return titles


def _could_be_a_header(line: KeyLine) -> bool:
    text = line.text
    is_words = (
        len(text) <= _MAX_HEADER_LENGTH and bool(re.search(r"[^\W\d]{3}", text)) and text[-1] not in ".,:"
    )
    return is_words and not (line.heading or line.is_quoted or re.match(r"\d+\w?[.)]", text))
