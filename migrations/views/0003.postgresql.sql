CREATE VIEW pages AS SELECT x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap", d.description AS "description", d.h1 AS "h1", d.lang AS "lang", (SELECT m.words FROM _main_text m
    WHERE m.crawl_id = v.crawl_id AND m.url_id = v.url_id AND v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)) AS "words", CASE WHEN v.outcome IN ('redirect', 'broken', 'blocked') THEN FALSE
    WHEN v.html AND d.id IS NOT NULL THEN (NOT d.noindex AND (d.canonical IS NULL OR x.url IN (d.canonical, d.canonical || 'index.html', d.canonical || '.html') OR d.canonical IN (x.url || 'index.html', x.url || 'l') OR substr(x.url, 1, 20) = 'http://site.invalid/' AND substr(d.canonical, 1, 20) != 'http://site.invalid/' OR substr(d.canonical, 1, 4) != 'http')) END AS "indexable"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id)) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW broken_links AS SELECT source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(c.first_line + j.value % c.span, 0) AS "line", l.region AS "region", l.rel AS "rel", t.internal AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template", n.status AS "status", CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT (t.outcome = 'redirect' AND t.final_id IS NULL) THEN 'missing fragment'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END AS "reason"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id JOIN _url target ON target.id = l.target_id WHERE (n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR (
    l.anchor IS NOT NULL AND t.final_fragment IS NULL AND n.html AND n.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n.document_id AND a.key = l.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n2.document_id AND a.key = l.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n1.document_id AND a.key = l.anchor) AND n1.forward_id IS NULL))))))
AND NOT (l.kind = 'link' AND ' ' || l.rel || ' ' LIKE '% canonical %') AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW alternates AS SELECT x.url AS "source", (j.value ->> 0) COLLATE "C" AS "hreflang", (j.value ->> 1) COLLATE "C" AS "target"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _document d ON d.id = v.document_id JOIN json_array_elements(CAST(d.alternates AS json)) j(value) ON TRUE
WHERE (v.alias_id IS NULL OR v.node_id = v.url_id) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW texts AS SELECT x.url AS "url", i.id AS "text_id"
FROM _main_text v JOIN _url x ON x.id = v.url_id
JOIN _indexed i ON i.digest = v.digest WHERE v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW all_pages AS SELECT v.crawl_id, x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap", d.description AS "description", d.h1 AS "h1", d.lang AS "lang", (SELECT m.words FROM _main_text m
    WHERE m.crawl_id = v.crawl_id AND m.url_id = v.url_id AND v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)) AS "words", CASE WHEN v.outcome IN ('redirect', 'broken', 'blocked') THEN FALSE
    WHEN v.html AND d.id IS NOT NULL THEN (NOT d.noindex AND (d.canonical IS NULL OR x.url IN (d.canonical, d.canonical || 'index.html', d.canonical || '.html') OR d.canonical IN (x.url || 'index.html', x.url || 'l') OR substr(x.url, 1, 20) = 'http://site.invalid/' AND substr(d.canonical, 1, 20) != 'http://site.invalid/' OR substr(d.canonical, 1, 4) != 'http')) END AS "indexable"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id));

CREATE VIEW all_broken_links AS SELECT v.crawl_id, source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(c.first_line + j.value % c.span, 0) AS "line", l.region AS "region", l.rel AS "rel", t.internal AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template", n.status AS "status", CASE WHEN n.outcome = 'broken' THEN n.reason
    WHEN NOT (t.outcome = 'redirect' AND t.final_id IS NULL) THEN 'missing fragment'
    WHEN t.hops IS NULL THEN 'redirect loop' ELSE 'too many redirects' END AS "reason"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id JOIN _url target ON target.id = l.target_id WHERE (n.outcome = 'broken' OR (t.outcome = 'redirect' AND t.final_id IS NULL) OR (
    l.anchor IS NOT NULL AND t.final_fragment IS NULL AND n.html AND n.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n.document_id AND a.key = l.anchor)
    AND (n.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f2 JOIN _visit n2
        ON n2.crawl_id = f2.crawl_id AND n2.url_id = f2.node_id
        WHERE f2.crawl_id = n.crawl_id AND f2.url_id = n.forward_id
        AND n2.html AND n2.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n2.document_id AND a.key = l.anchor)
    AND (n2.forward_id IS NULL OR EXISTS (SELECT 1 FROM _visit f1 JOIN _visit n1
        ON n1.crawl_id = f1.crawl_id AND n1.url_id = f1.node_id
        WHERE f1.crawl_id = n2.crawl_id AND f1.url_id = n2.forward_id
        AND n1.html AND n1.document_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n1.document_id AND a.key = l.anchor) AND n1.forward_id IS NULL))))))
AND NOT (l.kind = 'link' AND ' ' || l.rel || ' ' LIKE '% canonical %');

CREATE VIEW all_alternates AS SELECT v.crawl_id, x.url AS "source", (j.value ->> 0) COLLATE "C" AS "hreflang", (j.value ->> 1) COLLATE "C" AS "target"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _document d ON d.id = v.document_id JOIN json_array_elements(CAST(d.alternates AS json)) j(value) ON TRUE
WHERE (v.alias_id IS NULL OR v.node_id = v.url_id);

CREATE VIEW all_texts AS SELECT v.crawl_id, x.url AS "url", i.id AS "text_id"
FROM _main_text v JOIN _url x ON x.id = v.url_id
JOIN _indexed i ON i.digest = v.digest WHERE v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL);
