// Train: upload files, choose among them, start a job and watch it.
import { all, get, isActive, path, post, remove, upload } from "../lib/api.js";
import { fill, h, pause, percent, plural, when } from "../lib/dom.js";
import { ask } from "../lib/overlay.js";
import { badge, busy, field, option, panel } from "../lib/parts.js";
import { href, loadModels, nameOf, state } from "../lib/route.js";
import { curve, progress } from "./jobs.js";

const KINDS = {
  corpora: {
    title: "Corpora",
    hint: "Text, JSON Lines, CSV or CoNLL-U; plain, gzipped or zipped.",
    size: (each) => plural(each.instances, "verb"),
  },
  seeds: {
    title: "Seeds",
    hint: "Labelled verbs as JSON Lines, CSV or xlsx. Gold labels go here too.",
    size: (each) => (each.version > 1 ? `version ${each.version}` : plural(each.seeds, "seed")),
  },
  lexicons: { title: "Lexicon", hint: "Optional: a zip of VerbNet XML.", single: true },
  taxonomies: {
    title: "Taxonomy",
    hint: "Optional: nouns and their categories. English and Chinese have one built in.",
    single: true,
  },
};
const METHODS = { default: "Default (best)", joint: "Joint sampler", stepwise: "Step-wise", em: "EM" };
const NUMBERS = { clusters: "Clusters", sweeps: "Sweeps", seed_weight: "Seed weight", random_seed: "Random seed" };
const TONES = { succeeded: "green", failed: "red", running: "blue" };

// What is ticked outlasts a visit to another tab.
const ticked = new Set();

function skipped({ report }) {
  const remarks = [...(report?.reasons ?? []), ...(report?.notes ?? [])];
  const line = ({ reason, count, places }) =>
    h("li", h("small", `${reason} (${count}): ${places.slice(0, 5).join(", ")}`));
  const title = report?.skipped ? `${report.skipped} skipped` : plural(remarks.length, "note");
  return remarks.length > 0 && h("details", h("summary", title), h("ul", remarks.map(line)));
}

function shelf(kind, language, changed) {
  const { title, hint, size, single } = KINDS[kind];
  const [list, sending] = [h("ul.resources"), h("div")];
  let [items, last] = [[], null];

  const tick = (id, on) => {
    if (single) for (const each of items) ticked.delete(each.id);
    ticked[on ? "add" : "delete"](id);
    for (const box of list.querySelectorAll("input")) box.checked = ticked.has(box.value);
  };
  const discard = async (each) => {
    if (!(await ask(`Delete ${nameOf(each)}?`, "Delete", h("p.muted", "This cannot be undone.")))) return;
    await remove(path`${kind}/${each.id}`);
    await refresh();
  };
  const row = (each) => {
    const box = h("input", {
      type: "checkbox",
      name: kind,
      value: each.id,
      checked: ticked.has(each.id),
      onchange: () => tick(each.id, box.checked),
    });
    const note = each.status === "ready" ? size?.(each) : "extracting…";
    return h(
      "li",
      h(
        "label.check",
        box,
        h("span", each.name ?? each.filename ?? each.id),
        h("small", [note, each.language].filter(Boolean).join(" · ")),
      ),
      h("button.small.quiet", { "aria-label": `Delete ${nameOf(each)}`, onclick: () => discard(each) }, "Delete"),
      skipped(each),
    );
  };
  async function refresh() {
    items = await all(kind);
    if (JSON.stringify(items) !== last) fill(list, items.length ? items.map(row) : null);
    last = JSON.stringify(items);
  }
  async function send(files) {
    const failures = [];
    for (const file of files) {
      const show = (share) =>
        fill(
          sending,
          failures,
          h("progress", { value: share }),
          h("small", `Uploading ${file.name} · ${percent(share)}`),
        );
      show(0);
      try {
        tick((await upload(kind, file, { language: language.value.trim() }, show)).id, true);
      } catch (error) {
        failures.push(h("p.error", { role: "alert" }, `${file.name}: ${error.message}`));
      }
      await changed();
    }
    fill(sending, failures);
  }

  const chooser = h("input", { type: "file", multiple: true, hidden: true, "data-kind": kind });
  chooser.onchange = () => (send([...chooser.files]), (chooser.value = ""));
  const button = h("button.small.push", { "aria-label": `Upload ${kind}`, onclick: () => chooser.click() }, "Upload");
  const node = panel([h("div", h("h2", title), h("small", hint)), button, chooser], list, sending);
  node.classList.add("shelf");
  node.ondragover = (event) => event.preventDefault();
  node.ondrop = (event) => (event.preventDefault(), send([...event.dataTransfer.files]));
  return { node, refresh, name: (id) => items.find((each) => each.id === id) };
}

