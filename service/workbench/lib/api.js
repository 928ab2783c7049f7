// The public API. Addresses are relative, so the service may stand behind a path prefix.
import { h, pause } from "./dom.js";
import { ask } from "./overlay.js";

const KEY = "verbsense.key";
let asking = null;

/** The key lasts as long as the tab, and is sent only in a header. Resolves to whether one was given. */
export function askForKey(reason) {
  asking ??= ask(
    "API key",
    "Use key",
    h("p.muted", reason),
    h(
      "label.field",
      "Key",
      h("input", { name: "key", type: "password", autocomplete: "off", pattern: "[ -~]*", title: "ASCII only" }),
    ),
  ).then((form) => {
    asking = null;
    if (form) sessionStorage.setItem(KEY, form.get("key").trim());
    return Boolean(form);
  });
  return asking;
}

/** A template tag that escapes each value as one segment of a path. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function withQuery(address, query = {}) {
  const pairs = Object.entries(query).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return pairs.length ? `${address}?${new URLSearchParams(pairs)}` : address;
}

// XMLHttpRequest, because fetch cannot report an upload's progress.
function transmit(method, address, key, body, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, address);
    request.responseType = "blob";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (body)
      request.setRequestHeader("Content-Type", body instanceof Blob ? "application/octet-stream" : "application/json");
    if (progress) request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error("The service cannot be reached. Check that it is running."));
    request.send(body instanceof Blob ? body : body && JSON.stringify(body));
  });
}

async function send(method, address, body, progress) {
  const key = sessionStorage.getItem(KEY);
  const reply = await transmit(method, address, key, body, progress);
  if (reply.status < 400) return reply.response;
  if (reply.status === 401) {
    const reason = key ? "The service refused that key. Enter another." : "This service needs an API key.";
    if (key !== sessionStorage.getItem(KEY) || (await askForKey(reason))) return send(method, address, body, progress);
  }
  const problem = reply.getResponseHeader("Content-Type")?.includes("json") && JSON.parse(await reply.response.text());
  const message = problem.detail ?? `The service answered ${reply.status} ${reply.statusText}.`;
  throw Object.assign(new Error(message), { status: reply.status });
}

const json = async (...args) => JSON.parse((await (await send(...args))?.text()) || "null");

export const get = (address, query) => json("GET", withQuery(address, query));
export const post = (address, body) => json("POST", address, body);
export const patch = (address, body) => json("PATCH", address, body);
export const remove = (address) => json("DELETE", address);
export const upload = (kind, file, query, progress) =>
  json("POST", withQuery(kind, { ...query, filename: file.name }), file, progress);

export async function all(address, query) {
  const items = [];
  for (;;) {
    const page = await get(address, { ...query, limit: 200, offset: items.length });
    items.push(...page.items);
    if (!page.items.length || items.length >= page.total) return items;
  }
}

/** A link could not carry the key, so the file is fetched and then saved. */
export async function download(address, filename) {
  const href = URL.createObjectURL(await send("GET", address));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export const isActive = (job) => job.status === "queued" || job.status === "running";

/** Shows each state of a job, and resolves to its result. */
export async function follow(job, show) {
  for (let wait = 100; ; wait = Math.min(wait * 1.2, 500)) {
    job = await get(path`jobs/${job.id}`);
    show(job);
    if (job.status === "succeeded") return job.result;
    if (!isActive(job)) throw new Error(job.error ?? "The job was cancelled.");
    await pause(wait);
  }
}
