// One box for a title, an author or an identifier.

import { remember } from "../lib/address.js";
import { get, server } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openRoadmapOf } from "../lib/jobs.js";
import { complain } from "../lib/toast.js";
import { counted, dotted, names, prose } from "../lib/words.js";
import { picks } from "./picks.js";

const TYPING_MILLISECONDS = 250;
const PAGE = 8;
// Enough to offer a fetch. The server decides what it really is.
const IDENTIFIER =
  /^((doi:? ?)?10\.\d{4,}\/|https?:\/\/|(www\.|dx\.)?(doi|arxiv)\.org\/|(arxiv|pmid|corpusid): ?|\d{4}\.\d{4}|[a-z.-]+\/\d{7}|W\d{7})\S*$/i;

export function search() {
  const picked = picks();
  const about = { "aria-label": "Title, author, DOI or arXiv id", maxlength: 500 };
  const input = el("input", { ...about, type: "search", placeholder: about["aria-label"] });
  const [results, status] = [el("div.results"), el("p.unseen", { role: "status" })];
  let [timer, asked] = [];

  async function look(limit = PAGE) {
    clearTimeout(timer);
    const text = input.value.trim();
    const mine = {};
    asked = mine;
    remember({ q: text });
    const found = text && (await get("/papers", { q: text, limit }).catch((error) => ({ error })));
    if (asked !== mine || !results.isConnected) return null;
    fill(
      results,
      found && listing(text, found, () => look(Math.min(500, limit * 3)), picked.adder),
    );
    status.textContent = found.items ? `${counted(found.total, "paper")} found` : "";
    return found;
  }

  async function submit(event) {
    event.preventDefault();
    const found = await look();
    const first = results.querySelector(".hit");
    if (found?.total <= 1 && IDENTIFIER.test(input.value.trim())) first?.click();
    else first?.focus();
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => input.isConnected && look(), TYPING_MILLISECONDS);
  });
  const form = el("form", { role: "search", onsubmit: submit }, icon("search"), input);
  form.append(el("button.main", "Search"));
  const element = el("div.search", form, status, results, picked.element);
  element.addEventListener("keydown", (event) =>
    walk(event, [input, ...results.querySelectorAll(".hit")]),
  );

  function show({ q = "" }) {
    input.value = q;
    if (q || results.hasChildNodes()) look();
    else input.focus();
  }
  return { element, show };
}

export function hit(paper, detail) {
  const onclick = () =>
    server.public ? openStored(paper).catch(complain) : openRoadmapOf(paper.id);
  return el(
    "button.hit",
    { onclick, "data-key": paper.id },
    el("span.title", paper.title ?? paper.id),
    el("span.soft", dotted(names(paper.authors ?? [], 2), paper.year, detail)),
  );
}

function listing(text, { items, total, error }, more, adder) {
  if (error) return el("p.problem", { role: "alert" }, prose(error.message));
  if (!total && IDENTIFIER.test(text) && !server.public) {
    const offer = { id: text, title: `Fetch ${text} and build its roadmap` };
    return hit(offer, "It is not in this graph yet");
  }
  if (!total) return el("p.soft", "No paper in this graph matches. Try fewer words, or its DOI.");
  const cited = (paper) => paper.times_cited > 0 && counted(paper.times_cited, "citation");
  const rest = total - items.length;
  return [
    items.map((paper) =>
      el("div.found-paper", hit(paper, cited(paper)), !server.public && adder(paper)),
    ),
    rest > 0 && items.length < 500 && el("button.link", { onclick: more }, `${rest} more`),
  ];
}

async function openStored(paper) {
  const { roadmaps } = await get(`/papers/${encodeURIComponent(paper.id)}`);
  if (!roadmaps.length) throw new Error("This server is public, and has no roadmap of that paper.");
  location.hash = `/roadmaps/${roadmaps[0]}`;
}

function walk(event, stops) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}
