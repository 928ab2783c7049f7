// Scoring a model on gold labels, and reading the scores beside their baselines.
import { all, follow, post } from "../lib/api.js";
import { count, fill, h, plural, spaced, when } from "../lib/dom.js";
import { busy, option, panel, segmented, table } from "../lib/parts.js";
import { href, nameOf, state } from "../lib/route.js";
import { progress } from "./jobs.js";

const SECTIONS = { overall: "Overall", seeded: "Seeded classes", unseeded: "Unseeded classes", senses: "Senses" };
const BASELINES = { one_cluster_per_verb: "One cluster per verb", most_frequent_class: "Most frequent class" };
const WORDS = { f1: "F1", nmi: "NMI", b: "B" };

const metricName = (metric) =>
  spaced(metric)
    .replace(/\w+/g, (word) => WORDS[word] ?? word)
    .replace(/^./, (letter) => letter.toUpperCase());

/** `reports` are [heading, report], a column each. The baselines are those of the first. */
function scores(reports) {
  const [[, first]] = reports;
  const sections = Object.fromEntries(Object.entries(SECTIONS).filter(([section]) => first[section]?.model));
  const body = h("div");
  const show = (section) => {
    const baselines = Object.entries(BASELINES).filter(([key]) => first[section][key]);
    const columns = [
      ...reports.map(([name, report]) => [name, report[section]?.model]),
      ...baselines.map(([key, name]) => [name, first[section][key]]),
    ];
    const cell = (score) =>
      score ? [score.mean.toFixed(1), first.runs > 1 && h("small", ` ± ${score.deviation.toFixed(1)}`)] : "–";
    const row = (metric) => [
      metricName(metric),
      ...columns.map(([, values], place) => h(place < reports.length ? "strong" : "span", cell(values?.[metric]))),
    ];
    fill(body, table(["Measure", ...columns.map(([name]) => `>${name}`)], Object.keys(first[section].model).map(row)));
  };
  const [section] = Object.keys(sections);
  if (section) show(section);
  const facts = `${plural(first.instances, "instance")}${first.skipped ? `, ${count(first.skipped)} skipped` : ""}${first.runs > 1 ? `, ${first.runs} runs` : ""}`;
  return [h(".row", segmented("Scores", sections, section, show), h("small.push", facts)), body];
}

/** For the current model, and `other` beside it. Evaluations that trained their own models can be read here too. */
export async function evaluation(other) {
  const models = [state.model, other].filter(Boolean);
  const [seedSets, jobs] = await Promise.all([all("seeds"), all("jobs", { type: "evaluate", status: "succeeded" })]);
  const sets = seedSets.filter((each) => each.language === state.model.language && each.seeds > 0);
  const setName = (id) =>
    seedSets.filter((each) => each.id === id).map((each) => each.name ?? each.filename ?? id)[0] ?? id;
  const earlier = jobs.find((job) => job.request.model === state.model.id);
  const gold = h(
    "select",
    { "aria-label": "Gold labels" },
    sets.map(({ id }) => option(id, setName(id), earlier?.request.gold[0] === id)),
  );
  const body = h(".stack");
  const scored = (model) =>
    jobs.find(({ request }) => request.model === model.id && request.gold.join() === gold.value);
  const show = () => {
    const reports = models.filter(scored).map((model) => [nameOf(model), scored(model).result]);
    const seen = models.some((model) => model.request?.seeds.includes(gold.value));
    const hint = sets.length
      ? "Not scored on these labels yet."
      : ["Upload gold labels as a seed set under ", h("a", { href: href(["train"]) }, "Train"), "."];
    fill(
      body,
      seen && h("p.notice", "These labels were trained on, so the scores say nothing of new text."),
      reports.length ? scores(reports) : h("p.muted", hint),
    );
  };
  const run = busy(async () => {
    const request = { type: "evaluate", gold: [gold.value] };
    try {
      for (const { id } of models) {
        const job = await post("jobs", { ...request, model: id });
        jobs.unshift({ ...job, result: await follow(job, (now) => fill(body, progress(now))) });
      }
    } finally {
      show();
    }
  });
  gold.onchange = show;
  show();
  const trial = (job) => {
    const title = `${job.request.config.method ?? "default"} on ${job.request.gold.map(setName).join(", ")} · ${when(job.created)}`;
    return h("details", h("summary", title), h(".stack", scores([["Model", job.result]])));
  };
  const trials = jobs.filter((job) => !job.request.model).slice(0, 20);
  const controls = sets.length > 0 && h(".row.push.chooser", gold, h("button", { onclick: run }, "Evaluate"));
  return [
    panel([h("h2", "Evaluation"), controls], body),
    trials.length > 0 && panel("Evaluations of training runs", trials.map(trial)),
  ];
}
