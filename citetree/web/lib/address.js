// A view and its state live in the address: #/path?name=value.

export function address() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { path: path || "/", parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function href(path, parameters = {}) {
  const query = `${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
  return `#${path}${query ? `?${query}` : ""}`;
}

/** Writes changes that the view has made itself. A step is one that Back returns from. */
export function remember(changes, { isStep = false } = {}) {
  const { path, parameters } = address();
  const next = href(path, { ...parameters, ...changes });
  if (next !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", next);
}

/** The address of another page of a roadmap's panel, or with none, of its overview. */
export function pageLink(wanted = {}) {
  const { path, parameters } = address();
  return href(path, { ...parameters, paper: "", page: "", label: "", track: "", ...wanted });
}
