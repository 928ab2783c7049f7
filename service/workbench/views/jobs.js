// A job's progress, and the convergence curve.
import { count, h, percent, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [520, 170, 62, 22, 22];

const duration = (seconds) => (seconds < 90 ? `${Math.ceil(seconds)} s` : `${count(seconds / 60)} min`);

export function progress(job) {
  const left = job.seconds_left > 0 ? ` · about ${duration(job.seconds_left)} left` : "";
  const text =
    job.status === "queued" ? "Waiting to start" : `${job.stage ?? "starting"} · ${percent(job.progress)}${left}`;
  return h("div", h("progress", { value: job.progress, "aria-label": "Progress" }), h("small", text));
}

/** `points` are [sweep, log-likelihood]. */
export function curve(points) {
  if (!(points?.length > 1)) return null;
  const values = points.map(([, value]) => value);
  const [low, high, last] = [Math.min(...values), Math.max(...values), points.at(-1)[0]];
  const x = (sweep) => LEFT + ((WIDTH - LEFT - 8) * sweep) / (last || 1);
  const y = (value) => HEIGHT - BOTTOM - ((HEIGHT - TOP - BOTTOM) * (value - low)) / (high - low || 1);
  const figure = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;
  const level = (value) => [
    svg("line", { x1: LEFT, x2: WIDTH - 8, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, figure(value)),
  ];
  const label = `Log-likelihood went from ${figure(values[0])} to ${figure(values.at(-1))} in ${last} sweeps`;
  return svg(
    "svg.curve",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("text", { x: LEFT, y: 11 }, "Log-likelihood"),
    [...new Set([low, (low + high) / 2, high])].map(level),
    svg("polyline", { points: points.map(([sweep, value]) => `${x(sweep)},${y(value)}`).join(" ") }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, "0"),
    svg("text", { x: WIDTH - 8, y: HEIGHT - 4, "text-anchor": "end" }, `${count(last)} sweeps`),
  );
}
