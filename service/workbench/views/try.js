// Try: a text's verbs, with their classes, arguments and roles.
import { get, post } from "../lib/api.js";
import { canAnnotate, decideAndTell } from "../lib/decisions.js";
import { fill, h, latest, slicer, spaced } from "../lib/dom.js";
import { badge, clusterLink, empty, meter, panel, table, verbLink } from "../lib/parts.js";
import { pickClass } from "../lib/picker.js";
import { ofModel, state } from "../lib/route.js";

const SAMPLES = {
  en: "The baker sold her van to a neighbour on Friday, and promised to send him the papers.",
  zh: "工厂去年出了一批新产品。",
};
let draft = null;

const TONES = 5;
const roleOf = (argument) => spaced(argument.role ?? argument.adjunct ?? argument.slot);
const toneOf = (argument, verb) =>
  argument.role ? `tone-${verb.arguments.filter((each) => each.role).indexOf(argument) % TONES}` : "tone-none";

/** The stretch of text that holds a verb and its arguments. An argument around its verb is marked by its head. */
function diagram(slice, verb) {
  const spans = [{ ...verb, label: verb.class ?? `cluster ${verb.cluster}`, tone: "tone-verb" }];
  for (const argument of verb.arguments) {
    const free = (span) => spans.every((other) => span.end <= other.start || other.end <= span.start);
    const span = [argument, argument.head].find(free);
    if (span) spans.push({ ...span, label: roleOf(argument), tone: toneOf(argument, verb) });
  }
  spans.sort((a, b) => a.start - b.start);
  const parts = spans.map(({ start, end, label, tone }, place) => [
    place > 0 && slice(spans[place - 1].end, start),
    h(`span.span.${tone}`, h("span", slice(start, end)), h("small", label)),
  ]);
  return h("p.diagram", { lang: state.model.language }, parts);
}

function card(text, slice, verb) {
  const named = (cluster) => {
    const link = h("span", clusterLink(cluster));
    if (!cluster.class) get(ofModel`clusters/${cluster.cluster}`).then((found) => fill(link, clusterLink(found)));
    return link;
  };
  const correct = async () => {
    const label = await pickClass(`The class of this “${verb.text}”`);
    if (label)
      await decideAndTell({ action: "relabel", label, text, start: verb.start, end: verb.end, lemma: verb.lemma });
  };
  const header = [
    h("h2", verbLink(verb.lemma)),
    verb.in_lexicon === false && badge("not in the lexicon", "amber"),
    ["passive", "negated"].map((mark) => verb[mark] && badge(mark)),
    verb.modal && badge(`modal: ${verb.modal}`),
    canAnnotate() && h("button.small.push", { onclick: correct }, "Relabel"),
  ];
  const classes = [verb, ...verb.alternatives.slice(0, 4)].map((each) => h("li", named(each), meter(each.probability)));
  const rows = verb.arguments.map((each) => [
    h(`span.badge.${toneOf(each, verb)}`, each.role ? roleOf(each) : (each.adjunct ?? "no role")),
    each.text,
    h("span.slot", spaced(each.slot)),
  ]);
  const roles = rows.length ? table(["Role", "Argument", "Slot"], rows) : h("p.muted", "No arguments.");
  const node = panel(
    header,
    diagram(slice, verb),
    h(".columns", roles, h("div", h("h3", "Class and alternatives"), h("ul.rows.ranked", classes))),
  );
  node.tabIndex = -1;
  return node;
}

function analysis({ text, verbs, error, warning }) {
  const note = error ?? warning;
  if (!verbs.length)
    return empty(note ? "The model cannot read this text" : "No verb found", note ?? "Try a whole sentence.");
  const slice = slicer(text);
  const cards = verbs.map((verb) => card(text, slice, verb));
  let end = 0;
  const marked = verbs.map((verb, place) => {
    if (verb.start < end) return null;
    const before = slice(end, verb.start);
    end = verb.end;
    return [before, h("button.mark", { onclick: () => cards[place].focus() }, slice(verb.start, verb.end))];
  });
  const whole = h("p.sentence.large", { lang: state.model.language }, marked, slice(end));
  return [note && h("p.notice", note), verbs.length > 1 && whole, cards];
}

export async function tryIt() {
  const results = h(".stack.results");
  const input = h("textarea", { id: "text", rows: 3, lang: state.model.language, dir: "auto" });
  input.value = draft ?? SAMPLES[state.model.language] ?? "";
  const run = latest(
    () =>
      post("predict", { model: state.model.id, sentences: [input.value] }).then(
        (reply) => analysis(reply.results[0]),
        (error) => empty("The model cannot read this text", error.message),
      ),
    (nodes) => fill(results, nodes),
  );
  let timer;
  input.addEventListener("input", () => {
    draft = input.value;
    clearTimeout(timer);
    timer = setTimeout(run, 250);
  });
  run();
  const heading = h(
    "header",
    h("h1", "Try it"),
    h("label.muted", { for: "text" }, "Type or paste a text. Each verb gets its class and its arguments’ roles."),
  );
  return { node: h(".page.narrow", heading, input, results) };
}
