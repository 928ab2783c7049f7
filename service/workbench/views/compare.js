// What moved between another model and the current one.
import { count, h, percent, plural } from "../lib/dom.js";
import { clusterLink, paged, stats, table, verbLink } from "../lib/parts.js";
import { ofModel } from "../lib/route.js";

function change(before, after) {
  const step = after - before;
  return [count(after), step !== 0 && h("small", `${step > 0 ? "+" : "−"}${count(Math.abs(step))}`)];
}

export async function comparison(other, limit) {
  const senses = (list, query) =>
    h(
      "ul.plain",
      list.slice(0, 3).map((sense) => h("li", clusterLink(sense, query), " ", h("span.muted", percent(sense.share)))),
    );
  const row = (move) => [
    verbLink(move.lemma),
    count(move.moved),
    senses(move.before, { model: other }),
    senses(move.after),
  ];
  const named = (verb, labels) =>
    labels.length > 0 &&
    h(
      "p",
      `${verb} ${plural(labels.length, "class", "classes")}: `,
      h("span.muted", labels.slice(0, 12).join(", "), labels.length > 12 && "…"),
    );
  const render = ({ total, summary, before = summary.before, after = summary.after }) => [
    stats(
      ["Instances moved", [count(summary.moved), h("small", percent(summary.moved / (summary.instances || 1)))]],
      ["Verbs moved", [count(total), h("small", `of ${count(summary.verbs)}`)]],
      ["Instances with a class", change(before.in_classes, after.in_classes)],
      ["Classes", change(before.classes, after.classes)],
      ["Discovered", change(before.discovered, after.discovered)],
    ),
    named("Added", summary.classes_added),
    named("Removed", summary.classes_removed),
  ];
  const moves = paged(
    ofModel`comparison/${other}`,
    limit,
    (items) => table(["Verb", ">Moved", "Before", "After"], items.map(row)),
    h("p.muted", "No verb moved."),
  );
  return [render(await moves.load({})), moves.node];
}
