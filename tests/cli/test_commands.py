import gzip
import json
import os
import pty
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.harness import EXAMPLES

QUICK = ["--method", "joint", "-c", "clusters=12", "-c", '{"sweeps": 20}']
VERBSENSE = str(Path(sys.executable).with_name("verbsense"))
HOSTILE = "We sold [bold]the car[/bold] :smile: \x1b[2J\x9b\u202e."


def invoke(url, *arguments, code=0, input=None, **variables):
    result = CliRunner().invoke(main, list(map(str, arguments)), input, {"VERBSENSE_URL": url, **variables}, False)
    assert result.exit_code == code, result.output
    return result


@pytest.fixture
def run(service):
    return lambda *arguments, **options: invoke(service.url, *arguments, **options)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def classes(result):
    return [[verb["class"] for verb in row["verbs"]] for row in rows(result)]


def test_help_imports_nothing_slow():
    script = "import sys; from service.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "predict" in modules
    assert not {"numpy", "flask", "rich", "spacy", "ssl", "sqlalchemy"} & set(modules)


def test_from_files_to_a_model(run, service):
    files = [
        "--seeds",
        EXAMPLES / "seeds.jsonl",
        "--lexicon",
        EXAMPLES / "lexicon.xml",
        "--taxonomy",
        EXAMPLES / "taxonomy.tsv",
    ]
    result = run("train", EXAMPLES / "corpus.txt", *files, *QUICK, "--name", "from the command line")
    model = service.call("GET", f"/models/{result.stdout.strip()}")
    assert (model["method"], model["clusters"], model["classes"]) == ("joint", 12, 7)
    assert "corpus.txt: read 253, skipped 0" in result.stderr
    assert classes(run("predict", "-m", "from the command line", "We sold the car.")) == [["give-13.1"]]
    assert model["id"] in run("list", "models", "--format", "table").stdout


def test_upload_tells_what_was_skipped_and_takes_a_folder(run, service, tmp_path):
    (tmp_path / "a.csv").write_text("text,label\nWe [ran].,a\nWe [sat].,\n")
    result = run("upload", "seeds", tmp_path, "--name", "[red]mine")
    assert "[red]mine: read 1, skipped 1" in result.stderr
    assert "skipped (1): no label\n    a.csv, line 3" in result.stderr
    run("delete", "seeds", result.stdout.strip())
    assert service.get(f"/seeds/{result.stdout.strip()}").status_code == 404


def test_predict_from_standard_input_and_files(run, model, tmp_path):
    text = "We sold the café.\n\nThey ate.\n"
    assert classes(run("predict", "-m", model, input=text.encode("cp1252"))) == [["give-13.1"], [], ["eat-39.1"]]
    assert classes(run("predict", "-m", model, input='{"text": "We sold it and ate.", "start": 15, "end": 18}')) == [
        ["eat-39.1"]
    ]
    parsed = run("predict", "-m", model, input=(EXAMPLES / "sample.conllu").read_text())
    assert classes(parsed)[0] == ["give-13.1"]
    assert rows(run("predict", "-m", model, "-f", EXAMPLES / "sample.conllu")) == rows(parsed)
    lines = (EXAMPLES / "corpus.txt").read_text().splitlines()
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("\n".join(lines).encode("utf-16")))
    assert [row["text"] for row in rows(run("predict", "-m", model, "-f", tmp_path / "a.txt.gz"))] == lines


def test_text_stays_text(run, model):
    shown = run("predict", "-m", model, "--format", "table", HOSTILE, "They sold the car.").stdout
    assert shown.startswith("We sold [bold]the car[/bold] :smile: \\u001b[2J\\u009b\\u202e.\n")
    assert "    agent  subject  They\n    theme  object   the car\n" in shown
    piped = run("predict", "-m", model, HOSTILE)
    assert rows(piped)[0]["text"] == HOSTILE
    assert not set("\x1b\x9b\u202e") & set(shown + piped.stdout)


def test_a_pipe_is_answered_line_by_line(service, model):
    command = [VERBSENSE, "--url", service.url, "predict", "-m", model]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for text in ("We sold the café.", "They ate."):
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["text"] == text
    assert process.returncode == 0


