"""The workbench in headless Chromium."""

import re
import zipfile

from playwright.sync_api import expect

from tests.harness import EXAMPLES, Service

MARKUP = '<img src=x onerror="document.title=1">'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def figure(page, name):
    return page.locator(".stats div", has=page.get_by_text(name, exact=True)).locator("dd")


def test_the_whole_loop(page, service):
    page.goto(f"{service.url}/#/train")
    page.locator("[data-kind=seeds]").set_input_files({"name": "bad.jsonl", "mimeType": "text/plain", "buffer": b"{"})
    expect(page.get_by_role("alert").first).to_contain_text("bad.jsonl")
    page.locator("[data-kind=corpora]").set_input_files(EXAMPLES / "corpus.txt")
    page.locator("[data-kind=seeds]").set_input_files([EXAMPLES / "gold.jsonl", EXAMPLES / "seeds.jsonl"])
    expect(page.locator("input:checked")).to_have_count(3)
    page.get_by_role("checkbox", name="gold.jsonl", checked=True).click()
    page.get_by_label("Name", exact=True).fill("loop")
    button(page, "Start training").click()
    job = page.locator(".job", has_text="Train loop")
    expect(job.get_by_role("img", name="Log-likelihood")).to_be_visible()
    job.get_by_role("link", name="Explore").click()

    expect(page.locator("canvas")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("say-37")
    expect(page.locator(".entries a")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("say-37.7")
    expect(page.locator(".concordance mark").first).to_be_visible()
    button(page, "Rename").click()
    page.keyboard.type("talk")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Renamed say-37.7 to talk")

    page.get_by_role("link", name="Annotate").click()
    asked = page.locator(".question .sentence")
    first = asked.text_content()
    page.keyboard.press("a")
    expect(figure(page, "Decisions")).to_have_text("2")
    expect(asked).not_to_have_text(first)
    page.keyboard.press("u")
    expect(figure(page, "Decisions")).to_have_text("1")
    expect(asked).to_have_text(first)
    page.keyboard.press("l")
    page.keyboard.type("brand-new")
    page.keyboard.press("Enter")
    expect(figure(page, "Decisions")).to_have_text("2")
    for key in "rs1":
        page.keyboard.press(key)
    expect(figure(page, "Decisions")).to_have_text("4")
    page.get_by_role("link", name="New members").click()
    expect(page.locator(".question h1")).to_contain_text("belong in")
    page.keyboard.press("r")
    expect(figure(page, "Since training")).to_have_text("5")

    page.keyboard.press("t")
    expect(page.locator(".panel", has_text="What moved")).to_contain_text("brand-new, talk")
    expect(figure(page, "Since training")).to_have_text("0")
    with page.expect_download() as download:
        button(page, "Export lexicon").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert any(b'name="say"' in archive.read(name) for name in archive.namelist() if "talk" in name)
    with page.expect_download() as download:
        button(page, "Export seeds").click()
    assert service.send("seeds", download.value.path().read_bytes(), "decisions.jsonl").ok

    page.get_by_role("link", name="Models").click()
    page.get_by_label("Compare with").select_option(label="loop")
    expect(page.get_by_text("Removed 1 class: say-37.7")).to_be_visible()
    page.get_by_label("Gold labels").select_option(label="gold.jsonl")
    button(page, "Evaluate").click()
    scores = page.locator("table", has_text="Measure").first
    expect(scores.locator("th")).to_contain_text(["loop v", "loop", "One cluster per verb"])
    expect(scores).to_contain_text("Accuracy")


def test_highlights_count_code_points_and_text_is_never_markup(page, service, seeds):
    lines = f"😀𠮷 We sold the car to a friend.\nThey sold us {MARKUP} today.\n"
    model = service.train(corpora=[service.upload("corpora", lines)], seeds=[seeds], name=MARKUP)
    page.goto(f"{service.url}/#/try?model={model}")
    page.locator("textarea").fill("😀𠮷 Yesterday we sold the 🚗 van to 李明 <b>.")
    expect(page.locator(".results")).to_contain_text("李明")
    expect(page.locator(".diagram .tone-verb > span")).to_have_text("sold")
    expect(page.locator(".diagram .span", has_text="agent").locator("span")).to_have_text("we")
    page.goto(f"{service.url}/#/verbs/sell?model={model}")
    expect(page.locator(".quotes mark")).to_have_text(["sold", "sold"])
    expect(page.locator(".quotes", has_text="<img")).to_be_visible()
    expect(page.locator("#model option:checked")).to_have_text(MARKUP)
    assert page.locator("img").count() == 1


def test_chinese_verbs_are_marked_in_their_sentences(page, service):
    words = [("𠮷田", "PROPN", 2, "nsubj"), ("打", "VERB", 0, "root"), ("电话", "NOUN", 2, "obj")]
    rows = [
        f"{n}\t{w}\t{w}\t{pos}\t_\t_\t{head}\t{label}\t_\tSpaceAfter=No"
        for n, (w, pos, head, label) in enumerate(words, 1)
    ]
    corpus = service.upload("corpora", "\n".join(["# text = 𠮷田打电话", *rows, "\n"]), "zh.conllu", language="zh")
    page.goto(f"{service.url}/#/annotate?model={service.train(corpora=[corpus])}")
    expect(page.locator(".question .sentence")).to_have_text("𠮷田打电话")
    expect(page.locator(".question [lang=zh] mark")).to_have_text("打")


def test_the_map_works_by_keyboard_and_every_view_fits_a_phone(page, service, model):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{service.url}/#/map?model={model}")
    page.locator("canvas").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"#/clusters/\d+"))
    views = {"clusters/0": ".concordance", "verbs/run": ".quotes", "try": ".diagram", "clusters": ".entries"}
    views |= {"annotate": ".choices", "annotate/member": ".question .quotes", "train": ".job", "models": ".stats"}
    for view, sign in views.items():
        page.goto(f"{service.url}/#/{view}?model={model}")
        expect(page.locator(sign).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_the_page_asks_for_a_key_and_a_read_only_one_changes_nothing(page, tmp_path):
    keys = {"api_key": "full-" + "k" * 32, "read_key": "read-" + "k" * 32}
    with Service(tmp_path, api_processes=1, worker_processes=1, **keys) as service:
        assert "default-src 'none'" in service.get("/").headers["Content-Security-Policy"]
        page.goto(f"{service.url}/#/train")
        page.get_by_label("Key", exact=True).fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("refused")
        page.get_by_label("Key", exact=True).fill(keys["read_key"])
        page.keyboard.press("Enter")
        page.locator("[data-kind=seeds]").set_input_files(EXAMPLES / "seeds.jsonl")
        expect(page.get_by_role("alert").first).to_contain_text("read-only")
        button(page, "API key").click()
        page.get_by_label("Key", exact=True).fill(keys["api_key"])
        with page.expect_event("load"):
            page.keyboard.press("Enter")
        page.locator("[data-kind=seeds]").set_input_files(EXAMPLES / "seeds.jsonl")
        expect(page.get_by_role("checkbox", name="seeds.jsonl")).to_be_checked()
        page.goto("about:blank")
        assert not any(key in service.log.read_text() for key in keys.values())