function requestOf(form) {
  const numbers = Object.keys(NUMBERS).filter((key) => form.get(key));
  return {
    type: "train",
    corpora: form.getAll("corpora"),
    seeds: form.getAll("seeds").reverse(), // The newest last, where it overrules the others.
    lexicon: form.get("lexicons"),
    taxonomy: form.get("taxonomies"),
    name: form.get("name").trim() || null,
    warm_start: form.get("warm_start") || null,
    config: { method: form.get("method"), ...Object.fromEntries(numbers.map((key) => [key, Number(form.get(key))])) },
  };
}

function jobList(corpusOf, changed) {
  const node = h(".stack", h("p.muted", "None yet."));
  const cards = new Map();
  const title = ({ type, request }) => {
    const corpus = corpusOf(request.corpus);
    return {
      train: `Train ${request.name ?? "a model"}`,
      extract: `Extract ${corpus?.name ?? corpus?.filename ?? "a corpus"}`,
      evaluate: "Evaluate",
    }[type];
  };
  const open = (job) =>
    h(
      ".row",
      ["try", "clusters", "annotate"].map((section, place) =>
        h("a.button", { href: href([section], { model: job.result.model }) }, ["Try", "Explore", "Annotate"][place]),
      ),
    );
  // A card is built again only when its status changes, so that its buttons keep the focus.
  const card = (job, first) => {
    if (cards.get(job.id)?.status !== job.status) {
      const cancel = h(
        "button.small.quiet",
        { onclick: busy(() => post(path`jobs/${job.id}/cancel`).then(changed)) },
        "Cancel",
      );
      const head = h(
        ".row",
        h("strong", title(job)),
        badge(job.status, TONES[job.status]),
        h("small.push", when(job.created)),
        isActive(job) && cancel,
      );
      const live = h("div");
      const made = state.models.some((model) => model.id === job.result?.model);
      cards.set(job.id, {
        status: job.status,
        live,
        node: h(".job", head, live, job.error && h("p.error", job.error), made && open(job)),
      });
    }
    fill(cards.get(job.id).live, isActive(job) && progress(job), (isActive(job) || first) && curve(job.likelihood));
    return cards.get(job.id).node;
  };
  const show = (jobs) => {
    const nodes = jobs.map((job) => card(job, job === jobs.find((each) => each.type === "train")));
    if (nodes.some((each, place) => each !== node.children[place])) fill(node, nodes);
  };
  return { node, show };
}

export async function train(place, signal) {
  const language = h("input", { value: state.model.language, maxlength: 12, size: 4 });
  const shelves = Object.keys(KINDS).map((kind) => shelf(kind, language, () => refresh(true)));
  const jobs = jobList(shelves[0].name, () => refresh());
  let [statuses, active] = [null, false];

  async function refresh(all) {
    const { items } = await get("jobs", { limit: 8 });
    const now = items.map((job) => job.id + job.status).join();
    if (all || now !== statuses) await Promise.all([loadModels(), ...shelves.map((each) => each.refresh())]);
    [statuses, active] = [now, items.some(isActive)];
    jobs.show(items);
  }
  async function watch() {
    for (let turn = 1; !signal.aborted; turn++) {
      await pause(400);
      if (active || turn % 10 === 0) await refresh().catch(() => {});
    }
  }

  const problem = h("p.error", { role: "alert" });
  const onsubmit = busy(async ({ target }) => {
    const request = requestOf(new FormData(target));
    problem.textContent = request.corpora.length ? "" : "Tick at least one corpus, or upload one.";
    if (request.corpora.length)
      await post("jobs", request).then(
        () => refresh(),
        (error) => (problem.textContent = error.message),
      );
  });
  await refresh();
  watch();

  const number = ([name, label]) =>
    field(
      label,
      h("input", { name, type: "number", min: 0, step: name === "seed_weight" ? "any" : 1, placeholder: "Automatic" }),
    );
  const start = h(
    "select",
    { name: "warm_start" },
    option("", "Nothing"),
    state.models.map((model) => option(model.id, nameOf(model))),
  );
  const settings = panel(
    "New model",
    h(
      ".fields",
      field("Name", h("input", { name: "name", maxlength: 200, placeholder: "Optional" })),
      field(
        "Method",
        h(
          "select",
          { name: "method" },
          Object.entries(METHODS).map(([value, label]) => option(value, label)),
        ),
      ),
    ),
    h(
      "details",
      h("summary", "More settings"),
      h(".fields", Object.entries(NUMBERS).map(number), field("Start from", start)),
    ),
    problem,
    h("button.primary", { type: "submit" }, "Start training"),
  );
  const heading = h(
    "header.row",
    h("div", h("h1", "Train"), h("p.muted", "Upload or drop files, tick the ones to learn from, and start.")),
    h("label.row.push.language", "Language of uploads", language),
  );
  return {
    node: h(
      "form.page.split",
      { onsubmit },
      heading,
      h(
        ".stack",
        shelves.map((each) => each.node),
      ),
      h(".stack", settings, panel("Jobs", jobs.node)),
    ),
  };
}
