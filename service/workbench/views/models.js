// Models: the list, and the current one's settings, convergence, scores and differences from another.
import { download, patch, path, remove } from "../lib/api.js";
import { count, h, spaced, when } from "../lib/dom.js";
import { ask } from "../lib/overlay.js";
import { badge, busy, field, option, panel, stats } from "../lib/parts.js";
import { go, href, loadModels, nameOf, state } from "../lib/route.js";
import { comparison } from "./compare.js";
import { evaluation } from "./evaluation.js";
import { curve } from "./jobs.js";
import { exportLexicon } from "./log.js";

function inWords(value) {
  if (Array.isArray(value)) return value.join(", ");
  if (value instanceof Object)
    return Object.entries(value)
      .map((pair) => pair.join(": "))
      .join(", ");
  return `${typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value}`;
}

function actions(model) {
  const address = path`models/${model.id}`;
  const change = async (body) => {
    await patch(address, body);
    await loadModels();
    dispatchEvent(new Event("hashchange"));
  };
  const rename = async () => {
    const form = await ask(
      "Rename the model",
      "Rename",
      field("Name", h("input", { name: "name", value: model.name, maxlength: 200 })),
    );
    if (form) await change({ name: form.get("name").trim() || null });
  };
  const discard = async () => {
    if (!(await ask(`Delete ${nameOf(model)}?`, "Delete", h("p.muted", "Its corpora, seeds and decisions are kept."))))
      return;
    await remove(address);
    await loadModels();
    go(["models"], { model: state.models[0].id });
  };
  const button = (text, act) => h("button", { onclick: busy(act) }, text);
  return [
    !model.default && button("Make default", () => change({ default: true })),
    button("Rename", rename),
    button("Export lexicon", () => exportLexicon(model)),
    button("Export model", () => download(`${address}/archive`, `${nameOf(model)}.verbsense`)),
    !model.default && model.id !== "starter" && button("Delete", discard),
  ];
}

export async function models({ query }) {
  await loadModels();
  const model = state.models.find(({ id }) => id === state.model.id) ?? state.model;
  const others = state.models.filter((each) => each !== model && each.language === model.language);
  const other = others.find(({ id }) => id === query.with);
  const [moved, scores] = await Promise.all([other && comparison(other.id, 10), evaluation(other)]);

  const entry = (each) =>
    h(
      "li",
      h(
        "a",
        { href: href(["models"], { model: each.id }), "aria-current": each === model },
        h("strong", nameOf(each)),
        h("span", each.default && badge("default", "blue")),
        h(
          "small",
          [each.method, each.language, each.id !== "starter" && when(each.created)].filter(Boolean).join(" · "),
        ),
      ),
    );
  const chooser = h("select", {
    "aria-label": "Compare with",
    onchange: () => go(["models"], { with: chooser.value }),
  });
  chooser.append(option("", "Choose a model"), ...others.map((each) => option(each.id, nameOf(each), each === other)));
  const setting = ([key, value]) => h("li", h("span.muted", spaced(key)), h("span", inWords(value)));
  const figures = [
    ["Instances", model.instances],
    ["Clusters", model.clusters],
    ["Classes", model.classes],
  ];
  const convergence = curve(model.likelihood);
  const detail = h(
    ".detail",
    h(
      "header",
      h(".row", h("h1", nameOf(model)), model.default && badge("default", "blue"), h(".row.push", actions(model))),
      h("p.muted", `Model ${model.id}`),
    ),
    h(
      ".columns",
      panel(
        null,
        stats(...figures.map(([name, value]) => [name, count(value)])),
        h("ul.rows", Object.entries(model.config).map(setting)),
      ),
      convergence && panel("Convergence", convergence),
    ),
    others.length > 0 &&
      panel(
        [h("h2", "Compare with"), h(".row.push.chooser", chooser)],
        moved ?? h("p.muted", "See which verbs changed cluster since another model, and both models’ scores."),
      ),
    scores,
  );
  return { node: h(".explore.open", h("aside", h(".found", h("ul.entries", state.models.map(entry)))), detail) };
}
