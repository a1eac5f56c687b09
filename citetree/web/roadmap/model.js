// A roadmap's data, indexed for drawing.

import { folded } from "../lib/words.js";

// Close to the SVG's. They are dark enough for text, and never the only sign of anything.
const COLOURS = "#1f5fae #b8490a #0b7259 #9b3d96 #7d6000 #c02f4e #0d6d87 #5a55b5".split(" ");
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
const EMPHASISED = 10;

export function modelOf(data) {
  const tracks = data.tracks.map((track) => ({
    ...track,
    colour: COLOURS[(track.rank - 1) % COLOURS.length],
    // Numbers are taken by the recommendations.
    letter: LETTERS[track.rank - 1],
  }));
  const fallbackYear = tracks.flatMap((track) => track.papers).find((paper) => paper.year)?.year;
  for (const track of tracks) track.papers = placed(track, fallbackYear ?? 0);
  const ranked = tracks.flatMap((track) => track.papers);
  ranked.sort((a, b) => b.importance - a.importance || (a.id < b.id ? -1 : 1));
  ranked.forEach((paper, at) => {
    paper.rank = at + 1;
    // By rank: the scores of direct references lie too close together to tell apart.
    paper.weight = 1 - at / ranked.length;
    paper.isEmphasised = at < Math.min(EMPHASISED, ranked.length / 4);
  });
  const query = { ...indexed(data.query), weight: 1 };
  const papers = new Map([query, ...ranked].map((paper) => [paper.id, paper]));
  for (const [citing, cited] of data.citations) {
    papers.get(citing).references.push(papers.get(cited));
    papers.get(cited).citedBy.push(papers.get(citing));
  }
  const isForward = data.direction === "forward";
  for (const { older, newer } of data.links) {
    papers.get(isForward ? newer : older).next = papers.get(isForward ? older : newer);
  }
  for (const each of data.feedback) {
    if (papers.has(each.paper)) papers.get(each.paper).feedback[each.kind] = each;
  }
  return { data, query, tracks, ranked, papers, isForward };
}

/** The ancestors that the filters leave. An undated paper is never hidden for its year. */
export function shownBy(model, { top, from, to }) {
  const isInYears = ({ year }) => !year || !(year < Number(from) || (to && year > Number(to)));
  return new Set(model.ranked.slice(0, Number(top) || undefined).filter(isInYears));
}

export function found(papers, text) {
  const words = folded(text ?? "").match(/\S+/g) ?? [];
  const hasAll = (paper) => words.every((word) => paper.searchable.includes(word));
  return words.length ? [...papers].filter(hasAll) : [];
}

function placed(track, fallbackYear) {
  let year = track.papers.find((paper) => paper.year)?.year ?? fallbackYear;
  return track.papers.map((paper) => {
    year = Math.max(year, paper.year ?? 0);
    return { ...indexed(paper), track, placedYear: year };
  });
}

function indexed(paper) {
  const searchable = folded([paper.title, ...paper.authors, paper.year, paper.id].join(" "));
  return { ...paper, searchable, references: [], citedBy: [], feedback: {} };
}
