// 5. Papers that share its references
MATCH (p:Paper {id: $paper})-[:CITES]->(:Paper)<-[:CITES]-(other:Paper)
WHERE other.id <> p.id
RETURN other.id AS id, other.title AS title, count(*) AS shared
ORDER BY shared DESC, id LIMIT 10
