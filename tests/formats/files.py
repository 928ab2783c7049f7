"""Uploads made in memory."""

import io
import zipfile

import openpyxl

from core.formats import reading
from core.parsing.pipelines import load_parser


def _file(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def corpus(content, name="c.txt", language="en", report=None):
    return list(reading.read_corpus(_file(content), name, language, report or reading.Report()))


def seeds(content, name="s.csv", language="en", report=None):
    return reading.read_seeds(_file(content), name, language, report or reading.Report(), lambda: load_parser(language))


def lexicon(content, name="l.xml", report=None):
    return reading.read_lexicon(_file(content), name, report or reading.Report())


def taxonomy(content, name="t.tsv", language="en", report=None):
    return reading.read_taxonomy(_file(content), name, report or reading.Report(), language)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def conllu(text):
    """From columns between spaces."""
    lines = (line.strip() for line in text.strip().split("\n"))
    return "".join(f"{line if line.startswith('#') else line.replace(' ', chr(9))}\n" for line in lines) + "\n"


def remarks(found):
    return {remark.reason: remark.places for remark in found}
