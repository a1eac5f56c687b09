// 7. A roadmap's tracks
MATCH (:Roadmap {id: $roadmap})-[:HAS_TRACK]->(t:Track)-[:INCLUDES]->(p:Paper)
RETURN t.rank AS rank, t.label AS track, t.importance AS importance,
       count(*) AS papers, min(p.year) AS since
ORDER BY rank
