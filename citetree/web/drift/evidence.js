// What a cluster's story and a term's share: linked terms, and quoted sentences.

import { server } from "../lib/api.js";
import { el, outside } from "../lib/dom.js";
import { openRoadmapOf } from "../lib/jobs.js";

const MOST_NEIGHBOURS = 6;

export function chips(drift, terms, link) {
  const measured = new Set(drift.terms.map((each) => each.term));
  const chip = (term) =>
    measured.has(term) ? el("a.chip", { href: link({ term }) }, term) : el("span.chip", term);
  return el(
    "ul.chips",
    terms.map((term) => el("li", chip(term))),
  );
}

export function movement(drift, from, toward, link) {
  const side = (title, terms) =>
    el("div", el("h3", title), chips(drift, terms.slice(0, MOST_NEIGHBOURS), link));
  if (!from.length && !toward.length) return null;
  return el("div.sides.movement", side("Moved from", from), side("Moved toward", toward));
}

export function quotes(all) {
  const periods = [...new Set(all.map((quote) => quote.period))];
  const column = (period) =>
    el("div", el("h4", period), all.filter((quote) => quote.period === period).map(quoted));
  if (!all.length) return el("p.soft", "No sentence is on record.");
  return el(`div.quotes.${periods.length > 2 ? "in-turn" : "sides"}`, periods.map(column));
}

export function quoted({ sentence, words, paper }) {
  const source = outside(paper.url, "a", paper.title ?? paper.id);
  const year = paper.year ? `, ${paper.year}` : "";
  const about = {
    onclick: () => openRoadmapOf(paper.id),
    "aria-label": `Roadmap of ${paper.title ?? paper.id}`,
  };
  const trace = !server.public && [" · ", el("button.link", about, "Roadmap")];
  return el("blockquote", el("p", marked(sentence, words)), el("cite", source, year, trace));
}

function marked(sentence, words) {
  if (!words.length) return sentence;
  const escaped = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\d-])(${escaped.join("|")})(?![\\p{L}\\d-])`, "u");
  return sentence.split(pattern).map((piece, at) => (at % 2 ? el("mark", piece) : piece));
}
