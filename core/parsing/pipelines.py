"""The parser for a language, loaded once in each process."""

import threading
from importlib.util import find_spec

from core.errors import InputError
from core.monitor import Monitor
from core.parsing.parse import Parser
from core.parsing.plain import PlainEngine
from core.parsing.reader import Reader
from core.parsing.sources import locate, source_of

_QUIET = Monitor()
_parsers: dict[str, Parser] = {}
_locks: dict[str, threading.Lock] = {}


def load_parser(language: str, pipeline: str | None = None, monitor: Monitor = _QUIET) -> Parser:
    """`pipeline` is a standard pipeline's name or one from VERBSENSE_PIPELINES, never a path."""
    source = source_of(language, pipeline)
    if source not in _parsers:
        with _locks.setdefault(source, threading.Lock()):
            if source not in _parsers:
                _parsers[source] = _load(source, language, monitor)
    parser = _parsers[source]
    if parser.language != language:
        raise InputError(
            f"The pipeline {pipeline or language!r} is for the language {parser.language!r}, not {language!r}. "
            "Change the language or the pipeline."
        )
    return parser


def _load(source: str, language: str, monitor: Monitor) -> Parser:
    if language == "zh" and not find_spec("spacy_pkuseg"):
        raise InputError("Chinese text needs the `zh` extra. Install verbsense again with it, or send CoNLL-U.")
    from core.parsing.fast.loading import load_engine  # numba is slow to import.

    folder = locate(source, monitor)
    parser = Reader(load_engine(folder) or PlainEngine(folder))
    parser.parse(["Load the kernels now."])
    return parser
