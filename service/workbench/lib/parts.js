// Pieces that several views show.
import { get } from "./api.js";
import { count, fill, h, latest, percent, slicer, spaced } from "./dom.js";
import { href, ofModel, state } from "./route.js";

export const clusterLink = (cluster, query) =>
  h(cluster.class ? "a.class" : "a.discovered", { href: href(["clusters", cluster.cluster], query) }, titleOf(cluster));

export const titleOf = (cluster) => cluster.class ?? spaced(cluster.name ?? `cluster ${cluster.cluster}`);

export const verbLink = (lemma) => h("a.verb", { href: href(["verbs", lemma]) }, spaced(lemma));

export const bar = (share) => h("span.bar", { "--share": Math.min(share, 1), "aria-hidden": true });

export const meter = (share) => h("span.meter", bar(share), h("span.figure", percent(share)));

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

export const kindBadge = (cluster) => (cluster.class ? badge("class", "blue") : badge("discovered", "amber"));

export const empty = (title, ...text) => h(".empty", h("strong", title), h("p", text));

export const panel = (title, ...content) =>
  h("section.panel", title && h("header", typeof title === "string" ? h("h2", title) : title), content);

export const field = (label, control, hint) => h("label.field", label, control, hint && h("small", hint));

export const option = (value, label, selected) => h("option", { value, selected }, label);

export const stats = (...pairs) =>
  h(
    "dl.stats",
    pairs.filter(Boolean).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

/** A heading that starts with ">" is aligned right. */
export function table(headings, rows) {
  const cell = (tag, content, column) => h(headings[column].startsWith(">") ? `${tag}.figure` : tag, content);
  return h(
    ".scroll",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((heading, column) => cell("th", heading.replace(/^>/, ""), column)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((content, column) => cell("td", content, column)),
          ),
        ),
      ),
    ),
  );
}

export function segmented(label, choices, chosen, change) {
  const buttons = Object.entries(choices).map(([value, text]) => {
    const onclick = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      change(value);
    };
    const button = h("button", { "aria-pressed": value === chosen, onclick }, text);
    return button;
  });
  return h(".segmented", { role: "group", "aria-label": label }, buttons);
}

/** Disables its button while `act` runs. */
export const busy = (act) => async (event) => {
  event.preventDefault();
  const button = event.submitter ?? event.currentTarget;
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await act(event);
  } finally {
    button.ariaDisabled = null;
  }
};

/** A list that grows by pages. `load(query)` starts it again with another query. */
export function paged(address, limit, render, nothing) {
  const node = h(".paged");
  let shown = [];
  const load = latest(
    async (query, offset = 0) => [query, offset, await get(address, { ...query, limit, offset })],
    ([query, offset, page]) => {
      const focused = offset && node.contains(document.activeElement);
      shown = [...shown.slice(0, offset), ...page.items];
      const left = page.total - shown.length;
      const more = h("button.more", { onclick: () => load(query, shown.length) }, `Show more (${count(left)} left)`);
      fill(node, shown.length ? render(shown, page) : nothing, left > 0 && more);
      if (focused) (node.querySelectorAll("li > a, tbody tr > :first-child a")[offset] ?? more).focus();
      return page;
    },
  );
  return { node, load };
}

function pieces({ text, start, end }) {
  const slice = slicer(text);
  return [slice(0, start), slice(start, end), slice(end)];
}

export function sentence(example, selector = "p.sentence") {
  const [before, verb, after] = pieces(example);
  return h(selector, { lang: state.model.language, dir: "auto" }, before, h("mark", verb), after);
}

/** Keyword in context: the verbs line up in one column. A click or Enter shows the whole sentence. */
export function concordance(examples, extra = () => null) {
  const line = (example) => {
    const [before, verb, after] = pieces(example);
    const onclick = ({ currentTarget: node }) => (node.ariaExpanded = node.ariaExpanded !== "true");
    const parts = [h("span.before", h("bdi", before)), h("mark", verb), h("span.after", after)];
    return h(
      "li",
      h("button.line", { lang: state.model.language, "aria-expanded": false, onclick }, parts),
      extra(example),
    );
  };
  return h("ul.concordance", examples.map(line));
}

export const noExamples = () =>
  h(
    "p.muted",
    state.model.request ? "No sentence lies here." : "This model came without its corpora, so it has no examples.",
  );

export const examplesOf = (limit, render) => paged(ofModel`examples`, limit, render, noExamples());

export function frameList(frames, instances) {
  const frame = ({ slots }) => {
    const [subject, rest] = [slots.filter((slot) => slot === "subject"), slots.filter((slot) => slot !== "subject")];
    const chips = (names) => names.map((name) => h("span.slot", spaced(name)));
    return h("span.frame", chips(subject), h("b", "V"), chips(rest));
  };
  return h(
    "ul.rows",
    frames.map((each) => h("li", frame(each), meter(each.count / instances))),
  );
}

export function slotList(slots, most = 10) {
  const word = (each) => h("span.filler", each.word, h("small", count(each.count)));
  const filled = slots.filter((slot) => slot.fillers.length || slot.categories.length);
  return h(
    "dl.slots",
    filled.map(({ slot, fillers, categories }) => [
      h("dt", h("span.slot", spaced(slot))),
      h("dd", { lang: state.model.language }, (fillers.length ? fillers : categories).slice(0, most).map(word)),
    ]),
  );
}
