// A roadmap to explore. The served page and the single file differ only in their `host`.

import { address, remember } from "../lib/address.js";
import { el, fill, refill } from "../lib/dom.js";
import { complain } from "../lib/toast.js";
import { counted, dotted, prose } from "../lib/words.js";
import { card, readNext } from "./card.js";
import { listSheet } from "./list.js";
import { mapSheet } from "./map.js";
import { found, modelOf, shownBy } from "./model.js";
import { overview } from "./overview.js";
import { stage } from "./stage.js";
import { sheetOf, toolbar } from "./toolbar.js";
import { tracksSheet } from "./tracks.js";

/**
 * `host` has points(), which resolves to the map. It may have visit(paper), for a click;
 * next(paper), which resolves to what to read next; `edits`; and `buttons` for the heading.
 */
export function roadmapView(data, host) {
  const sheets = stage(select);
  const tools = toolbar(change, nextMatch);
  const [heading, next] = [el("div"), el("section")];
  const panel = el("aside.panel", { "aria-label": "Details", tabindex: -1 });
  const element = el(
    "div.roadmap",
    el("header.heading", heading, el("div.row", host.buttons)),
    tools.element,
    sheets.element,
    panel,
  );
  let model = modelOf(data);
  let [state, drawn, recommended, points] = [{}, {}, [], null];
  const chosen = () => model.papers.get(state.paper);
  const matches = () => found([...shownBy(model, state), model.query], state.find);
  const light = () => sheets.light(chosen(), recommended, matches());

  function show(parameters) {
    state = parameters;
    const now = { model, kind: sheetOf(state), filter: [state.top, state.from, state.to].join() };
    const before = drawn;
    drawn = { ...now, paper: chosen(), points };
    const differs = (...names) => names.some((name) => drawn[name] !== before[name]);
    if (differs("model")) drawHeading();
    tools.show(model, state, {
      visible: shownBy(model, state),
      found: matches(),
      anywhere: found(model.papers.values(), state.find),
    });
    if (differs("model", "paper")) drawPanel(before.paper?.id !== chosen()?.id);
    if (differs("model", "kind", "filter", "points")) drawSheet(differs("kind", "points"));
    light();
    if (chosen() && differs("paper", "kind", "points")) sheets.reveal(chosen());
  }

  function change(changes, options) {
    remember(changes, options);
    show(address().parameters);
    if (changes.find && matches().length) sheets.reveal(matches()[0]);
  }

  function select(paper, { byKey = panel.contains(document.activeElement), isClick = true } = {}) {
    const before = chosen();
    if (paper && isClick) host.visit?.(paper);
    change({ paper: paper?.id }, { isStep: true });
    if (paper && byKey) panel.querySelector("h2").focus({ preventScroll: true });
    else if (!paper && before) sheets.reveal(before, { focus: true });
  }

  function nextMatch() {
    const all = matches();
    if (all.length) select(all[(all.indexOf(chosen()) + 1) % all.length], { isClick: false });
  }

  function drawHeading() {
    const { query, ranked, tracks } = model;
    const size = `${counted(ranked.length, "ancestor")} in ${counted(tracks.length, "track")}`;
    const about = dotted(query.byline, query.venue, size);
    fill(heading, el("h1", { title: query.title }, query.title), el("p.soft", about));
  }

  function drawSheet(isNewKind) {
    const [shown, rename] = [shownBy(model, state), host.edits?.rename];
    if (drawn.kind === "map" && !points) {
      const waiting = el("div.sheet", el("p.loading", { role: "status" }, "Drawing the map…"));
      sheets.put(model, { element: waiting }, { isNewKind });
      host.points().then(showMap, (error) => fill(waiting, el("p.empty", prose(error.message))));
    } else if (drawn.kind === "map") {
      sheets.put(model, mapSheet(model, shown, points), { isNewKind });
    } else {
      const make = drawn.kind === "list" ? listSheet : tracksSheet;
      sheets.put(model, make(model, shown, rename), { isNewKind });
    }
  }

  function showMap(arrived) {
    points = arrived;
    show(state);
  }

  function drawPanel(isAnother) {
    const [paper, means] = [chosen(), { select, edits: host.edits, next }];
    element.classList.toggle("has-card", Boolean(paper));
    (isAnother ? fill : refill)(panel, paper ? card(model, paper, means) : overview(model, means));
    if (isAnother) panel.scrollTo(0, 0);
    recommend(paper, { papers: paper?.nearest ?? [], by: "nearest" });
    if (!paper || !host.next) return;
    host.next(paper).then((answer) => {
      if (chosen() !== paper || answer.by === "nearest") return;
      recommend(paper, answer);
      light();
    }, complain);
  }

  function recommend(paper, { papers, by }) {
    recommended = papers.map((id) => model.papers.get(id)).filter(Boolean);
    fill(next, paper && readNext(recommended, by, select));
  }

  function onKey(event) {
    if (document.querySelector("dialog[open]") || event.target.matches("input")) return;
    if (event.key === "Escape" && chosen()) select(null);
    if (event.key !== "/") return;
    event.preventDefault();
    tools.startFinding();
  }

  /** After an edit. The map is kept unless the papers are others. */
  function replace(newData) {
    model = modelOf(newData);
    if (points && [...model.papers.keys()].some((id) => !(id in points))) points = null;
    show(state);
  }

  addEventListener("keydown", onKey);
  const leave = () => removeEventListener("keydown", onKey);
  return { element, title: data.query.title, show, replace, leave };
}
