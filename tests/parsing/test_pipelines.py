"""Naming, fetching and choosing an engine."""

import hashlib
import json
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from core.errors import InputError
from core.monitor import Monitor
from core.parsing import pipelines
from core.parsing.pipelines import load_parser
from core.parsing.plain import PlainEngine
from core.parsing.reader import scheme_of
from core.parsing.sources import locate, source_of


@pytest.mark.parametrize("name", ["/etc", "os", "../en_core_web_sm", "en_core_web_md"])
def test_a_request_names_only_what_is_configured(name):
    with pytest.raises(InputError, match="no pipeline named"):
        load_parser("en", name)


def test_the_operator_names_pipelines(monkeypatch):
    monkeypatch.setenv("VERBSENSE_PIPELINES", "de=de_core_news_sm, legal = /models/legal,en_core_web_md")
    assert source_of("de") == "de_core_news_sm"
    assert source_of("en", "legal") == "/models/legal"
    assert source_of("en", "en_core_web_md") == "en_core_web_md"
    assert source_of("en") == "en_core_web_sm"
    with pytest.raises(InputError, match="No parser is set up for the language 'fr'"):
        source_of("fr")


def test_a_pipeline_for_another_language_is_refused():
    with pytest.raises(InputError, match="is for the language 'en', not 'de'"):
        load_parser("de", "en_core_web_sm")


def test_chinese_names_its_extra(monkeypatch):
    monkeypatch.setattr(pipelines, "_parsers", {})
    monkeypatch.setitem(sys.modules, "spacy_pkuseg", None)
    with pytest.raises(InputError, match="`zh` extra"):
        load_parser("zh")


def test_any_other_pipeline_runs_in_spacy(tmp_path, monkeypatch):
    import spacy

    nlp = spacy.blank("xx")
    for label in ("nsubj", "obj"):
        (nlp.get_pipe("parser") if nlp.pipe_names else nlp.add_pipe("parser")).add_label(label)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    monkeypatch.setenv("VERBSENSE_PIPELINES", f"xx={tmp_path}")
    parser = load_parser("xx")
    assert isinstance(parser.engine, PlainEngine)
    empty, parse = parser.parse(["", " Wir  lesen\nes"])
    assert (empty.starts, parse.scheme, parse.starts, parse.ends) == ([], "ud", [1, 6, 12], [4, 11, 14])


def test_schemes():
    assert scheme_of(["ROOT", "sb", "oa"]) == "tiger"
    with pytest.raises(InputError, match="no dependency parser"):
        scheme_of([])


def test_a_second_start_does_not_import_spacy():
    load_parser("en")
    script = "import sys, core.parsing.pipelines as p; p.load_parser('en'); sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def write_package(archive, member):
    """A zip of a tar of one empty file, in a Zstandard frame with a single uncompressed block."""
    tar = tarfile.TarInfo(member).tobuf() + bytes(1024)
    header = b"\x28\xb5\x2f\xfd\xa0" + len(tar).to_bytes(4, "little") + (len(tar) << 3 | 1).to_bytes(3, "little")
    with zipfile.ZipFile(archive, "w") as package:
        package.writestr("info-tiny.tar.zst", header + tar)
        package.writestr("pkg-tiny.tar.zst", header + tar)


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A conda channel on loopback with one tiny pipeline. Yields the archive."""
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    archive = folder / "spacy-model-xx_tiny-3.8.0-0.conda"
    write_package(archive, "site-packages/xx_tiny/xx_tiny-3.8.0/config.cfg")
    record = {"name": "spacy-model-xx_tiny", "version": "3.8.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    record |= {"size": archive.stat().st_size, "sha256": hashlib.sha256(archive.read_bytes()).hexdigest()}
    (folder / "repodata.json").write_text(json.dumps({"packages.conda": {archive.name: record}}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("VERBSENSE_PIPELINE_CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        monkeypatch.setenv("VERBSENSE_CACHE_DIR", str(tmp_path / "cache"))
        yield archive
        server.shutdown()


def test_several_fetches_at_once_leave_one_pipeline(channel, tmp_path):
    reports = []
    monitor = Monitor()
    monitor.progress = lambda *report: reports.append(report)
    with ThreadPoolExecutor() as pool:
        (folder,) = set(pool.map(locate, ["xx_tiny"] * 3, [monitor] * 3))
    assert ("fetching xx_tiny", 1) in reports
    assert list((tmp_path / "cache" / "pipelines").iterdir()) == [folder.parent]
    channel.unlink()
    assert locate("xx_tiny", monitor) == folder


@pytest.mark.parametrize(("fault", "cause"), [("missing", "404"), ("altered", "checksum")])
def test_a_failed_fetch_names_the_remedy_and_leaves_nothing(channel, tmp_path, fault, cause):
    channel.unlink()
    if fault == "altered":
        write_package(channel, "other")
    with pytest.raises(InputError, match=rf"could not be fetched.*{cause}.*VERBSENSE_PIPELINES=xx_tiny=FOLDER"):
        locate("xx_tiny", Monitor())
    assert not list((tmp_path / "cache" / "pipelines").iterdir())
