// 6. What its references cite, and it does not
MATCH (p:Paper {id: $paper})-[:CITES]->(:Paper)-[:CITES]->(older:Paper)
WHERE older.id <> p.id AND NOT EXISTS { MATCH (p)-[:CITES]->(older) }
RETURN older.id AS id, coalesce(older.title, older.reference) AS title, count(*) AS paths
ORDER BY paths DESC, id LIMIT 10
