// The decisions so far, and the buttons that retrain on them and export the result.
import { download, follow, get, path, post } from "../lib/api.js";
import { AUTHOR, describe, settled } from "../lib/decisions.js";
import { count, fill, h, latest, when } from "../lib/dom.js";
import { busy, field, panel, sentence, stats } from "../lib/parts.js";
import { go, loadModels, nameOf, ofModel, state } from "../lib/route.js";
import { progress } from "./jobs.js";

const PAGE = 8;

export const exportLexicon = (model) => download(path`models/${model.id}/lexicon`, `${nameOf(model)}-lexicon.zip`);

export function decisionLog(kind, undo, signal) {
  const { model } = state;
  const address = ofModel`decisions`;
  const [figures, status, list] = [h("div"), h("div"), h("div")];
  let [log, limit, last] = [null, PAGE, null];

  const entry = (decision) =>
    h(
      "li",
      h("span.said", describe(decision)),
      h(
        "button.small.quiet",
        { "aria-label": `Undo: ${describe(decision)}`, onclick: busy(() => undo(decision.version)) },
        "Undo",
      ),
      decision.text && sentence(decision),
      h("small", [decision.author, when(decision.created)].filter(Boolean).join(" · ")),
    );

  const refresh = latest(
    () => get(address, { limit }),
    (page) => {
      if (`${page.version} ${limit}` === last) return;
      [log, last] = [page, `${page.version} ${limit}`];
      seeds.disabled = !log.seeds;
      const more = h("button.more", { onclick: () => ((limit = Math.min(limit + 40, 1000)), refresh()) }, "Show more");
      fill(
        figures,
        stats(
          ["Decisions", count(log.total)],
          ["Since training", count(log.waiting)],
          ["Version", log.version ? count(log.version) : "–"],
        ),
      );
      fill(
        list,
        log.total ? h("ul.log", log.items.map(entry)) : h("p.muted", "None yet. Each one is saved as you make it."),
        log.total > limit && more,
      );
    },
  );
  const timer = setInterval(() => document.hidden || refresh().catch(() => {}), 5000);
  signal.addEventListener("abort", () => clearInterval(timer));

  const retrain = busy(async () => {
    await settled();
    try {
      const job = await post(path`models/${model.id}/retrain`, {});
      const result = await follow(job, (now) => fill(status, progress(now)));
      await loadModels();
      if (!signal.aborted) go(["annotate", kind], { model: result.model, since: model.id });
    } finally {
      fill(status);
    }
  });
  const button = h(
    "button.primary",
    { onclick: retrain, "aria-keyshortcuts": "t" },
    "Retrain",
    h("kbd", { "aria-hidden": true }, "T"),
  );
  const seeds = h(
    "button",
    { onclick: busy(() => download(path`seeds/${log.seeds}/export`, "decisions.jsonl")) },
    "Export seeds",
  );
  const author = h("input", {
    maxlength: 100,
    placeholder: "Optional",
    oninput: () => localStorage.setItem(AUTHOR, author.value),
  });
  author.value = localStorage.getItem(AUTHOR) ?? "";

  const exports = h(".row.even", h("button", { onclick: busy(() => exportLexicon(model)) }, "Export lexicon"), seeds);
  return {
    node: h(
      "aside.stack",
      panel(null, figures, button, status, exports),
      panel("Decisions", list, field("Sign decisions as", author)),
    ),
    refresh,
    retrain: () => button.click(),
    labels: () => log?.labels ?? [],
  };
}
