// A dialog in which to find a class or a cluster by typing, or to name a new class.
import { get } from "./api.js";
import { count, fill, h, latest, spaced } from "./dom.js";
import { dialog } from "./overlay.js";
import { titleOf } from "./parts.js";
import { ofModel } from "./route.js";

function pick(title, hint, search) {
  return dialog(title, (close) => {
    let [options, active, loading] = [[], 0, null];
    const list = h("ul.options", { id: "options", role: "listbox", "aria-label": title });
    const show = () => {
      const row = ({ value, text, note }, place) =>
        h(
          "li",
          { id: `option-${place}`, role: "option", "aria-selected": place === active, onclick: () => close(value) },
          h("strong", text),
          h("span.muted", note),
        );
      fill(list, options.map(row));
      input.setAttribute("aria-activedescendant", `option-${active}`);
      list.children[active]?.scrollIntoView({ block: "nearest" });
    };
    const load = latest(search, (found) => (([options, active] = [found, 0]), show()));
    const onkeydown = async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing || (!step && event.key !== "Enter")) return;
      event.preventDefault();
      await loading;
      if (!options.length) return;
      if (!step) return close(options[active].value);
      active = (active + step + options.length) % options.length;
      show();
    };
    const oninput = () => (loading = load(input.value.trim()));
    const combobox = { role: "combobox", "aria-controls": "options", "aria-expanded": true, "aria-label": hint };
    const input = h("input", {
      ...combobox,
      placeholder: hint,
      autocomplete: "off",
      maxlength: 200,
      oninput,
      onkeydown,
    });
    oninput();
    return h(".stack", input, list, h(".row.end", h("button", { onclick: () => close() }, "Cancel")));
  });
}

const verbsOf = (cluster) => cluster.verbs.slice(0, 5).map(spaced).join(", ");

/** Resolves to a class's name, or to null. `named` are the classes that decisions have made since training. */
export function pickClass(title, named = [], fresh = false) {
  return pick(title, fresh ? "A name for the class" : "Find a class, or name a new one", async (q) => {
    const { items } = fresh && !q ? { items: [] } : await get(ofModel`clusters`, { q, kind: "class", limit: 30 });
    const found = items.map((each) => ({ value: each.class, text: each.class, note: verbsOf(each) }));
    const waiting = named
      .filter((name) => name.toLowerCase().includes(q.toLowerCase()) && !items.some((each) => each.class === name))
      .map((name) => ({ value: name, text: name, note: "named in a decision" }));
    const options = [...found, ...waiting].sort((a, b) => (b.value === q) - (a.value === q));
    if (!q || options[0]?.value === q) return options;
    const created = { value: q, text: q, note: "new class" };
    return fresh ? [created, ...options] : [...options, created];
  });
}

/** Resolves to a cluster other than `from`, or to null. Its neighbours are offered first. */
export function pickCluster(title, from) {
  return pick(title, "Find a cluster by class or verb", async (q) => {
    const found =
      q || !from.neighbours.length ? (await get(ofModel`clusters`, { q, limit: 30 })).items : from.neighbours;
    return found
      .filter((each) => each.cluster !== from.cluster)
      .map((each) => ({ value: each, text: titleOf(each), note: `${verbsOf(each)} · ${count(each.instances)}` }));
  });
}
