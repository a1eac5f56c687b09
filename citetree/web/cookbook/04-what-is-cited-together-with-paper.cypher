// 4. What is cited together with a paper
MATCH (p:Paper {id: $paper})<-[:CITES]-(:Paper)-[:CITES]->(other:Paper)
WHERE other.id <> p.id
RETURN other.id AS id, coalesce(other.title, other.reference) AS title, count(*) AS together
ORDER BY together DESC, id LIMIT 10
