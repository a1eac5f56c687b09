// 10. The tree, which Neo4j Browser draws
MATCH (older:Paper)-[link:PRECEDES]->(newer:Paper)
WHERE link.roadmap = $roadmap
RETURN older, link, newer
ORDER BY older.id
