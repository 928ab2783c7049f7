// The four kinds of question in the queue. Each gives a `key`, a `brief` for lists, and a `card` with `answers`.
import { get } from "../lib/api.js";
import { h, percent, plural, spaced } from "../lib/dom.js";
import * as parts from "../lib/parts.js";
import { pickClass } from "../lib/picker.js";
import { ofModel } from "../lib/route.js";
import { mergeCluster, nameCluster, splitCluster } from "./cluster.js";

const { badge, meter, verbLink } = parts;
const verbsOf = (verbs) => verbs.slice(0, 6).map(spaced).join(", ");

/** `decide` resolves to a decision, or to nothing if its dialog was cancelled. */
const answer = (key, text, decide, tone) => ({ key, text, decide, tone });

const relabel = (title, named, subject) => async () => {
  const label = await pickClass(title, named());
  return label && { ...subject, action: "relabel", label };
};

function sentenceQuestion(item, named) {
  const { text, start, end, lemma, cluster, choices, verb } = item;
  const subject = { text, start, end, lemma, cluster };
  const [best] = choices;
  const choice = (each, place) => ({
    ...answer(`${place + 1}`, each.class, () => ({
      ...subject,
      action: place ? "relabel" : "accept",
      label: each.class,
    })),
    content: [
      h(
        "span.what",
        h("strong.class", each.class),
        each.known && badge("known member"),
        h("small", verbsOf(each.verbs)),
      ),
      meter(each.probability),
    ],
  });
  const doubt = item.class ? `the model is ${percent(item.probability)} sure` : "the model has it in no class yet";
  return {
    key: JSON.stringify([text, start]),
    brief: item,
    title: ["Which class is this use of ", verbLink(lemma), "?"],
    reason: `${plural(verb.instances, "instance")} of the verb in the corpus; ${doubt}.`,
    card: parts.sentence(item, "p.sentence.large"),
    choices: choices.map(choice),
    answers: [
      best && answer("a", "Accept", () => ({ ...subject, action: "accept", label: best.class }), "primary"),
      best && answer("r", "Reject", () => ({ ...subject, action: "reject", label: best.class })),
      answer(
        "l",
        best ? "Other class" : "Name its class",
        relabel(`The class of this “${spaced(lemma)}”`, named, subject),
      ),
    ],
  };
}

function evidence({ evidence: { slots, frames, instances }, examples }) {
  return [
    h(
      "ul.quotes",
      examples.map((example) => h("li", parts.sentence(example))),
    ),
    h(
      ".columns",
      h("div", h("h3", "Fillers"), parts.slotList(slots.slice(0, 3), 5)),
      h("div", h("h3", "Frames"), parts.frameList(frames.slice(0, 3), instances)),
    ),
  ];
}

function membershipQuestion(item, named) {
  const { lemma, cluster, class: label, evidence: facts } = item;
  const subject = { lemma, cluster };
  const known = facts.known.length ? `Known in ${facts.known.join(", ")}` : "In no class yet";
  const company =
    facts.verbs.length > 0 &&
    h("p.muted", `${label ?? "Its cluster"} holds `, h("span.words.inline", facts.verbs.map(verbLink)));
  return {
    key: JSON.stringify([lemma, label ?? cluster]),
    brief: [h("strong", spaced(lemma)), ` → ${label ?? "a sense without a class"}`],
    title: label
      ? ["Does ", verbLink(lemma), " belong in ", h("span.class", label), "?"]
      : ["Is this a new sense of ", verbLink(lemma), "?"],
    reason: `${known}. ${plural(facts.instances, "instance")} (${percent(facts.share)} of the verb’s)${label ? `, probability ${percent(item.probability)}` : ""}.`,
    card: [company, evidence(item)],
    answers: [
      label && answer("a", "Accept", () => ({ ...subject, action: "accept", label }), "primary"),
      answer("r", "Reject", () => ({ ...subject, action: "reject", label })),
      answer("l", label ? "Other class" : "Name its class", relabel(`The class of “${spaced(lemma)}”`, named, subject)),
    ],
  };
}

function classQuestion(item) {
  const { cluster, evidence: facts } = item;
  const inFull = (choose) => async () => choose(await get(ofModel`clusters/${cluster}`));
  return {
    key: cluster,
    brief: verbsOf(facts.verbs),
    title: "Do these verbs make a class?",
    reason: [`${plural(facts.instances, "instance")} in `, parts.clusterLink({ cluster }), "."],
    card: [h(".words.large", facts.verbs.map(verbLink)), evidence(item)],
    answers: [
      answer("a", "Accept and name", inFull(nameCluster), "primary"),
      answer("r", "Reject", () => ({ action: "reject", cluster })),
      answer("m", "Merge", inFull(mergeCluster)),
      answer("x", "Split", inFull(splitCluster)),
    ],
  };
}

export const KINDS = {
  sentence: { title: "Sentences", question: sentenceQuestion },
  member: { title: "New members", question: membershipQuestion },
  sense: { title: "New senses", question: membershipQuestion },
  class: { title: "New classes", question: classQuestion },
};
