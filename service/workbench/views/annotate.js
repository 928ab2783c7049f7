// Annotate: the queue, one question at a time, beside the log of decisions.
import { get } from "../lib/api.js";
import { canAnnotate, decide, settled } from "../lib/decisions.js";
import { fill, h, latest, shortcuts } from "../lib/dom.js";
import { concordance, empty, panel } from "../lib/parts.js";
import { href, ofModel } from "../lib/route.js";
import { comparison } from "./compare.js";
import { decisionLog } from "./log.js";
import { KINDS } from "./questions.js";

const AHEAD = 6;

const keyed = ({ key, text, tone }, onclick) =>
  h(
    tone ? `button.${tone}` : "button",
    { onclick, "aria-keyshortcuts": key },
    text,
    h("kbd", { "aria-hidden": true }, key.toUpperCase()),
  );

export async function annotate({ rest, query }, signal) {
  if (!canAnnotate()) {
    const text = [
      "Annotation needs the sentences behind a model, and this one came without its corpora. Choose another model above, or ",
      h("a", { href: href(["train"]) }, "train one"),
      ".",
    ];
    return { node: h(".page", empty("Nothing to annotate", text)) };
  }
  const kind = Object.hasOwn(KINDS, rest[0]) ? rest[0] : "sentence";
  const [current, next] = [h("section.panel.question", { tabindex: -1, "aria-live": "polite" }), h("div")];
  const [skipped, answered, address] = [new Set(), new Set(), ofModel`queue/${kind}`];
  const mine = [];
  let [queue, actions, loading] = [[], [], true];

  // The card on show stays; those behind it follow the server, and so other people's decisions.
  const refill = latest(
    () => settled().then(() => get(address, { limit: AHEAD + 1, offset: skipped.size })),
    ({ items }) => {
      const waiting = !queue.length;
      const fresh = items.map((item) => KINDS[kind].question(item, log.labels));
      const open = ({ key }) => !skipped.has(key) && !answered.has(key) && key !== queue[0]?.key;
      [queue, loading] = [[...queue.slice(0, 1), ...fresh.filter(open)], false];
      if (waiting) show();
      else showNext();
    },
  );

  function advance(into) {
    into.add(queue.shift().key);
    loading = true;
    show();
    refill();
  }

  function putBack(question) {
    answered.delete(question.key);
    queue = [question, ...queue.filter(({ key }) => key !== question.key)];
    show();
  }

  async function respond(question, reply) {
    let decision = reply.decide();
    if (decision instanceof Promise) decision = await decision;
    if (!decision || question !== queue[0]) return;
    const sent = decide(decision);
    const entry = { question, sent };
    mine.push(entry);
    advance(answered);
    try {
      entry.version = (await sent).version;
    } catch (error) {
      mine.splice(mine.indexOf(entry) >>> 0, 1);
      putBack(question);
      throw error;
    }
    await log.refresh();
  }

  /** Without a version, the last decision made here: never someone else's. */
  async function undo(version) {
    const place = version ? mine.findIndex((entry) => entry.version === version) : mine.length - 1;
    const [entry] = place < 0 ? [] : mine.splice(place, 1);
    if (!entry && !version) return;
    if (entry) putBack(entry.question);
    await decide({ action: "undo", version: version ?? (await entry.sent).version });
    await Promise.all([log.refresh(), refill()]);
  }

  function showNext() {
    const briefs = queue.slice(1, AHEAD).map(({ brief }) => brief);
    const list = () =>
      kind === "sentence"
        ? concordance(briefs)
        : h(
            "ul.rows",
            briefs.map((brief) => h("li", h("span", brief))),
          );
    fill(next, briefs.length > 0 && panel("Up next", list()));
  }

  function show() {
    const [question] = queue;
    const focused = current.contains(document.activeElement);
    const undoing = { key: "u", text: "Undo", tone: "quiet", run: () => undo() };
    actions = [undoing];
    if (question) {
      const bind = (reply) => ({ ...reply, run: () => respond(question, reply) });
      const [choices, answers] = [question.choices ?? [], question.answers.filter(Boolean)].map((list) =>
        list.map(bind),
      );
      const skip = { key: "s", text: "Skip", tone: "quiet", run: () => advance(skipped) };
      const choice = (each) => h("li", h("button", { onclick: each.run }, h("kbd", each.key), each.content));
      const buttons = (list) => list.map((each) => keyed(each, each.run));
      actions.push(...choices, ...answers, skip);
      fill(
        current,
        h("div", h("h1", question.title), h("p.muted", question.reason)),
        question.card,
        choices.length > 0 && h("ol.choices", choices.map(choice)),
        h("footer.row", buttons(answers), h(".row.push", buttons([skip, undoing]))),
      );
    } else {
      const again =
        skipped.size > 0 &&
        h(".row.centre", h("button", { onclick: () => (skipped.clear(), refill()) }, "Show the skipped ones"));
      fill(
        current,
        loading
          ? h("p.muted", "Loading…")
          : [empty("Nothing left to ask here", "Retrain to get new suggestions, or choose another kind above."), again],
      );
    }
    if (focused) current.focus({ preventScroll: true });
    showNext();
  }

  const log = decisionLog(kind, undo, signal);
  const moved = query.since && comparison(query.since, 5).catch(() => null);
  await Promise.all([refill(), log.refresh()]);
  shortcuts((key) => (key === "t" ? log.retrain : actions.find((action) => action.key === key)?.run), signal);

  const tab = ([name, { title }]) =>
    h("a", { href: href(["annotate", name]), "aria-current": name === kind && "page" }, title);
  const close = h("a.push", { href: href(["annotate", kind]) }, "Close");
  const changes = (await moved) && panel([h("h2", "What moved"), close], await moved);
  const queues = h("nav.subtabs", { "aria-label": "Queues" }, Object.entries(KINDS).map(tab));
  return { node: h(".page.annotate", h(".stack", changes, queues, current, next), log.node) };
}
