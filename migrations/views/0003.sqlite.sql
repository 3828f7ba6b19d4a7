CREATE VIEW pages AS SELECT x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap", d.description AS "description", d.h1 AS "h1", d.lang AS "lang", (SELECT m.words FROM _main_text m
    WHERE m.crawl_id = v.crawl_id AND m.url_id = v.url_id AND v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)) AS "words", CASE WHEN v.outcome IN ('redirect', 'broken', 'blocked') THEN FALSE
    WHEN v.html AND d.id IS NOT NULL THEN (NOT d.noindex AND (d.canonical IS NULL OR d.canonical = x.url OR (d.canonical || 'index.html') = x.url OR d.canonical = (x.url || 'index.html') OR substr(x.url, 1, 20) = 'http://site.invalid/' AND substr(d.canonical, 1, 20) != 'http://site.invalid/' OR substr(d.canonical, 1, 4) != 'http')) END AS "indexable"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id)) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW alternates AS SELECT x.url AS "source", json_extract(j.value, '$[0]') AS "hreflang", json_extract(j.value, '$[1]') AS "target"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _document d ON d.id = v.document_id JOIN json_each(d.alternates) j ON TRUE
WHERE (v.alias_id IS NULL OR v.node_id = v.url_id) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW texts AS SELECT x.url AS "url", i.id AS "text_id"
FROM _main_text v JOIN _url x ON x.id = v.url_id
JOIN _indexed i ON i.digest = v.digest WHERE v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL) AND v.crawl_id = (SELECT COALESCE(MAX(CASE WHEN finished_at IS NOT NULL THEN id END), MAX(id)) FROM _crawl);

CREATE VIEW all_pages AS SELECT v.crawl_id, x.url AS "url", v.internal AS "internal", v.outcome AS "outcome", v.status AS "status", v.reason AS "reason", (CASE WHEN (v.level < 268435456) THEN v.level / 32 END) AS "distance", v.content_type AS "content_type", v.size AS "size", v.elapsed_ms AS "elapsed_ms", v.fetched_at AS "fetched_at", d.title AS "title", d.canonical AS "canonical", d.noindex AS "noindex", d.nofollow AS "nofollow", v.in_sitemap AS "in_sitemap", d.description AS "description", d.h1 AS "h1", d.lang AS "lang", (SELECT m.words FROM _main_text m
    WHERE m.crawl_id = v.crawl_id AND m.url_id = v.url_id AND v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL)) AS "words", CASE WHEN v.outcome IN ('redirect', 'broken', 'blocked') THEN FALSE
    WHEN v.html AND d.id IS NOT NULL THEN (NOT d.noindex AND (d.canonical IS NULL OR d.canonical = x.url OR (d.canonical || 'index.html') = x.url OR d.canonical = (x.url || 'index.html') OR substr(x.url, 1, 20) = 'http://site.invalid/' AND substr(d.canonical, 1, 20) != 'http://site.invalid/' OR substr(d.canonical, 1, 4) != 'http')) END AS "indexable"
FROM _visit v JOIN _url x ON x.id = v.url_id
LEFT JOIN _document d ON d.id = v.document_id WHERE (v.level < 536870912 AND (v.alias_id IS NULL OR v.node_id = v.url_id));

CREATE VIEW all_alternates AS SELECT v.crawl_id, x.url AS "source", json_extract(j.value, '$[0]') AS "hreflang", json_extract(j.value, '$[1]') AS "target"
FROM _visit v JOIN _url x ON x.id = v.url_id
JOIN _document d ON d.id = v.document_id JOIN json_each(d.alternates) j ON TRUE
WHERE (v.alias_id IS NULL OR v.node_id = v.url_id);

CREATE VIEW all_texts AS SELECT v.crawl_id, x.url AS "url", i.id AS "text_id"
FROM _main_text v JOIN _url x ON x.id = v.url_id
JOIN _indexed i ON i.digest = v.digest WHERE v.crawl_id IN (SELECT id FROM _crawl WHERE totals IS NOT NULL);
