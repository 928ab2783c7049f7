"""A file as a stream of text."""

import codecs
import io
import math
import re
from collections.abc import Iterator
from itertools import chain

from charset_normalizer import from_bytes

from core import limits
from core.errors import InputError, LimitError
from core.formats.report import Report
from core.formats.sources import Source

_BLOCK_BYTES = 2**16
_CODE_PAGES = {
    "gb18030": "zh",
    "cp932": "ja",
    "cp949": "ko",
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}
_CODE_PAGE_OF = {language: page for page, languages in _CODE_PAGES.items() for language in languages.split()}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_REPLACED = "a NUL became a space, or half of a surrogate pair became U+FFFD"


class Text:
    """Read once, by `blocks` or by `lines`. Line ends are `\\n`; there is no NUL and no byte-order mark."""

    def __init__(self, source: Source, language: str, report: Report) -> None:
        self.source, self.language, self.report = source, language, report
        self.name, self.line = source.name, source.line
        self.encoding = "ascii"
        self._code_page = _CODE_PAGE_OF.get(language, "cp1252")
        decoded = self._decoded()
        self.head = next((block for block in decoded if block), "")  # Enough to tell the format by.
        self._blocks = chain([self.head], decoded)

    def blocks(self) -> Iterator[str]:
        return self._blocks

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[str]]:
        """The lines that each read from the stream completes."""
        count, rest = 0, ""
        for block in self._blocks:
            lines = (rest + block).split("\n")
            if len(lines[0]) > limits.LINE_CHARACTERS or len(block) > limits.LINE_CHARACTERS:
                for number, line in enumerate(lines, count + 1):
                    check_length(len(line), self.line(number))
            rest = lines.pop()
            count += len(lines)
            yield lines
        if rest:
            yield [rest]

    def _decoded(self) -> Iterator[str]:
        """The encoding is taken from the first block that is not plain ASCII, however late that comes."""
        stream, line = self.source.stream, 1
        decoder = codecs.getincrementaldecoder(self.encoding)()
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        while True:
            data = stream.read(_BLOCK_BYTES)
            if self.encoding == "ascii" and (not data.isascii() or b"\0" in data):
                # The sample must end on a whole character: at a line's end, and on an even byte in UTF-16.
                data += b"" if data.endswith(b"\n") else stream.readline(4 * limits.LINE_CHARACTERS)
                data += stream.read(len(data) % 2 if data.startswith(codecs.BOM_UTF16_LE) else 0)
                self.encoding = self._encoding(data, line)
                decoder = codecs.getincrementaldecoder(self.encoding)()
            try:
                block = newlines.decode(decoder.decode(data, not data), not data)
            except UnicodeError as error:
                line += data.count(b"\n", 0, getattr(error, "start", 0))
                raise InputError(
                    f"{self.line(line)}: bytes that are not {self.encoding}, as the lines before are. "
                    "Save the whole file as UTF-8."
                ) from error
            if line == 1:
                block = block.removeprefix("\ufeff")
            block = block.replace("\n\ufeff", "\n")  # Files joined end to end.
            yield self._without_nuls(block, line) if "\0" in block else block
            if not data:
                return
            line += block.count("\n")

    def _encoding(self, sample: bytes, line: int) -> str:
        # The language leaves only candidates that bytes rarely fit by chance. Judging how tidy each reading looks would
        # misread short files, emoji and tables, so the chunk that is judged is as small as can be.
        candidates = ["utf_8", "utf_16", self._code_page]
        match = from_bytes(
            sample, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=candidates, preemptive_behaviour=False
        ).best()
        if match is None:
            raise self._not_text(line)
        if match.encoding == self._code_page:
            self.report.note(
                "not Unicode, so read in the usual code page of its language", f"{self.name}: {match.encoding}"
            )
        return match.encoding

    def _without_nuls(self, block: str, line: int) -> str:
        nuls = block.count("\0")
        if nuls > 2 and (
            nuls > len(block) / 8 or block.count("\n\0") + block.count("\0\n") >= max(2, block.count("\n"))
        ):
            raise self._not_text(line)
        self.report.note(_REPLACED, self.line(line + block.count("\n", 0, block.index("\0"))))
        return block.replace("\0", " ")

    def _not_text(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, from line {line}: this is not text in UTF-8, UTF-16 with a byte-order mark, or "
            f"{self._code_page}. Save it as UTF-8, or name its language."
        )


def check_length(characters: int, place: str) -> None:
    if characters > limits.LINE_CHARACTERS:
        raise LimitError(f"{place}: longer than {limits.LINE_CHARACTERS:,} characters. Break it into paragraphs.")


def storable(text: str, place: str, report: Report) -> str:
    """`text` without what JSON or a database would refuse. Offsets into it stay right."""
    if _UNSTORABLE.search(text) is None:
        return text
    report.note(_REPLACED, place)
    return _UNSTORABLE.sub("\ufffd", text.replace("\0", " "))
