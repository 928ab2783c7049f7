// One verb: its senses side by side.
import { h, percent, plural, spaced } from "../lib/dom.js";
import * as parts from "../lib/parts.js";
import { ofModel } from "../lib/route.js";
import { membershipButtons, relabelButton } from "./cluster.js";

const SHOWN = 6;

function senseCard(sense) {
  const line = (example) => h("li", parts.sentence(example), relabelButton(example));
  const examples = parts.examplesOf(3, (items) => h("ul.quotes", items.map(line)));
  examples.load({ lemma: sense.lemma, cluster: sense.cluster });
  const rival = (each) => h("li", parts.clusterLink(each), parts.meter(each.probability));
  const section = (title, items, content) => items.length > 0 && [h("h3", title), content];
  return parts.panel(
    [
      h("h2", parts.clusterLink(sense)),
      sense.class && !sense.known ? parts.badge("new", "amber") : parts.kindBadge(sense),
    ],
    h(
      ".row",
      h("span", h("strong", percent(sense.share)), h("span.muted", ` · ${plural(sense.instances, "instance")}`)),
      h("span.push", membershipButtons(sense)),
    ),
    section("Frames", sense.frames, parts.frameList(sense.frames.slice(0, 3), sense.instances)),
    section("Fillers", sense.slots, parts.slotList(sense.slots.slice(0, 4), 5)),
    h("h3", "Examples"),
    examples.node,
    !sense.class &&
      section("Likeliest classes", sense.alternatives, h("ul.rows", sense.alternatives.slice(0, 3).map(rival))),
  );
}

export async function verbView(lemma) {
  const cards = new Map();
  const card = (sense, place) => {
    if (!cards.has(place)) cards.set(place, senseCard(sense));
    cards.get(place).classList.add(`tone-${place % 5}`);
    return cards.get(place);
  };
  const share = (sense, place) =>
    h(`span.tone-${place % 5}`, { "--share": sense.share, title: `${parts.titleOf(sense)} ${percent(sense.share)}` });
  const render = (senses) => [h(".shares", { "aria-hidden": true }, senses.map(share)), h(".senses", senses.map(card))];
  const senses = parts.paged(
    ofModel`verbs/${lemma}`,
    SHOWN,
    render,
    parts.empty("No instance", "The model’s corpora never use this verb."),
  );
  const { verb } = await senses.load({});
  const known = verb.known.length ? `Known in ${verb.known.join(", ")}` : "In no class by the seeds or the lexicon";
  const facts = [plural(verb.instances, "instance"), plural(verb.senses, "sense"), known];
  return [
    h("header", h(".row", h("h1", spaced(lemma)), parts.badge("verb")), h("p.muted", facts.join(" · "))),
    senses.node,
  ];
}
