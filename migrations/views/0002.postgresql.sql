CREATE VIEW urls AS SELECT x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at"
FROM _visit v JOIN _url x ON x.id = v.url_id WHERE (v.level < 805306368) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW pages AS SELECT x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id)) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW links AS SELECT source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(c.first_line + j.value % c.span, 0) AS "line", l.region AS "region", l.rel AS "rel", t.internal AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _url target ON target.id = l.target_id
LEFT JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id WHERE TRUE AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW edges AS SELECT DISTINCT source.url AS "source", target.url AS "target"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id JOIN _url target ON target.id = n.url_id
WHERE l.kind IN ('a', 'frame', 'refresh') AND (v.html AND v.document_id IS NOT NULL AND v.node_id = v.url_id AND v.level < 268435456) AND (n.html AND n.document_id IS NOT NULL AND n.node_id = n.url_id AND n.level < 268435456)
AND n.url_id <> v.url_id AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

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
    l.anchor IS NOT NULL AND n.html AND n.document_id IS NOT NULL AND t.final_fragment IS NULL
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n.document_id AND a.key = l.anchor))) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW redirects AS SELECT x.url AS "url", v.status AS "status", location.url AS "location", final.url AS "final_url", v.hops AS "hops"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _url location ON location.id = v.location_id LEFT JOIN _url final ON final.id = v.final_id
WHERE (v.level < 805306368) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW all_urls AS SELECT v.crawl_id, x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at"
FROM _visit v JOIN _url x ON x.id = v.url_id WHERE (v.level < 805306368);

CREATE VIEW all_pages AS SELECT v.crawl_id, x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id));

CREATE VIEW all_links AS SELECT v.crawl_id, source.url AS "source", target.url AS "target", l.fragment AS "fragment", l.kind AS "kind", l.text AS "text", NULLIF(c.first_line + j.value % c.span, 0) AS "line", l.region AS "region", l.rel AS "rel", t.internal AS "internal", CASE WHEN v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) THEN COALESCE((
    SELECT substr(source.url, 1, length(m.section)) = m.section FROM _template m
    WHERE m.crawl_id = v.crawl_id AND m.link_id = l.id AND m.section <= source.url
    ORDER BY m.section DESC LIMIT 1), FALSE) END AS "template"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _url target ON target.id = l.target_id
LEFT JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id WHERE TRUE;

CREATE VIEW all_edges AS SELECT DISTINCT v.crawl_id, source.url AS "source", target.url AS "target"
FROM _visit v
JOIN _url source ON source.id = v.url_id AND (v.alias_id IS NULL OR v.node_id = v.url_id)
JOIN _chunk c ON c.document_id = v.document_id
JOIN unnest(translate(c.places, '[]', '{}')::bigint[]) WITH ORDINALITY j(value, key) ON TRUE
JOIN _usage u ON u.chunk_id = c.id AND u.link_id = j.value / c.span
JOIN _link l ON l.id = u.link_id JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id JOIN _url target ON target.id = n.url_id
WHERE l.kind IN ('a', 'frame', 'refresh') AND (v.html AND v.document_id IS NOT NULL AND v.node_id = v.url_id AND v.level < 268435456) AND (n.html AND n.document_id IS NOT NULL AND n.node_id = n.url_id AND n.level < 268435456)
AND n.url_id <> v.url_id;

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
    l.anchor IS NOT NULL AND n.html AND n.document_id IS NOT NULL AND t.final_fragment IS NULL
    AND NOT EXISTS (
        SELECT 1 FROM _anchor a WHERE a.document_id = n.document_id AND a.key = l.anchor)));

CREATE VIEW all_redirects AS SELECT v.crawl_id, x.url AS "url", v.status AS "status", location.url AS "location", final.url AS "final_url", v.hops AS "hops"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _url location ON location.id = v.location_id LEFT JOIN _url final ON final.id = v.final_id
WHERE (v.level < 805306368);
