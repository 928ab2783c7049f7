// Explore: a searchable list beside the map, a cluster or a verb.
import { count, fill, h, latest, plural, shortcuts, spaced } from "../lib/dom.js";
import { empty, paged, segmented, titleOf } from "../lib/parts.js";
import { href, ofModel } from "../lib/route.js";
import { clusterView } from "./cluster.js";
import { mapView } from "./map.js";
import { verbView } from "./verb.js";

const LISTS = { all: "All", class: "Classes", discovered: "Discovered", verbs: "Verbs" };

const item = (address, tone, title, instances, note) =>
  h(
    "li",
    h(
      "a",
      { href: address, "aria-current": address === location.hash },
      h(`strong.${tone}`, title),
      h("span.figure", count(instances)),
      h("small", note),
    ),
  );

const clusterItem = (each) =>
  item(
    href(["clusters", each.cluster]),
    each.class ? "class" : "discovered",
    titleOf(each),
    each.instances,
    each.class ? each.verbs.map(spaced).join(", ") : `Discovered · ${plural(each.members, "verb")}`,
  );

const verbItem = (each) =>
  item(
    href(["verbs", each.lemma]),
    "verb",
    spaced(each.lemma),
    each.instances,
    [plural(each.senses, "sense"), ...each.known].join(" · "),
  );

/** Up and down move between the search box and the entries. */
function step(event) {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll("input, li > a, .more")];
  if (!move || event.isComposing) return;
  event.preventDefault();
  stops[Math.max(stops.indexOf(event.target) + move, 0)]?.focus();
}

export async function explore(place, signal) {
  const nothing = () => empty("Nothing matches", "Search by a class, a verb or a cluster’s id.");
  const clusters = paged(ofModel`clusters`, 50, (items) => h("ul.entries", items.map(clusterItem)), nothing());
  const verbs = paged(ofModel`verbs`, 50, (items) => h("ul.entries", items.map(verbItem)), nothing());
  const [results, detail] = [h(".found"), h(".detail", { tabindex: -1 })];
  let list = place.section === "verbs" ? "verbs" : "all";
  const search = async () => {
    const shown = list === "verbs" ? verbs : clusters;
    await shown.load({ q: input.value, kind: list === "class" || list === "discovered" ? list : null });
    fill(results, (list === "verbs" ? verbs : clusters).node);
  };
  const input = h("input", {
    type: "search",
    placeholder: "Search classes and verbs   /",
    "aria-label": "Search",
    maxlength: 200,
    oninput: search,
  });
  const filter = segmented("List", LISTS, list, (value) => ((list = value), search()));
  const side = h(
    "aside",
    { onkeydown: step },
    h(".row", input, h("a.button", { href: href(["map"]) }, "Map")),
    filter,
    results,
  );
  const node = h(".explore", side, detail);

  const view = ({ section, rest: [id] }) => (!id ? mapView() : section === "verbs" ? verbView(id) : clusterView(id));
  const update = latest(
    async (to) => [to, await view(to).catch((error) => empty("This cannot be shown", error.message))],
    ([to, content]) => {
      node.classList.toggle("open", to.rest.length > 0 || to.section === "map");
      fill(detail, h("a.back", { href: href(["clusters"]) }, "← Back to the list"), content);
      for (const link of results.querySelectorAll("a")) link.ariaCurrent = link.hash === location.hash;
      scrollTo(0, 0);
      if (!side.contains(document.activeElement) || !side.offsetParent) detail.focus({ preventScroll: true });
    },
  );
  shortcuts((key) => key === "/" && (() => input.focus()), signal);
  await Promise.all([search(), update(place)]);
  return { node, update };
}
