// The frame of the page: tabs, the choice of model, and the view that the address names.
import { askForKey } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { toast } from "./lib/overlay.js";
import { empty, option } from "./lib/parts.js";
import { go, href, loadModels, nameOf, route, state } from "./lib/route.js";
import { annotate } from "./views/annotate.js";
import { explore } from "./views/explore.js";
import { models } from "./views/models.js";
import { train } from "./views/train.js";
import { tryIt } from "./views/try.js";

// A view is `async (place, signal) => ({node, update})`. If it has `update`, that follows moves within the tab.
const TABS = [
  { title: "Try", sections: ["try"], view: tryIt },
  { title: "Explore", sections: ["clusters", "verbs", "map"], view: explore },
  { title: "Annotate", sections: ["annotate"], view: annotate },
  { title: "Train", sections: ["train"], view: train },
  { title: "Models", sections: ["models"], view: models },
];
const [main, tabs, chooser] = ["main", "tabs", "model"].map((id) => document.getElementById(id));
let shown = null;

function listModels() {
  const label = (model) => nameOf(model) + (model.default ? " (default)" : "");
  fill(
    chooser,
    state.models.map((model) => option(model.id, label(model), model.id === state.model?.id)),
  );
}

async function chooseModel(id) {
  const find = () => state.models.find((model) => (id ? model.id === id : model.default));
  if (!find()) await loadModels();
  if (!find()) toast(`There is no model ${id}, so the default is shown.`);
  state.model = find() ?? state.models.find((model) => model.default);
  listModels();
}

async function show() {
  let mine = shown;
  try {
    const place = route();
    const tab = TABS.find(({ sections }) => sections.includes(place.section)) ?? TABS[0];
    await chooseModel(place.query.model);
    const link = (each) =>
      h("a", { href: href([each.sections[0]]), "aria-current": each === tab && "page" }, each.title);
    const inTabs = tabs.contains(document.activeElement);
    fill(tabs, TABS.map(link));
    document.title = `${tab.title} · verbsense`;
    if (shown?.tab === tab && shown.model === state.model.id && shown.update) return await shown.update(place);
    shown?.controller.abort();
    mine = shown = { tab, model: state.model.id, controller: new AbortController() };
    const { node, update } = await tab.view(place, mine.controller.signal);
    if (mine !== shown) return;
    mine.update = update;
    fill(main, node);
    scrollTo(0, 0);
    if (inTabs || document.activeElement === document.body) main.focus({ preventScroll: true });
  } catch (error) {
    if (mine !== shown) return;
    shown?.controller.abort();
    shown = null;
    fill(
      main,
      h(
        ".page",
        empty("This view cannot be shown", error.message),
        h(".row.centre", h("button", { onclick: show }, "Try again")),
      ),
    );
  }
}

chooser.addEventListener("change", () => {
  const { section, rest } = route();
  chooser.blur();
  go(section === "clusters" ? [section] : [section, ...rest], { model: chooser.value });
});
document.addEventListener("models", listModels);
document.getElementById("skip").addEventListener("click", () => main.focus());
document.getElementById("key").addEventListener("click", async () => {
  if (await askForKey("The key is kept until this tab closes. Leave it empty to forget it.")) location.reload();
});
addEventListener("unhandledrejection", (event) => toast(event.reason.message, { failure: true }));
addEventListener("hashchange", show);
show();
