// 12. The commonest key terms, and when each first was one
MATCH (p:Paper)-[:MENTIONS]->(t:Term)
RETURN t.name AS term, count(*) AS papers, min(p.year) AS since
ORDER BY papers DESC, term LIMIT 10
