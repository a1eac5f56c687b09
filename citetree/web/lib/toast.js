// A passing message, one at a time.

import { el, fill } from "./dom.js";
import { icon } from "./icons.js";
import { prose } from "./words.js";

const SECONDS = 8;
const region = el("div.toasts", { role: "status" });
document.body.append(region);
let timer;

/** `action` is [text, function]. Work in progress and errors stay until replaced or closed. */
export function toast(message, { kind = "note", action } = {}) {
  clearTimeout(timer);
  if (kind === "note") timer = setTimeout(clear, 1000 * SECONDS);
  const button = action && el("button", { onclick: action[1] }, action[0]);
  const close = el("button.plain", { onclick: clear, "aria-label": "Dismiss" }, icon("close"));
  fill(region, el(`div.toast.${kind}`, el("span", prose(message)), button, close));
}

export function clear() {
  fill(region);
}

export function complain(error) {
  toast(error.message, { kind: "error" });
}

/** Says what is being done until it is, or why it failed. */
export async function working(message, work) {
  toast(message, { kind: "busy" });
  try {
    const result = await work();
    if (region.querySelector(".busy")) clear();
    return result;
  } catch (error) {
    complain(error);
  }
}
