// The sheet of tracks: columns with the most important in the middle, and years running down.

import { pageLink } from "../lib/address.js";
import { el, meter } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted } from "../lib/words.js";
import { bandsOf } from "./bands.js";
import { timelines } from "./lines.js";
import { paperButton } from "./paper.js";

export function tracksSheet(model, shown, means) {
  const bands = bandsOf(model.tracks, shown);
  const [first, ...others] = model.tracks;
  const onSide = (side) => others.filter((_, at) => at % 2 === side);
  const order = [...onSide(1).reverse(), first, ...onSide(0)];
  const cell = ({ cells, brief }, at) =>
    el(
      "div.cell",
      cells[at].map((paper) => paperButton(paper, brief.has(paper) && "brief")),
    );
  const column = (track, at) =>
    el(
      "section.track",
      { style: { "--colour": track.colour, "grid-column": order.indexOf(track) + 2 } },
      trackHeader(track, first, means),
      bands.map((band) => cell(band, at)),
    );
  const element = el(
    `div.sheet.tracks${model.isForward ? ".forward" : ""}`,
    { style: { "--tracks": order.length, "--bands": bands.length || 1 } },
    el("div.corner"),
    bands.map(yearsOf),
    model.tracks.map(column),
    el("div.root", paperButton(model.query)),
  );
  return { element, lines: (centres) => timelines(model, centres) };
}

export function trackHeader(track, greatest, { rename, hasPages, changed }) {
  const others = track.labels.filter((label) => label !== track.label);
  const named = (label) =>
    hasPages
      ? el(
          "a",
          { href: pageLink({ page: "label", label }), tabindex: label === track.label ? 0 : -1 },
          label,
        )
      : label;
  const terms = changed?.get(track.rank)?.map(({ term }) => term) ?? [];
  const words = {
    href: pageLink({ page: "words", track: track.rank }),
    title: "Words that meant something else then",
  };
  const about = { "aria-label": `Rename ${track.label}`, "data-key": `rename-${track.rank}` };
  return el(
    "header",
    el(
      "div.size",
      { title: `Importance ${track.importance.toFixed(1)}` },
      meter(track.importance / greatest.importance),
      counted(track.papers.length, "paper"),
      rename && el("button.plain", { ...about, onclick: () => rename(track) }, icon("pencil")),
    ),
    el("h2", { title: track.label }, named(track.label)),
    el(
      "p.labels",
      { title: others.join(" · ") },
      others.map((label, at) => [at > 0 && " · ", named(label)]),
    ),
    terms.length > 0 &&
      el("a.drifted", words, icon("clock"), el("span.unseen", "Changed since: "), terms.join(", ")),
  );
}

function yearsOf({ first, last }, at) {
  const text = first === last ? first || "n.d." : [first, el("br"), `–${last}`];
  return el("div.band", { style: { "grid-row": at + 3 } }, el("span.years", el("span", text)));
}
