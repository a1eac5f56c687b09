// Sharing out the height: years in bands, and which papers get only one line.

// In pixels, as styles/sheets.css draws them at most.
const HEIGHTS = { emphasised: 66, full: 51, brief: 21 };
// Years share a band up to this height, in a roadmap of a hundred papers.
const SHARED = 260;
// With many short tracks, all years would fit one band. So none takes more of the papers than this.
const MOST_SHARE = 0.35;
// A roadmap with no more papers than this has room for all of them in full.
const FEW = 40;

/** Oldest first. Each has its years, a cell of papers for each track, and those that are brief. */
export function bandsOf(tracks, shown) {
  const isFull = (paper) => shown.size <= FEW || Object.keys(paper.feedback).length > 0;
  const least = (paper) =>
    HEIGHTS[paper.isEmphasised ? "emphasised" : isFull(paper) ? "full" : "brief"];
  const height = (papers) => papers.reduce((sum, paper) => sum + least(paper), 0);
  const band = (first, last) => {
    const isInside = (p) => shown.has(p) && p.placedYear >= first && p.placedYear <= last;
    const cells = tracks.map((track) => track.papers.filter(isInside));
    return { first, last, cells, height: Math.max(HEIGHTS.full, ...cells.map(height)) };
  };
  const bands = [];
  for (const year of [...new Set([...shown].map((p) => p.placedYear))].sort((a, b) => b - a)) {
    const wider = bands.length && band(year, bands[0].last);
    const isLow = wider && wider.height <= SHARED * Math.min(1, shown.size / 80);
    if (isLow && wider.cells.flat().length <= Math.max(MOST_SHARE * shown.size, 6))
      bands[0] = wider;
    else bands.unshift(band(year, year));
  }

  /** What a cell leaves of its band's height goes to its most important papers. */
  function brief(cell, room) {
    const wanting = cell.filter((paper) => least(paper) === HEIGHTS.brief);
    const spare = Math.floor((room - height(cell)) / (HEIGHTS.full - HEIGHTS.brief));
    return wanting.sort((a, b) => a.rank - b.rank).slice(spare);
  }
  return bands.map((each) => ({
    ...each,
    brief: new Set(each.cells.flatMap((cell) => brief(cell, each.height))),
  }));
}
