// 11. The terms that changed most, with a sentence from each period
MATCH (d:Drift {id: $drift})-[m:MEASURED]->(t:Term)-[:SHOWN_BY]->(e:Evidence)-[:QUOTES]->(p:Paper)
WHERE e.drift = d.id
RETURN t.name AS term, m.change AS change, m.significant AS significant, e.period AS period,
       e.sentence AS sentence, p.id AS paper
ORDER BY change DESC, term, period LIMIT 20
