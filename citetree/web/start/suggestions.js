// Papers to try: the most cited of those with enough references for a full roadmap.

import { post } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { hit } from "./search.js";

const ENOUGH_REFERENCES = 15;
// The statement scans every citation, which a large graph must not pay at each visit.
const MOST_CITATIONS = 1_000_000;
const STATEMENT = `
  MATCH (p:Paper)-[:CITES]->(:Paper)
  WITH p, count(*) AS cited ORDER BY cited DESC, p.id LIMIT 2000
  WITH p, cited WHERE NOT EXISTS { MATCH (p)<-[:TRACES]-(:Roadmap) }
  OPTIONAL MATCH (p)<-[:CITES]-(citing:Paper)
  RETURN p.id AS id, p.title AS title, p.year AS year, p.authors AS authors, cited,
         CASE WHEN cited < $enough THEN cited ELSE $enough END AS enough,
         count(citing) AS citations
  ORDER BY enough DESC, citations DESC, cited DESC, id LIMIT 6`;

export function suggestions({ citations }) {
  if (citations > MOST_CITATIONS) return null;
  const section = el("section");
  const tile = (paper) => el("li.tile", hit(paper, counted(paper.cited, "reference")));
  const show = ({ rows }) =>
    rows.length && fill(section, el("h2", "Papers to try"), el("ul.tiles", rows.map(tile)));
  // They are a convenience, and the page is whole without them.
  post("/cypher", { query: STATEMENT, parameters: { enough: ENOUGH_REFERENCES } }).then(
    show,
    () => {},
  );
  return section;
}
