// Dialogs and passing messages.
import { fill, h } from "./dom.js";

export function toast(message, { action, run, failure } = {}) {
  const close = () => node.remove();
  const node = h(
    failure ? ".toast.failure" : ".toast",
    h("span", message),
    action && h("button.quiet", { onclick: () => (close(), run()) }, action),
    h("button.quiet", { "aria-label": "Dismiss", onclick: close }, "×"),
  );
  fill(document.getElementById("toasts"), node);
  if (!failure) setTimeout(close, action ? 10000 : 4000);
}

/** `content(close)` builds the inside. Resolves to what `close` is given, or to null on Escape. */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const close = (value = null) => (resolve(value), node.close(), node.remove());
    const node = h("dialog", { "aria-label": title, onclose: () => close() }, h("h2", title), content(close));
    document.body.append(node);
    node.showModal();
  });
}

/** Resolves to the form's values, or to null. */
export function ask(title, confirm, ...content) {
  return dialog(title, (close) =>
    h(
      "form.stack",
      { onsubmit: (event) => (event.preventDefault(), close(new FormData(event.target))) },
      content,
      h(
        ".row.end",
        h("button", { onclick: () => close() }, "Cancel"),
        h("button.primary", { type: "submit" }, confirm),
      ),
    ),
  );
}
