// 1. The most cited papers
MATCH (:Paper)-[:CITES]->(p:Paper)
RETURN p.id AS id, p.title AS title, count(*) AS citations
ORDER BY citations DESC, id LIMIT 10
