// The form for building a roadmap with other settings.

import { ask } from "../lib/dialog.js";
import { choice, el, field } from "../lib/dom.js";

// Each is [label, least, most, step].
const USUAL = { papers: ["Papers", 2, 2000, 1], tracks: ["Tracks", 1, 50, 1] };
const FINER = {
  labels: ["Labels a track", 1, 20, 1],
  direct_share: ["Share of direct references", 0, 1, "any"],
  alpha: ["Weight of a citation", 0, 100, "any"],
  beta: ["Weight of a co-mention", 0, 100, "any"],
  recommendations: ["Recommendations", 0, 50, 1],
  seed: ["Seed", 0, 2 ** 32 - 1, 1],
};
const METHODS = [
  ["citetree", "citetree's"],
  ["paper", "The MRT paper's"],
];
const SELECTIONS = [
  ["pagerank", "PageRank near the paper"],
  ["citations", "Number of citations"],
  ["degree", "Links among them"],
];

export function askForSettings(settings, build) {
  const number = ([name, [label, min, max, step]]) => {
    const limits = { type: "number", min, max, step, required: true };
    return field(label, el("input", { name, value: settings[name], ...limits }));
  };
  const numbers = (table) => el("div.pairs", Object.entries(table).map(number));
  const typed = ([name, text]) => [name, typeof settings[name] === "number" ? Number(text) : text];
  return ask({
    title: "Rebuild with other settings",
    fields: [
      numbers(USUAL),
      field("Choose papers by", choice("select", SELECTIONS, settings.select)),
      el(
        "details",
        el("summary", "More settings"),
        numbers(FINER),
        field("Method", choice("method", METHODS, settings.method)),
      ),
      el("p.soft", "Likes, names and moves carry over, and this roadmap stays as it is."),
    ],
    confirm: "Rebuild",
    submit: (values) => build(Object.fromEntries(Object.entries(values).map(typed))),
  });
}
