// 1. The most cited papers
MATCH (:Paper)-[:CITES]->(p:Paper)
RETURN p.id AS id, coalesce(p.title, p.reference) AS title, count(*) AS citations
ORDER BY citations DESC, id LIMIT 10
