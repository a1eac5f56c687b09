// 9. Citations between tracks
MATCH (r:Roadmap {id: $roadmap})-[:HAS_TRACK]->(one:Track)-[:INCLUDES]->(citing:Paper)
MATCH (r)-[:HAS_TRACK]->(other:Track)-[:INCLUDES]->(cited:Paper)<-[:CITES]-(citing)
WHERE one.id <> other.id
RETURN one.label AS track, other.label AS draws_on, count(*) AS citations
ORDER BY citations DESC, track, draws_on LIMIT 10
