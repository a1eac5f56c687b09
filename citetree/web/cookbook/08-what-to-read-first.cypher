// 8. What to read first
MATCH (:Roadmap {id: $roadmap})-[:HAS_TRACK]->(t:Track)-[i:INCLUDES]->(p:Paper)
RETURN p.id AS id, coalesce(p.title, p.reference) AS title, t.label AS track, i.importance AS importance
ORDER BY importance DESC, id LIMIT 10
