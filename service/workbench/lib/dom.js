// Every node is built here. Strings become text nodes, so nothing from a corpus is ever read as markup.

/** `h("a.chip", {href}, "text")`. Keys that start with "on" are listeners, and those with "--" CSS variables. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function build(node, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) node.classList.add(...classes);
  if (node.localName === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  return fill(node, rest);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** The API counts code points, and JavaScript's strings count UTF-16 units. */
export function slicer(text) {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

/** Wraps `load` so that, of overlapping calls, only the last one reaches `show`. */
export function latest(load, show) {
  let calls = 0;
  return async (...args) => {
    const call = ++calls;
    const result = await load(...args);
    return call === calls ? show(result) : undefined;
  };
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Letters act as commands only while nothing is being typed and no dialog is open. */
export function shortcuts(keys, signal) {
  const listen = (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const act = keys(event.key.toLowerCase());
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  };
  document.addEventListener("keydown", listen, { signal });
}

export const count = (number) => Math.round(number).toLocaleString("en");
export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
export const spaced = (name) => name.replaceAll("_", " ");
export const when = (time) =>
  new Date(typeof time === "number" ? time * 1000 : time).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
