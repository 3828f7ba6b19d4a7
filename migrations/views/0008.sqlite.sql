CREATE VIEW broken_links AS SELECT source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(j.value / r.width % r.height, 0) AS "line", l.region AS "region", l.rel AS "rel", (SELECT i.internal FROM _visit i
    WHERE i.crawl_id = v.crawl_id AND i.url_id = r.target_id) AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template", n.status AS "status", CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT (t.outcome = 'redirect' AND t.final_id IS NULL) THEN 'missing fragment'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END AS "reason"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _reference r ON r.document_id = v.document_id
JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = r.target_id JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id
JOIN _url target ON target.id = r.target_id
JOIN json_each(r.places) j ON TRUE JOIN _link l ON l.id = r.first_link + j.value / r.width / r.height
WHERE likelihood(n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR EXISTS (
    SELECT 1 FROM _link k WHERE k.target_id = t.url_id AND k.anchor IS NOT NULL AND t.final_fragment IS NULL
    AND n.html AND n.document_id IS NOT NULL AND n.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n.document_id AND a.key = k.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND n2.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n2.document_id AND a.key = k.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND n1.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n1.document_id AND a.key = k.anchor) AND n1.forward_id IS NULL))))), 0.00001) AND (n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR l.anchor IS NOT NULL AND t.final_fragment IS NULL
    AND n.html AND n.document_id IS NOT NULL AND n.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n.document_id AND a.key = l.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND n2.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n2.document_id AND a.key = l.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND n1.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n1.document_id AND a.key = l.anchor) AND n1.forward_id IS NULL))))) AND NOT (l.kind = 'link' AND ' ' || l.rel || ' ' LIKE '% canonical %') AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW all_broken_links AS SELECT v.crawl_id, source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(j.value / r.width % r.height, 0) AS "line", l.region AS "region", l.rel AS "rel", (SELECT i.internal FROM _visit i
    WHERE i.crawl_id = v.crawl_id AND i.url_id = r.target_id) AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template", n.status AS "status", CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT (t.outcome = 'redirect' AND t.final_id IS NULL) THEN 'missing fragment'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END AS "reason"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _reference r ON r.document_id = v.document_id
JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = r.target_id JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id
JOIN _url target ON target.id = r.target_id
JOIN json_each(r.places) j ON TRUE JOIN _link l ON l.id = r.first_link + j.value / r.width / r.height
WHERE likelihood(n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR EXISTS (
    SELECT 1 FROM _link k WHERE k.target_id = t.url_id AND k.anchor IS NOT NULL AND t.final_fragment IS NULL
    AND n.html AND n.document_id IS NOT NULL AND n.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n.document_id AND a.key = k.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND n2.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n2.document_id AND a.key = k.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND n1.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n1.document_id AND a.key = k.anchor) AND n1.forward_id IS NULL))))), 0.00001) AND (n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR l.anchor IS NOT NULL AND t.final_fragment IS NULL
    AND n.html AND n.document_id IS NOT NULL AND n.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n.document_id AND a.key = l.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND n2.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n2.document_id AND a.key = l.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND n1.outcome = 'ok'
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a
        WHERE a.document_id = n1.document_id AND a.key = l.anchor) AND n1.forward_id IS NULL))))) AND NOT (l.kind = 'link' AND ' ' || l.rel || ' ' LIKE '% canonical %');
