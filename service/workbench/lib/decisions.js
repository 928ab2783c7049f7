// Sending decisions, in the order in which they were made, and putting them into words.
import { post } from "./api.js";
import { plural, spaced } from "./dom.js";
import { toast } from "./overlay.js";
import { ofModel, state } from "./route.js";

export const AUTHOR = "verbsense.author";
let sending = Promise.resolve();

export const canAnnotate = () => Boolean(state.model.request);

export function decide(decision) {
  const address = ofModel`decisions`;
  const sent = sending.then(() => post(address, { ...decision, author: localStorage.getItem(AUTHOR) || null }));
  sending = sent.catch(() => {});
  return sent;
}

/** Resolves once every decision made so far has had its answer. */
export const settled = () => sending;

/** For decisions made outside the queue. */
export async function decideAndTell(decision) {
  const made = await decide(decision);
  const run = () => decide({ action: "undo", version: made.version }).then(() => toast("Undone."));
  toast(`${describe(made)}. Retrain under Annotate to apply it.`, { action: "Undo", run });
}

export function describe({ action, label, previous, lemma, text, verbs }) {
  const some = verbs?.slice(0, 3).map(spaced).join(", ") + (verbs?.length > 3 ? "…" : "");
  if (action === "name") return previous ? `Renamed ${previous} to ${label}` : `Named ${some} ${label}`;
  if (action === "merge") return `Merged ${previous ?? some} into ${label}`;
  if (action === "split") return `Split ${plural(verbs.length, "verb")} off to ${label}`;
  if (!text && !lemma) return `Turned down the class of ${some}`;
  if (!label) return `Turned down a new sense of ${spaced(lemma)}`;
  const subject = text ? `This “${spaced(lemma ?? "verb")}”` : `The verb “${spaced(lemma)}”`;
  return `${subject} is ${action === "reject" ? "not " : ""}${text ? "" : "in "}${label}`;
}