def test_a_terminal_gets_a_bar_and_an_interrupt_leaves_the_job(run, service, corpus):
    ours, theirs = pty.openpty()
    command = [VERBSENSE, "train", corpus, "--method", "joint", "-c", "sweeps=1000000", "--url", service.url]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        seen = b""
        while b"%" not in seen or b"train: " not in seen:
            seen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while block := os.read(ours, 4096):
                seen += block
    os.close(ours)
    job = seen.decode().split("verbsense jobs cancel ")[1].split()[0]
    assert process.returncode == 130
    assert rows(run("jobs", "show", job))[0]["status"] in ("queued", "running")
    run("jobs", "cancel", job)
    assert "was cancelled" in run("jobs", "wait", job, code=4).stderr
    assert job in run("jobs", "list", "--status", "cancelled", "--format", "table").stdout
    assert job in [row["id"] for row in rows(run("jobs"))]


def test_evaluate(run, model, corpus, seeds):
    (scores,) = rows(run("evaluate", EXAMPLES / "gold.jsonl", "-m", model))
    assert scores["instances"] == 22
    shown = run(
        "evaluate", EXAMPLES / "gold.jsonl", "--corpus", corpus, "-s", seeds, "--runs", 2, *QUICK, "--format", "table"
    )
    assert "runs: 2" in shown.stdout
    assert "one_cluster_per_verb" in shown.stdout


def test_export(run, service, model, seeds, tmp_path):
    run("export", "assignments", model, "-o", tmp_path / "a.csv.gz")
    assert (
        gzip.decompress((tmp_path / "a.csv.gz").read_bytes())
        == service.get(f"/models/{model}/assignments?format=csv").content
    )
    assert len(rows(run("export", "seeds", seeds))) == 73
    for what in ("lexicon", "model"):
        run("export", what, model, "-o", tmp_path / "a.zip")
        assert run("upload", what, tmp_path / "a.zip").stdout
    kept = (tmp_path / "a.zip").read_bytes()
    run("export", "seeds", "none", "-o", tmp_path / "a.zip", code=3)
    assert ((tmp_path / "a.zip").read_bytes(), len(list(tmp_path.iterdir()))) == (kept, 2)


def test_exit_codes(run, corpus, model, tmp_path):
    run("export", "assignments", model, "-o", tmp_path / "none" / "a.csv", code=1)
    assert "neither a file nor an id" in run("train", "none.txt", code=2).stderr
    assert "clustres" in run("train", corpus, "-c", "clustres=2", code=3).stderr
    assert "line 2" in run("upload", "corpus", "-", input='{"text": "We ran."}\n{"text":', code=4).stderr
    assert "error" in rows(run("predict", "-m", model, "他开了窗户。", "We ran.", code=7))[0]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "verbsense serve" in invoke(f"127.0.0.1:{closed.getsockname()[1]}", "jobs", code=5).stderr
    invoke("file:///etc", "jobs", code=2)


@pytest.fixture
def scripted():
    """A server that gives set replies, for the faults that a working service does not have."""
    replies, requests = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers["Content-Length"] or 0))
            requests.append(self.headers)
            self.wfile.write(b"HTTP/1.1 " + replies.pop(0))

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", replies, requests
        server.shutdown()


def test_the_key_is_sent_and_never_follows_a_redirect(scripted):
    url, replies, requests = scripted
    replies += [b'401 No\r\n\r\n{"detail": "Wrong key."}', f"302 Found\r\nLocation: {url}/other\r\n\r\n".encode()]
    assert "secret" not in invoke(url, "jobs", code=6, VERBSENSE_API_KEY="secret").output
    invoke(url, "jobs", "--api-key", "other", code=5)
    assert [headers["Authorization"] for headers in requests] == ["Bearer secret", "Bearer other"]


@pytest.mark.parametrize(
    "reply", [b"Content-Length: 99\r\n\r\n{}\n", b"Transfer-Encoding: chunked\r\n\r\n3\r\n{}\n\r\n"]
)
def test_a_download_that_is_cut_short_leaves_no_file(scripted, tmp_path, reply):
    url, replies, _ = scripted
    replies.append(b"200 OK\r\n" + reply)
    invoke(url, "export", "seeds", "s", "-o", tmp_path / "a.jsonl", code=5)
    assert not list(tmp_path.iterdir())


def test_a_request_is_repeated_through_an_outage_with_the_same_key(scripted, monkeypatch):
    url, replies, requests = scripted
    monkeypatch.setattr("service.cli.client.time.sleep", lambda _: None)
    replies += [b'200 OK\r\n\r\n{"language": "en"}', b"503 Away\r\n\r\n", b'202 OK\r\n\r\n{"id": "job"}']
    assert invoke(url, "train", "corpus-id", "--no-wait").stdout == "job\n"
    assert requests[1]["Idempotency-Key"] == requests[2]["Idempotency-Key"] != requests[0]["Idempotency-Key"]
