// 3. The most cited authors
MATCH (:Paper)-[:CITES]->(p:Paper)
UNWIND p.authors AS author
RETURN author, count(*) AS citations
ORDER BY citations DESC, author LIMIT 10
