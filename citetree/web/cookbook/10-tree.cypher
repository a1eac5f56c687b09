// 10. A roadmap's tree
MATCH (older:Paper)-[link:PRECEDES]->(newer:Paper)
WHERE link.roadmap = $roadmap
RETURN older, link, newer
ORDER BY older.id
