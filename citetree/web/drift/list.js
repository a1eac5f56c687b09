// The drift runs so far, and the form for another.

import { get, post, server } from "../lib/api.js";
import { choice, el, field, fill } from "../lib/dom.js";
import { complain, working } from "../lib/toast.js";
import { jobList } from "../start/jobs.js";
import { driftShelf } from "../start/shelves.js";

export async function driftsView() {
  const shelf = el("div");
  const draw = async () => {
    const { drifts } = await get("/info");
    fill(
      shelf,
      drifts > 0 ? driftShelf(refresh) : el("p.empty", "No drift has been measured yet."),
    );
  };
  const refresh = () => draw().catch(complain);
  const [{ items }] = await Promise.all([get("/collections", { limit: 500 }), draw()]);
  const jobs = jobList(refresh);
  const element = el(
    "div.page.start",
    el(
      "section.hero",
      el("h1", "How did this field's words change meaning?"),
      el("p.lead", "Find the terms that drifted together, with a sentence from before and after."),
      !server.public && (items.length ? form(items, jobs.watch) : nothingLoaded()),
    ),
    jobs.element,
    shelf,
  );
  return { element, title: "Drift", leave: jobs.stop };
}

function nothingLoaded() {
  const link = el("a", { href: "#/" }, "Load a file");
  return el("p.empty", "Drift needs some hundreds of abstracts over several years. ", link);
}

function form(collections, started) {
  const options = [["", "All"], ...collections.map(({ name }) => [name, name])];
  const onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(event.target)].filter(([, value]) => value.trim());
    working("Starting…", () => post("/drifts", Object.fromEntries(given)).then(started));
  };
  const text = (name, placeholder) => el("input", { name, placeholder });
  return el(
    "form.measure",
    { onsubmit },
    field("Collection", choice("collection", options)),
    field("Periods", text("periods", "5, or 1990-1999,2015-2024")),
    field("Only papers that say", text("search", "anything")),
    el("button.main", "Measure drift"),
    el("p.soft", "The first run reads every abstract: about a minute for each 2,000."),
  );
}
