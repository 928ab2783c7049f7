// Where the page is: `#/section/rest?model=ID`, so that every view has an address to share.
import { all, path, withQuery } from "./api.js";

export const state = { models: [], model: null };

export function route() {
  const [address, query] = location.hash.slice(2).split("?");
  const [section, ...rest] = address.split("/").map(decodeURIComponent);
  return { section: section || "try", rest, query: Object.fromEntries(new URLSearchParams(query)) };
}

export const href = (parts, query) =>
  withQuery(`#/${parts.map(encodeURIComponent).join("/")}`, { model: state.model?.id, ...query });

export const go = (parts, query) => location.assign(href(parts, query));

/** The address of something of the current model's. */
export const ofModel = (parts, ...values) => path`models/${state.model.id}/` + path(parts, ...values);

export const nameOf = (resource) => resource.name || resource.id;

export async function loadModels() {
  state.models = await all("models");
  document.dispatchEvent(new Event("models"));
}
