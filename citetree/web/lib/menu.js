// A button that opens a short list of actions.

import { el } from "./dom.js";

/** Each item is [text, hint, action]. */
export function menu(label, items) {
  const close = () => {
    details.open = false;
  };
  const item = ([text, hint, action]) => {
    const onclick = () => {
      close();
      summary.focus();
      action();
    };
    return el("li", el("button", { onclick }, text, el("small", hint)));
  };
  const summary = el("summary.button", label);
  const details = el("details.menu", summary, el("ul", items.map(item)));
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !details.open) return;
    event.stopPropagation();
    close();
    summary.focus();
  });
  // Safari does not focus a button on a press, which would close the list before the click.
  details.lastChild.addEventListener("mousedown", (event) => event.preventDefault());
  details.addEventListener("focusout", (event) => details.contains(event.relatedTarget) || close());
  return details;
}
