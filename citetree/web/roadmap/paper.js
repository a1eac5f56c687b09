// A paper as it appears on a sheet, and in the panel's lists.

import { el } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const MARKS = { like: ["heart", "liked"], read: ["check", "read"], move: ["pencil", "moved"] };

export function paperButton(paper, ...more) {
  const kinds = [paper.timeline ?? "query", paper.isEmphasised && "emphasised", ...more].filter(
    Boolean,
  );
  return el(
    `button.paper.${kinds.join(".")}`,
    { "data-id": paper.id, tabindex: -1, title: paper.title, style: styleOf(paper) },
    el("span.dot", { "aria-hidden": "true", "data-track": paper.track?.letter }),
    el("span.title", paper.title),
    el("span.byline", marks(paper), paper.byline),
    el("span.relation"),
    el("span.next"),
  );
}

export function paperList(papers, select, selector = "ul", notes = new Map()) {
  const item = (paper) =>
    el(
      "li",
      el(
        "button.listed",
        { onclick: () => select(paper), style: styleOf(paper) },
        el("span.title", paper.title),
        el("span.byline", marks(paper), paper.byline, paper.track && trackName(paper.track)),
        notes.has(paper) && el("small", notes.get(paper)),
      ),
    );
  return el(`${selector}.papers`, papers.map(item));
}

export function trackName(track) {
  return el("span.track-name", { style: { "--colour": track.colour } }, track.label);
}

function styleOf(paper) {
  return { "--colour": paper.track?.colour ?? "var(--ink)", "--weight": paper.weight };
}

function marks(paper) {
  return Object.keys(paper.feedback).map((kind) => {
    const [name, meaning] = MARKS[kind];
    return el("span.mark", { role: "img", "aria-label": meaning }, icon(name));
  });
}
