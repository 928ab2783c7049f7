// One cluster: its verbs, frames, fillers and examples, and the decisions that regroup it.
import { get } from "../lib/api.js";
import { canAnnotate, decideAndTell } from "../lib/decisions.js";
import { count, h, percent, plural, spaced } from "../lib/dom.js";
import { ask } from "../lib/overlay.js";
import * as parts from "../lib/parts.js";
import { pickClass, pickCluster } from "../lib/picker.js";
import { ofModel } from "../lib/route.js";

const { badge, clusterLink, meter, panel, titleOf, verbLink } = parts;

export async function nameCluster(cluster) {
  const label = await pickClass(`Name “${titleOf(cluster)}”`, [], true);
  return label && { action: "name", cluster: cluster.cluster, label };
}

export async function mergeCluster(cluster) {
  const other = await pickCluster(`Merge “${titleOf(cluster)}” into`, cluster);
  const label = other && (other.class ?? cluster.class ?? (await pickClass("Name the merged class", [], true)));
  return label && { action: "merge", cluster: cluster.cluster, other: other.cluster, label };
}

export async function splitCluster(cluster) {
  const { items } = await get(ofModel`clusters/${cluster.cluster}/verbs`, { limit: 200 });
  const lemmas = new Set([...items.map((sense) => sense.lemma), ...cluster.known]);
  const box = (lemma) => h("label.check", h("input", { type: "checkbox", name: "verbs", value: lemma }), spaced(lemma));
  const hint = h("p.muted", "Choose the verbs that leave this cluster.");
  const form = await ask(`Split “${titleOf(cluster)}”`, "Choose their class", hint, h(".checks", [...lemmas].map(box)));
  const verbs = form?.getAll("verbs");
  const label = verbs?.length && (await pickClass(`The class of ${plural(verbs.length, "verb")}`, [], true));
  return label && { action: "split", cluster: cluster.cluster, verbs, label };
}

export function relabelButton({ text, start, end, lemma, cluster }) {
  const onclick = async () => {
    const label = await pickClass(`The class of this “${spaced(lemma)}”`);
    if (label) await decideAndTell({ action: "relabel", label, text, start, end, lemma, cluster });
  };
  return canAnnotate() && h("button.small.quiet", { onclick }, "Relabel");
}

/** Accept, reject or move a verb's membership. */
export function membershipButtons({ lemma, cluster, class: label, known }) {
  const button = (text, onclick) => h("button.small.quiet", { "aria-label": `${text} ${lemma}`, onclick }, text);
  const move = async () => {
    const to = await pickClass(`The class of “${spaced(lemma)}”`);
    if (to) await decideAndTell({ action: "relabel", lemma, cluster, label: to, previous: label });
  };
  return (
    canAnnotate() &&
    h(
      "span.actions",
      label && !known && button("Accept", () => decideAndTell({ action: "accept", lemma, cluster, label })),
      label && button("Reject", () => decideAndTell({ action: "reject", lemma, cluster, label })),
      button("Move", move),
    )
  );
}

export async function clusterView(id) {
  const row = (sense) => [
    [verbLink(sense.lemma), sense.class && !sense.known && badge("new", "amber")],
    count(sense.instances),
    meter(sense.share),
    membershipButtons(sense),
  ];
  const headings = ["Verb", ">Instances", "Share of the verb", ">"];
  const verbs = parts.paged(
    ofModel`clusters/${id}/verbs`,
    8,
    (items) => parts.table(headings, items.map(row)),
    h("p.muted", "No verb of the corpus lies here."),
  );
  const extra = (example) => [h("span.figure.muted", percent(example.probability)), relabelButton(example)];
  const examples = parts.examplesOf(10, (items) => parts.concordance(items, extra));
  const [cluster] = await Promise.all([get(ofModel`clusters/${id}`), verbs.load({}), examples.load({ cluster: id })]);

  const regroup = (text, choose) => {
    const onclick = async () => {
      const decision = await choose(cluster);
      if (decision) await decideAndTell(decision);
    };
    return h("button", { onclick }, text);
  };
  const actions = [
    regroup(cluster.class ? "Rename" : "Name", nameCluster),
    regroup("Merge", mergeCluster),
    regroup("Split", splitCluster),
  ];
  const orders = { typical: "Typical", doubtful: "Doubtful", random: "Random" };
  const order = parts.segmented("Order", orders, "typical", (value) => examples.load({ cluster: id, order: value }));
  const feature = (each) => h("span.filler", each.feature, h("small", `×${each.lift.toFixed(each.lift < 10 ? 1 : 0)}`));
  const neighbour = (each) => h("li", clusterLink(each), h("span.figure.muted", count(each.instances)));
  const facts = [`Cluster ${id}`, plural(cluster.instances, "instance"), plural(cluster.members, "verb")];
  const when = (items, title, content) => items.length > 0 && panel(title, content);
  return [
    h(
      "header",
      h(".row", h("h1", titleOf(cluster)), parts.kindBadge(cluster), canAnnotate() && h(".row.push", actions)),
      h("p.muted", facts.join(" · ")),
    ),
    h(
      ".columns",
      panel("Verbs", verbs.node),
      when(cluster.frames, "Frames", parts.frameList(cluster.frames, cluster.instances)),
    ),
    panel([h("h2", "Examples"), canAnnotate() && h(".push", order)], examples.node),
    h(
      ".columns",
      when(cluster.slots, "Typical fillers", parts.slotList(cluster.slots.slice(0, 8))),
      h(
        ".stack",
        when(
          cluster.features,
          "Distinctive features",
          h(".words", cluster.features.filter((each) => each.lift > 1).map(feature)),
        ),
        when(cluster.neighbours, "Similar clusters", h("ul.rows", cluster.neighbours.map(neighbour))),
      ),
    ),
    when(cluster.known, "Members in the seeds and the lexicon", h(".words", cluster.known.map(verbLink))),
  ];
}
