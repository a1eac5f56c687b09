// 2. Papers per year
MATCH (p:Paper) WHERE p.year IS NOT NULL
RETURN p.year AS year, count(*) AS papers
ORDER BY year
