// What the server adds to a card's score: chains of citations, and shared phrases.

import { chainList } from "../lib/chains.js";
import { el } from "../lib/dom.js";

export function reasons({ chains, phrases }, model, select) {
  const link = (paper) => model.papers.has(paper.id) && (() => select(model.papers.get(paper.id)));
  const [best, ...others] = chains;
  // That the roadmap's paper cites it is said by the score.
  const isNews = best && (best.papers.length > 2 || model.data.members.length > 0);
  return [
    phrases.length > 0 && [
      el("p.soft", "Phrases in common:"),
      el(
        "ul.chips",
        phrases.map((phrase) => el("li.chip", phrase)),
      ),
    ],
    isNews && [el("p.soft", "The strongest chain of citations:"), chainList(best, link)],
    isNews &&
      others.length > 0 &&
      el(
        "details",
        el("summary", "Other chains"),
        others.map((chain) => chainList(chain, link)),
      ),
  ];
}
