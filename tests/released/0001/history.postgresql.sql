SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._anchor (
    document_id integer NOT NULL,
    key bigint NOT NULL
);
CREATE TABLE public._chunk (
    id integer NOT NULL,
    document_id integer NOT NULL,
    first_line integer NOT NULL,
    span integer NOT NULL,
    places text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._crawl (
    id integer NOT NULL,
    started_at text NOT NULL COLLATE pg_catalog."C",
    finished_at text COLLATE pg_catalog."C",
    settings text NOT NULL COLLATE pg_catalog."C",
    journal text NOT NULL COLLATE pg_catalog."C",
    totals text COLLATE pg_catalog."C"
);
CREATE TABLE public._document (
    id integer NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    title text COLLATE pg_catalog."C",
    canonical text COLLATE pg_catalog."C",
    noindex boolean NOT NULL,
    nofollow boolean NOT NULL,
    link_count integer NOT NULL,
    emails text NOT NULL COLLATE pg_catalog."C",
    targets bytea NOT NULL,
    link_ids bytea NOT NULL,
    anchors bytea NOT NULL
);
CREATE TABLE public._link (
    id integer NOT NULL,
    target_id integer NOT NULL,
    digest bigint NOT NULL,
    anchor bigint,
    fragment text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    region text NOT NULL COLLATE pg_catalog."C",
    rel text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._rank (
    crawl_id integer NOT NULL,
    url_id integer NOT NULL,
    pagerank double precision NOT NULL,
    inlinks integer NOT NULL,
    outlinks integer NOT NULL
);
CREATE TABLE public._template (
    crawl_id integer NOT NULL,
    link_id integer NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._url (
    id integer NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._usage (
    shelf integer NOT NULL,
    link_id integer NOT NULL,
    chunk_id integer NOT NULL
);
CREATE TABLE public._visit (
    crawl_id integer NOT NULL,
    url_id integer NOT NULL,
    level integer NOT NULL,
    via_id integer,
    internal boolean NOT NULL,
    origin_id integer,
    outcome text NOT NULL COLLATE pg_catalog."C",
    node_id integer NOT NULL,
    html boolean NOT NULL,
    in_sitemap boolean NOT NULL,
    document_id integer,
    twin_id integer,
    location_id integer,
    location_fragment text COLLATE pg_catalog."C",
    final_id integer,
    final_fragment text COLLATE pg_catalog."C",
    hops integer,
    status integer,
    reason text COLLATE pg_catalog."C",
    content_type text COLLATE pg_catalog."C",
    size bigint,
    elapsed_ms integer,
    fetched_at text COLLATE pg_catalog."C",
    etag text COLLATE pg_catalog."C",
    modified text COLLATE pg_catalog."C",
    digest bigint
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE VIEW public.all_broken_links AS
 SELECT v.crawl_id,
    source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF((c.first_line + (j.value % (c.span)::bigint)), 0) AS line,
    l.region,
    l.rel,
    t.internal,
    COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
           FROM public._template m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
          ORDER BY m.section DESC
         LIMIT 1), false) AS template,
    n.status,
        CASE
            WHEN (n.outcome = 'broken'::text) THEN n.reason
            WHEN (NOT ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL))) THEN 'missing fragment'::text
            WHEN (t.hops IS NULL) THEN 'redirect loop'::text
            ELSE 'too many redirects'::text
        END AS reason
   FROM ((((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = l.target_id)))
  WHERE ((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR ((l.anchor IS NOT NULL) AND n.html AND (n.document_id IS NOT NULL) AND (t.final_fragment IS NULL) AND (NOT (EXISTS ( SELECT 1
           FROM public._anchor a
          WHERE ((a.document_id = n.document_id) AND (a.key = l.anchor)))))));
CREATE VIEW public.all_edges AS
 SELECT DISTINCT v.crawl_id,
    source.url AS source,
    target.url AS target
   FROM ((((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = n.url_id)))
  WHERE ((l.kind = ANY (ARRAY['a'::text, 'frame'::text, 'refresh'::text])) AND v.html AND (v.document_id IS NOT NULL) AND (v.node_id = v.url_id) AND (v.level < 268435456) AND n.html AND (n.document_id IS NOT NULL) AND (n.node_id = n.url_id) AND (n.level < 268435456) AND (n.url_id <> v.url_id));
CREATE VIEW public.all_links AS
 SELECT v.crawl_id,
    source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF((c.first_line + (j.value % (c.span)::bigint)), 0) AS line,
    l.region,
    l.rel,
    t.internal,
    COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
           FROM public._template m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
          ORDER BY m.section DESC
         LIMIT 1), false) AS template
   FROM (((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._url target ON ((target.id = l.target_id)))
     LEFT JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
  WHERE true;
CREATE VIEW public.all_pages AS
 SELECT v.crawl_id,
    x.url,
    v.internal,
    v.outcome,
    v.status,
    v.reason,
        CASE
            WHEN (v.level < 268435456) THEN (v.level / 32)
            ELSE NULL::integer
        END AS distance,
    v.content_type,
    v.size,
    v.elapsed_ms,
    v.fetched_at,
    d.title,
    d.canonical,
    d.noindex,
    d.nofollow,
    v.in_sitemap
   FROM ((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     LEFT JOIN public._document d ON ((d.id = v.document_id)))
  WHERE ((v.level < 536870912) AND ((v.twin_id IS NULL) OR (v.node_id = v.url_id)));
CREATE VIEW public.all_ranks AS
 SELECT v.crawl_id,
    x.url,
    v.pagerank,
    v.inlinks,
    v.outlinks
   FROM (public._rank v
     JOIN public._url x ON ((x.id = v.url_id)))
  WHERE (v.crawl_id IN ( SELECT _crawl.id
           FROM public._crawl
          WHERE (_crawl.totals IS NOT NULL)));
CREATE VIEW public.all_redirects AS
 SELECT v.crawl_id,
    x.url,
    v.status,
    location.url AS location,
    final.url AS final_url,
    v.hops
   FROM (((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._url location ON ((location.id = v.location_id)))
     LEFT JOIN public._url final ON ((final.id = v.final_id)))
  WHERE (v.level < 805306368);
CREATE VIEW public.all_urls AS
 SELECT v.crawl_id,
    x.url,
    v.internal,
    v.outcome,
    v.status,
    v.reason,
        CASE
            WHEN (v.level < 268435456) THEN (v.level / 32)
            ELSE NULL::integer
        END AS distance,
    v.content_type,
    v.size,
    v.elapsed_ms,
    v.fetched_at
   FROM (public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
  WHERE (v.level < 805306368);
CREATE VIEW public.broken_links AS
 SELECT source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF((c.first_line + (j.value % (c.span)::bigint)), 0) AS line,
    l.region,
    l.rel,
    t.internal,
    COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
           FROM public._template m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
          ORDER BY m.section DESC
         LIMIT 1), false) AS template,
    n.status,
        CASE
            WHEN (n.outcome = 'broken'::text) THEN n.reason
            WHEN (NOT ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL))) THEN 'missing fragment'::text
            WHEN (t.hops IS NULL) THEN 'redirect loop'::text
            ELSE 'too many redirects'::text
        END AS reason
   FROM ((((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = l.target_id)))
  WHERE (((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR ((l.anchor IS NOT NULL) AND n.html AND (n.document_id IS NOT NULL) AND (t.final_fragment IS NULL) AND (NOT (EXISTS ( SELECT 1
           FROM public._anchor a
          WHERE ((a.document_id = n.document_id) AND (a.key = l.anchor))))))) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.crawls AS
 SELECT _crawl.id,
    _crawl.started_at,
    _crawl.finished_at
   FROM public._crawl;
CREATE VIEW public.edges AS
 SELECT DISTINCT source.url AS source,
    target.url AS target
   FROM ((((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = n.url_id)))
  WHERE ((l.kind = ANY (ARRAY['a'::text, 'frame'::text, 'refresh'::text])) AND v.html AND (v.document_id IS NOT NULL) AND (v.node_id = v.url_id) AND (v.level < 268435456) AND n.html AND (n.document_id IS NOT NULL) AND (n.node_id = n.url_id) AND (n.level < 268435456) AND (n.url_id <> v.url_id) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.links AS
 SELECT source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF((c.first_line + (j.value % (c.span)::bigint)), 0) AS line,
    l.region,
    l.rel,
    t.internal,
    COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
           FROM public._template m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
          ORDER BY m.section DESC
         LIMIT 1), false) AS template
   FROM (((((((public._visit v
     JOIN public._url source ON ((source.id = v.url_id)))
     JOIN public._chunk c ON ((c.document_id = v.document_id)))
     JOIN LATERAL unnest((translate(c.places, '[]'::text, '{}'::text))::bigint[]) WITH ORDINALITY j(value, key) ON (true))
     JOIN public._usage u ON (((u.chunk_id = c.id) AND (u.link_id = (j.value / c.span)))))
     JOIN public._link l ON ((l.id = u.link_id)))
     JOIN public._url target ON ((target.id = l.target_id)))
     LEFT JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = l.target_id))))
  WHERE (true AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.pages AS
 SELECT x.url,
    v.internal,
    v.outcome,
    v.status,
    v.reason,
        CASE
            WHEN (v.level < 268435456) THEN (v.level / 32)
            ELSE NULL::integer
        END AS distance,
    v.content_type,
    v.size,
    v.elapsed_ms,
    v.fetched_at,
    d.title,
    d.canonical,
    d.noindex,
    d.nofollow,
    v.in_sitemap
   FROM ((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     LEFT JOIN public._document d ON ((d.id = v.document_id)))
  WHERE ((v.level < 536870912) AND ((v.twin_id IS NULL) OR (v.node_id = v.url_id)) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.ranks AS
 SELECT x.url,
    v.pagerank,
    v.inlinks,
    v.outlinks
   FROM (public._rank v
     JOIN public._url x ON ((x.id = v.url_id)))
  WHERE ((v.crawl_id IN ( SELECT _crawl.id
           FROM public._crawl
          WHERE (_crawl.totals IS NOT NULL))) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.redirects AS
 SELECT x.url,
    v.status,
    location.url AS location,
    final.url AS final_url,
    v.hops
   FROM (((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._url location ON ((location.id = v.location_id)))
     LEFT JOIN public._url final ON ((final.id = v.final_id)))
  WHERE ((v.level < 805306368) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.urls AS
 SELECT x.url,
    v.internal,
    v.outcome,
    v.status,
    v.reason,
        CASE
            WHEN (v.level < 268435456) THEN (v.level / 32)
            ELSE NULL::integer
        END AS distance,
    v.content_type,
    v.size,
    v.elapsed_ms,
    v.fetched_at
   FROM (public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
  WHERE ((v.level < 805306368) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
INSERT INTO public._anchor VALUES
	(6, 64299819667134);
INSERT INTO public._chunk VALUES
	(1, 1, 2, 10, '[10,21,32,43,53,64,75,86,97,108,119,129]'),
	(2, 2, 2, 1, '[13]'),
	(3, 3, 1, 1, '[14]'),
	(4, 4, 2, 4, '[60,13,6,19,23]'),
	(5, 5, 2, 5, '[80,86,92,98,24,29]'),
	(6, 6, 2, 1, '[20]'),
	(7, 7, 2, 1, '[4,5]'),
	(8, 8, 2, 5, '[105,111,117,13,24,29]'),
	(9, 9, 2, 4, '[96,85,102,19,23]'),
	(10, 10, 2, 5, '[5,76,132,18,24,29]'),
	(11, 11, 2, 7, '[7,127,191,122,165,187,34,41]'),
	(12, 12, 2, 7, '[196,204,212,199,221,229,34,41]'),
	(13, 13, 2, 1, '[4,5]'),
	(14, 14, 2, 5, '[165,111,77,78,24,29]'),
	(15, 15, 2, 1, '[4,5]'),
	(16, 16, 2, 5, '[170,116,147,178,24,29]'),
	(17, 17, 2, 6, '[198,163,164,219,226,29,35]'),
	(18, 18, 2, 1, '[4,5]'),
	(19, 19, 2, 4, '[100,73,154,19,23]'),
	(20, 20, 2, 6, '[234,145,158,243,250,29,35]'),
	(21, 21, 2, 1, '[4,5]'),
	(22, 22, 2, 5, '[155,191,142,213,24,29]'),
	(23, 23, 2, 5, '[95,216,187,18,24,29]'),
	(24, 24, 2, 3, '[132,136,14,17]'),
	(25, 25, 2, 2, '[74,9,11]'),
	(26, 26, 2, 2, '[92,9,11]'),
	(27, 27, 2, 1, '[4,5]'),
	(28, 28, 2, 3, '[69,142,14,17]'),
	(29, 29, 2, 5, '[170,121,242,193,24,29]'),
	(30, 30, 2, 1, '[4,5]'),
	(31, 31, 2, 4, '[88,73,82,19,23]'),
	(32, 32, 2, 1, '[4,5]'),
	(33, 33, 2, 6, '[252,271,284,207,100,29,35]'),
	(34, 34, 2, 1, '[4,5]'),
	(35, 35, 2, 1, '[20]'),
	(36, 36, 2, 2, '[40,99]'),
	(37, 37, 2, 1, '[20]');
INSERT INTO public._crawl VALUES
	(2, '2027-01-02T12:43:21Z', '2027-01-02T12:43:21Z', '{"starts": ["http://town.test/"], "seeds": [], "folder": null, "base_url": null, "max_pages": 0, "max_depth": null, "order": "breadth", "scope": "site", "include": [], "exclude": [], "ignore": [], "drop_param": [], "external": false, "parser": "turbohtml", "follow_traps": false, "delay": 0.0, "concurrency": null, "timeout": 30.0, "retries": 2, "user_agent": null, "ignore_robots": false, "allow_private": false, "headers": {}, "secret_names": []}', '{"base": 1, "revalidate": true, "only_broken": false, "roots": ["http://town.test/"], "started": true, "public": true, "cookies": false, "listed": true, "mirrors": [], "turned_away": [], "notes": []}', '{"downloaded": 34, "orphans": 1, "queued": 0, "broken": 37, "urls": 49, "links": 155, "redirects": 5, "unverified": 0, "blocked": 1, "unchecked_external": 1, "private": 0, "dead_listed": 0, "too_deep": 0, "trapped": 0}'),
	(1, '2027-01-02T12:43:20Z', '2027-01-02T12:43:20Z', '{"starts": ["http://town.test/"], "seeds": [], "folder": null, "base_url": null, "max_pages": 0, "max_depth": null, "order": "breadth", "scope": "site", "include": [], "exclude": [], "ignore": [], "drop_param": [], "external": false, "parser": "turbohtml", "follow_traps": false, "delay": 0.0, "concurrency": null, "timeout": 30.0, "retries": 2, "user_agent": null, "ignore_robots": false, "allow_private": false, "headers": {}, "secret_names": []}', '{"base": null, "revalidate": false, "only_broken": false, "roots": ["http://town.test/"], "started": true, "public": true, "cookies": false, "listed": true, "mirrors": [], "turned_away": [], "notes": []}', '{"downloaded": 33, "orphans": 1, "queued": 0, "broken": 5, "urls": 48, "links": 153, "redirects": 6, "unverified": 0, "blocked": 1, "unchecked_external": 1, "private": 0, "dead_listed": 0, "too_deep": 0, "trapped": 0}');
INSERT INTO public._document VALUES
	(1, 'c0b6caf6d2e092ec866ee36c9d5d237f', '/', NULL, false, false, 12, 'a@town.test', '\x010000000300000004000000060000000700000008000000090000000a0000000c0000000d000000f5fffffffbffffff', '\x0100000002000000030000000400000005000000060000000700000008000000090000000a0000000b0000000c000000', '\x'),
	(2, 'bf5483ea36ed5584a25293143dfda401', 'Café', NULL, true, false, 1, '', '\x0c000000', '\x0d000000', '\x'),
	(3, 'bc0f64f27a9928c3309070e3cae65754', NULL, NULL, false, false, 1, '', '\xf1ffffff', '\x0e000000', '\x'),
	(4, '6c3a4d00c18a933ebe44833ce75833a6', '/p20', NULL, false, false, 5, '', '\x0100000007000000080000000c00000011000000', '\x010000000300000004000000050000000f000000', '\x'),
	(5, 'f08822f47c84462d7fadb77aad2e67f1', '/p25', NULL, false, false, 6, '', '\x010000000c00000010000000120000001300000014000000', '\x040000000500000010000000110000001200000013000000', '\x'),
	(6, 'aa6f7f03857959ba71a0dd9666888919', 'Terms', NULL, false, false, 1, '', '\x01000000', '\x14000000', '\x6c6177'),
	(7, 'd7aa69b80d441c902bf132e7a30177a1', '/p7', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(8, '5b8d7958b30ae97032029cbe5b530d9b', '/p6', NULL, false, false, 6, '', '\x01000000090000000c000000170000001a0000001b000000', '\x020000000400000005000000150000001600000017000000', '\x'),
	(9, '7b38dced9a1efbe3b403a4fb14f7f977', '/p11', NULL, false, false, 5, '', '\x010000000c000000150000001700000019000000', '\x0400000005000000150000001800000019000000', '\x'),
	(10, 'a6d0040e2bc01d8ee4cdf6fbfd78b29a', '/p14', NULL, false, false, 6, '', '\x0100000007000000080000000c0000001100000018000000', '\x010000000300000004000000050000000f0000001a000000', '\x'),
	(11, 'df63242f6daa40056715a883ba7d537c', '/p22', NULL, false, false, 8, '', '\x01000000070000000c000000100000001300000016000000180000001b000000', '\x0100000004000000050000001100000012000000170000001a0000001b000000', '\x'),
	(12, '42a1a9389898ca522893433b0728504d', '/p18', NULL, false, false, 8, '', '\x010000000c0000001c0000001d0000001e0000001f00000020000000', '\x04000000050000001c0000001d0000001e0000001f00000020000000', '\x'),
	(13, 'ce22503ae6103e57626448642588c4ab', '/p13', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(14, '13c80f7c164d86d890960aa0c867dd67', '/p17', NULL, false, false, 6, '', '\x010000000c000000110000001a00000024000000', '\x04000000050000000f0000001600000021000000', '\x'),
	(15, '5771711a1d1bbcfa4f1df7e1c0f7af7f', '/p5', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(16, 'c3df186fe567b2950c0feaf97e756ea7', '/p34', NULL, false, false, 6, '', '\x010000000c0000001b0000001f0000002100000022000000', '\x0400000005000000170000001d0000002200000023000000', '\x'),
	(17, '9215b60640212073c6b2d01a66f37b97', '/p28', NULL, false, false, 7, '', '\x010000000c00000016000000230000002400000025000000', '\x04000000050000001b000000210000002400000025000000', '\x'),
	(18, 'fa53cf50a235b77c1a2ff4a9e477bb23', '/p16', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(19, 'e7c4e38eed01a0c41f13ec563f5a92b6', '/p35', NULL, false, false, 5, '', '\x010000000c000000130000001500000029000000', '\x0400000005000000120000001900000026000000', '\x'),
	(20, 'bd97574be958aefdbde5615d8cfba9c6', '/p19', NULL, false, false, 7, '', '\x010000000c000000180000001900000027000000280000002b000000', '\x0400000005000000180000001a000000270000002800000029000000', '\x'),
	(21, '125144772b68d49f853df630d4e10912', '/p2', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(22, '73220c55ef273b9ae042195a7dc5dd21', '/p27', NULL, false, false, 6, '', '\x010000000c0000001c0000001e000000290000002a000000', '\x04000000050000001c0000001f000000260000002a000000', '\x'),
	(23, 'cc354db0aa227a168040f7e269238242', '/p39', NULL, false, false, 6, '', '\x01000000080000000c000000120000002300000026000000', '\x03000000040000000500000013000000250000002b000000', '\x'),
	(24, 'c6ef2a9eb16ce1c0dee05a6e394d705e', '/p26', NULL, false, false, 4, '', '\x010000000c0000002c0000002e000000', '\x04000000050000002c0000002d000000', '\x'),
	(25, 'd4e2bf01c518c33310f40585939f1869', '/p33', NULL, false, false, 3, '', '\x010000000c00000023000000', '\x040000000500000025000000', '\x'),
	(26, 'f99fea338e4d8983637ecc56334b2130', '/p4', NULL, false, false, 3, '', '\x010000000c0000002d000000', '\x04000000050000002e000000', '\x'),
	(27, '1e1a26fd52007f6a3c654e58c3c6aab2', '/p31', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(28, '146e3fea14ae70b9c5f8dfc51a587368', '/p21', NULL, false, false, 4, '', '\x010000000c0000001b0000002f000000', '\x0400000005000000170000002f000000', '\x'),
	(29, 'da519533818946f9063aef67a0d214b3', '/p37', NULL, false, false, 6, '', '\x010000000c00000019000000220000002900000030000000', '\x040000000500000018000000220000002600000030000000', '\x'),
	(30, '028ed02a651f2d4ee6a6de22a3582e22', '/p30', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(31, '8768d3353a92404340c2af732e0a9307', '/p36', NULL, false, false, 5, '', '\x010000000c000000130000001a000000', '\x0400000005000000120000001400000016000000', '\x'),
	(32, '8255d37d9e6c49bf457bf4ae647aeb59', '/p1', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(33, '2b3bcb58ae847de157b4efa9faa50ec4', '/p38', NULL, false, false, 7, '', '\x010000000c00000014000000220000002a0000002e0000002f000000', '\x040000000500000010000000220000002a0000002d0000002f000000', '\x'),
	(34, '92927b28bd18354803f83b5e22912af2', '/p3', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x'),
	(35, 'cdd772866cd4ac78303b77f5529e7317', 'Lone', NULL, false, false, 1, '', '\x01000000', '\x14000000', '\x'),
	(36, 'ef933be03f616aab0db6acf64f38e59a', 'New terms', NULL, false, false, 2, '', '\x0100000033000000', '\x1400000031000000', '\x'),
	(37, '4358f387b2a375a9e2b6b1384deedbb0', 'A page', NULL, false, false, 1, '', '\x01000000', '\x14000000', '\x');
INSERT INTO public._link VALUES
	(1, 7, 4539818728548127521, NULL, NULL, 'a', 'body', '', 'to /p20'),
	(2, 9, -1584966046968853686, NULL, NULL, 'a', 'body', '', 'to /p9'),
	(3, 8, 1894566928265831138, NULL, NULL, 'a', 'body', '', 'to /p25'),
	(4, 1, 3288555223194342801, NULL, NULL, 'a', 'footer', '', 'Home'),
	(5, 12, 1212325688356594490, 64299819667134, 'law', 'a', 'footer', '', 'Terms'),
	(6, 4, 6870257923005648607, NULL, NULL, 'a', 'body', '', 'to /caf%C3%A9'),
	(7, 6, 8262417817556507691, NULL, NULL, 'a', 'body', '', 'to /old'),
	(8, 10, -1239881278133071757, NULL, NULL, 'a', 'body', '', 'to /private'),
	(9, 3, -2585726954965383750, NULL, NULL, 'a', 'body', '', 'to http://other.test/'),
	(10, 13, 594789562361213984, NULL, NULL, 'a', 'body', '', 'to mailto:a@town.test'),
	(11, 11, -3450731234894390590, NULL, NULL, 'link', 'body', 'stylesheet', ''),
	(12, 5, 6203378770119462806, NULL, NULL, 'img', 'body', '', 'Logo'),
	(13, 12, 4428373101707191414, 28223744366562, 'none', 'a', 'body', '', 'to /terms#none'),
	(14, 15, -8449761335773792555, NULL, NULL, 'css', 'body', '', ''),
	(15, 17, 966809499177387980, NULL, NULL, 'a', 'body', '', 'to /p14'),
	(16, 20, -5162642082983245322, NULL, NULL, 'a', 'body', '', 'to /p7'),
	(17, 16, -7542113991751668503, NULL, NULL, 'a', 'body', '', 'to /p11'),
	(18, 19, 6324072149436922867, NULL, NULL, 'a', 'body', '', 'to /p6'),
	(19, 18, -2272521074877066915, NULL, NULL, 'a', 'body', '', 'to /p22'),
	(20, 1, -5441773472269098392, NULL, NULL, 'a', 'body', '', 'to /'),
	(21, 23, -2902784254146712327, NULL, NULL, 'a', 'body', '', 'to /p17'),
	(22, 26, -1113471837792389009, NULL, NULL, 'a', 'body', '', 'to /p34'),
	(23, 27, 4057888428867664612, NULL, NULL, 'a', 'body', '', 'to /p5'),
	(24, 25, -3673762977517281029, NULL, NULL, 'a', 'body', '', 'to /p28'),
	(25, 21, -4353355467052004363, NULL, NULL, 'a', 'body', '', 'to /p13'),
	(26, 24, 6171573461897204127, NULL, NULL, 'a', 'body', '', 'to /p18'),
	(27, 22, -8590062406129290388, NULL, NULL, 'a', 'body', '', 'to /p16'),
	(28, 28, 7863481979993720074, NULL, NULL, 'a', 'body', '', 'to /p19'),
	(29, 31, -3956441453525863157, NULL, NULL, 'a', 'body', '', 'to /p35'),
	(30, 32, 4489395715698689661, NULL, NULL, 'a', 'body', '', 'to /p39'),
	(31, 30, 3011946610904356397, NULL, NULL, 'a', 'body', '', 'to /p27'),
	(32, 29, 5290606972152898483, NULL, NULL, 'a', 'body', '', 'to /p2'),
	(33, 36, 2548401159398225785, NULL, NULL, 'a', 'body', '', 'to /p33'),
	(34, 34, 3977183193842843030, NULL, NULL, 'a', 'body', '', 'to /p15'),
	(35, 33, 8674681970513611618, NULL, NULL, 'a', 'body', '', 'to /lost'),
	(36, 37, -2342262261329553014, NULL, NULL, 'a', 'body', '', 'to /p4'),
	(37, 35, 98179865545291892, NULL, NULL, 'a', 'body', '', 'to /p26'),
	(38, 41, -4077249044618222006, NULL, NULL, 'a', 'body', '', 'to /p31'),
	(39, 39, -8068946351730978001, NULL, NULL, 'a', 'body', '', 'to /p24'),
	(40, 40, -5275178253341133322, NULL, NULL, 'a', 'body', '', 'to /p30'),
	(41, 43, -9070706000069532285, NULL, NULL, 'a', 'body', '', 'to /p37'),
	(42, 42, -8117646920332625127, NULL, NULL, 'a', 'body', '', 'to /p36'),
	(43, 38, 9003286750919049747, NULL, NULL, 'a', 'body', '', 'to /p21'),
	(44, 44, 1882906007318679942, NULL, NULL, 'a', 'body', '', 'to /gone'),
	(45, 46, 9095603646361648372, NULL, NULL, 'a', 'body', '', 'to /p29'),
	(46, 45, 4307790813619508511, NULL, NULL, 'a', 'body', '', 'to /p1'),
	(47, 47, 7356103973444957612, NULL, NULL, 'a', 'body', '', 'to /p10'),
	(48, 48, 9050266367694170127, NULL, NULL, 'a', 'body', '', 'to /p38'),
	(49, 51, 3786243666229658568, NULL, NULL, 'a', 'body', '', 'to /new');
INSERT INTO public._rank VALUES
	(1, 1, 0.27852652430461344, 31, 5),
	(1, 4, 0.051894963680002223, 1, 1),
	(1, 7, 0.05684758970797979, 3, 4),
	(1, 8, 0.06815524068017352, 4, 6),
	(1, 12, 0.1999928392073902, 32, 1),
	(1, 16, 0.06575816919701172, 4, 5),
	(1, 17, 0.019742661776412512, 2, 5),
	(1, 18, 0.015024691995038728, 2, 8),
	(1, 19, 0.01843416162379316, 4, 6),
	(1, 20, 0.014847503693483456, 2, 2),
	(1, 21, 0.02073093858630768, 4, 2),
	(1, 22, 0.008616577959007115, 2, 2),
	(1, 23, 0.018335849537064387, 2, 5),
	(1, 24, 0.010462057248654871, 3, 7),
	(1, 25, 0.017468822737920553, 3, 6),
	(1, 26, 0.011587490489223914, 3, 5),
	(1, 27, 0.011864198008702385, 4, 2),
	(1, 28, 0.006804541237109976, 2, 6),
	(1, 29, 0.009212946737138386, 4, 2),
	(1, 30, 0.005815847211282294, 1, 5),
	(1, 31, 0.007785720594214718, 2, 5),
	(1, 32, 0.005815847211282294, 1, 6),
	(1, 35, 0.010716350797886114, 3, 3),
	(1, 36, 0.010137298856042615, 2, 3),
	(1, 37, 0.007020204434047874, 1, 3),
	(1, 38, 0.0053693662336442806, 1, 4),
	(1, 40, 0.005509431220677304, 1, 2),
	(1, 41, 0.007638223828437533, 3, 2),
	(1, 42, 0.006180871957916689, 2, 4),
	(1, 43, 0.005509431220677304, 1, 6),
	(1, 45, 0.00653451246832964, 1, 2),
	(1, 48, 0.0053259573017437525, 1, 7),
	(1, 49, 0.006333168256789378, 2, 2),
	(2, 1, 0.24997746984769223, 32, 5),
	(2, 4, 0.04690793456678838, 1, 1),
	(2, 7, 0.0514913232793715, 3, 4),
	(2, 8, 0.06174627456329559, 4, 6),
	(2, 12, 0.1839582275872002, 32, 2),
	(2, 16, 0.05957308897164376, 4, 5),
	(2, 17, 0.0182392927894718, 2, 5),
	(2, 18, 0.013954907628812586, 2, 8),
	(2, 19, 0.01718863461602452, 4, 6),
	(2, 20, 0.013786776716039022, 2, 2),
	(2, 21, 0.0193369638570067, 4, 2),
	(2, 22, 0.008193315398770998, 2, 2),
	(2, 23, 0.016974246401938335, 2, 5),
	(2, 24, 0.009926185629412573, 3, 7),
	(2, 25, 0.01622711827098632, 3, 6),
	(2, 26, 0.01100623035573354, 3, 5),
	(2, 27, 0.011307187104829997, 4, 2),
	(2, 28, 0.006571992078107216, 2, 6),
	(2, 29, 0.008872665749926036, 4, 2),
	(2, 30, 0.005617087246414196, 1, 5),
	(2, 31, 0.007488146406355516, 2, 5),
	(2, 32, 0.005617087246414196, 1, 6),
	(2, 35, 0.010225291854357915, 3, 3),
	(2, 36, 0.009596228351839917, 2, 3),
	(2, 37, 0.0067106064622673555, 1, 3),
	(2, 38, 0.005207518732293202, 1, 4),
	(2, 40, 0.00534279691682946, 1, 2),
	(2, 41, 0.007396550656181482, 3, 2),
	(2, 42, 0.0059942926512126585, 2, 4),
	(2, 43, 0.00534279691682946, 1, 6),
	(2, 45, 0.006313103203289776, 1, 2),
	(2, 48, 0.005168660935815588, 1, 7),
	(2, 49, 0.006145985550189961, 2, 2),
	(2, 51, 0.08259401145665791, 1, 1);
INSERT INTO public._template VALUES
	(1, 4, ''),
	(1, 5, ''),
	(2, 4, ''),
	(2, 5, '');
INSERT INTO public._url VALUES
	(1, 'http://town.test/'),
	(2, 'http://town.test'),
	(3, 'http://other.test/'),
	(4, 'http://town.test/caf%C3%A9'),
	(5, 'http://town.test/gone.png'),
	(6, 'http://town.test/old'),
	(7, 'http://town.test/p20'),
	(8, 'http://town.test/p25'),
	(9, 'http://town.test/p9'),
	(10, 'http://town.test/private'),
	(11, 'http://town.test/s.css'),
	(12, 'http://town.test/terms'),
	(13, 'mailto:a@town.test'),
	(14, 'http://other.test'),
	(15, 'http://town.test/lost.png'),
	(16, 'http://town.test/p11'),
	(17, 'http://town.test/p14'),
	(18, 'http://town.test/p22'),
	(19, 'http://town.test/p6'),
	(20, 'http://town.test/p7'),
	(21, 'http://town.test/p13'),
	(22, 'http://town.test/p16'),
	(23, 'http://town.test/p17'),
	(24, 'http://town.test/p18'),
	(25, 'http://town.test/p28'),
	(26, 'http://town.test/p34'),
	(27, 'http://town.test/p5'),
	(28, 'http://town.test/p19'),
	(29, 'http://town.test/p2'),
	(30, 'http://town.test/p27'),
	(31, 'http://town.test/p35'),
	(32, 'http://town.test/p39'),
	(33, 'http://town.test/lost'),
	(34, 'http://town.test/p15'),
	(35, 'http://town.test/p26'),
	(36, 'http://town.test/p33'),
	(37, 'http://town.test/p4'),
	(38, 'http://town.test/p21'),
	(39, 'http://town.test/p24'),
	(40, 'http://town.test/p30'),
	(41, 'http://town.test/p31'),
	(42, 'http://town.test/p36'),
	(43, 'http://town.test/p37'),
	(44, 'http://town.test/gone'),
	(45, 'http://town.test/p1'),
	(46, 'http://town.test/p29'),
	(47, 'http://town.test/p10'),
	(48, 'http://town.test/p38'),
	(49, 'http://town.test/p3'),
	(50, 'http://town.test/lone'),
	(51, 'http://town.test/new');
INSERT INTO public._usage VALUES
	(0, 1, 1),
	(0, 2, 1),
	(0, 3, 1),
	(0, 4, 1),
	(0, 5, 1),
	(0, 6, 1),
	(0, 7, 1),
	(0, 8, 1),
	(0, 9, 1),
	(0, 10, 1),
	(0, 11, 1),
	(0, 12, 1),
	(0, 13, 2),
	(0, 1, 4),
	(0, 3, 4),
	(0, 4, 4),
	(0, 4, 5),
	(0, 5, 4),
	(0, 5, 5),
	(0, 14, 3),
	(0, 15, 4),
	(0, 16, 5),
	(0, 17, 5),
	(0, 18, 5),
	(0, 19, 5),
	(0, 20, 6),
	(0, 4, 7),
	(0, 5, 7),
	(0, 1, 10),
	(0, 1, 11),
	(0, 2, 8),
	(0, 3, 10),
	(0, 4, 8),
	(0, 4, 9),
	(0, 4, 10),
	(0, 4, 11),
	(0, 5, 8),
	(0, 5, 9),
	(0, 5, 10),
	(0, 5, 11),
	(0, 15, 10),
	(0, 17, 11),
	(0, 18, 11),
	(0, 21, 8),
	(0, 21, 9),
	(0, 22, 8),
	(0, 23, 8),
	(0, 23, 11),
	(0, 24, 9),
	(0, 25, 9),
	(0, 26, 10),
	(0, 26, 11),
	(0, 27, 11),
	(0, 4, 12),
	(0, 5, 12),
	(0, 28, 12),
	(0, 29, 12),
	(0, 30, 12),
	(0, 31, 12),
	(0, 32, 12),
	(0, 4, 13),
	(0, 4, 14),
	(0, 4, 15),
	(0, 4, 16),
	(0, 4, 17),
	(0, 4, 18),
	(0, 5, 13),
	(0, 5, 14),
	(0, 5, 15),
	(0, 5, 16),
	(0, 5, 17),
	(0, 5, 18),
	(0, 15, 14),
	(0, 22, 14),
	(0, 23, 16),
	(0, 27, 17),
	(0, 29, 16),
	(0, 33, 14),
	(0, 33, 17),
	(0, 34, 16),
	(0, 35, 16),
	(0, 36, 17),
	(0, 37, 17),
	(0, 3, 23),
	(0, 4, 19),
	(0, 4, 20),
	(0, 4, 21),
	(0, 4, 22),
	(0, 4, 23),
	(0, 5, 19),
	(0, 5, 20),
	(0, 5, 21),
	(0, 5, 22),
	(0, 5, 23),
	(0, 18, 19),
	(0, 19, 23),
	(0, 24, 20),
	(0, 25, 19),
	(0, 26, 20),
	(0, 28, 22);
INSERT INTO public._usage VALUES
	(0, 31, 22),
	(0, 37, 23),
	(0, 38, 19),
	(0, 38, 22),
	(0, 39, 20),
	(0, 40, 20),
	(0, 41, 20),
	(0, 42, 22),
	(0, 43, 23),
	(0, 4, 24),
	(0, 4, 25),
	(0, 4, 26),
	(0, 4, 27),
	(0, 5, 24),
	(0, 5, 25),
	(0, 5, 26),
	(0, 5, 27),
	(0, 37, 25),
	(0, 44, 24),
	(0, 45, 24),
	(0, 46, 26),
	(0, 4, 28),
	(0, 4, 29),
	(0, 4, 30),
	(0, 4, 31),
	(0, 5, 28),
	(0, 5, 29),
	(0, 5, 30),
	(0, 5, 31),
	(0, 18, 31),
	(0, 20, 31),
	(0, 22, 31),
	(0, 23, 28),
	(0, 24, 29),
	(0, 34, 29),
	(0, 38, 29),
	(0, 47, 28),
	(0, 48, 29),
	(0, 4, 32),
	(0, 5, 32),
	(0, 4, 33),
	(0, 5, 33),
	(0, 16, 33),
	(0, 34, 33),
	(0, 42, 33),
	(0, 45, 33),
	(0, 47, 33),
	(0, 4, 34),
	(0, 5, 34),
	(0, 20, 35),
	(0, 20, 36),
	(0, 49, 36),
	(0, 20, 37);
INSERT INTO public._visit VALUES
	(1, 1, 0, NULL, true, 2, 'ok', 1, true, false, 1, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 496, 1, '2027-01-02T12:43:20Z', '"7a1c4e07f456328d6dd5c1ac9b8e76029f2a7e9a"', NULL, 512784983102017805),
	(1, 3, 536870912, 1, false, 14, 'skipped', 3, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'external', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 13, 536870912, 1, false, NULL, 'skipped', 13, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'other scheme', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 4, 32, 1, true, 2, 'ok', 4, true, false, 2, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 111, 1, '2027-01-02T12:43:20Z', '"9660e7b25e4364094847833d0212769d10da235f"', NULL, 6472399202810369945),
	(1, 5, 536870912, 1, true, 2, 'broken', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 10, 32, 1, true, 2, 'blocked', 10, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'robots.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 6, 32, 1, true, 2, 'redirect', 12, false, false, NULL, NULL, 12, NULL, 12, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 7, 32, 1, true, 2, 'ok', 7, true, false, 4, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 2, '2027-01-02T12:43:20Z', '"b20380ccb16276310b15f3922169fc748c7deec9"', NULL, 8745706427647411497),
	(1, 8, 32, 1, true, 2, 'ok', 8, true, false, 5, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 207, 1, '2027-01-02T12:43:20Z', '"a4c55b785ae697fe76b05720c1bb895e3e6d4dfb"', NULL, 4648887596799527171),
	(1, 11, 536870912, 1, true, 2, 'ok', 11, false, false, 3, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/css', 31, 1, '2027-01-02T12:43:20Z', '"ba71ee4b6808e7508f8e7f78428882b7e80b627a"', NULL, 5023363881208815174),
	(1, 9, 32, 1, true, 2, 'redirect', 16, false, false, NULL, NULL, 16, NULL, 16, NULL, 1, 301, NULL, 'text/html', 0, 4, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 20, 64, 8, true, 2, 'ok', 20, true, false, 7, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:20Z', '"419c850be0b24f6e044be3bdb20addb88b849d56"', NULL, 432749569286412705),
	(1, 15, 536870944, 11, true, 2, 'broken', 15, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 16, 33, 9, true, 2, 'ok', 16, true, false, 9, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 2, '2027-01-02T12:43:20Z', '"a2fdcfe1ff2e3cb12ed0f9d40c4e662a51e0ea65"', NULL, 6026671057597938489),
	(1, 17, 64, 7, true, 2, 'ok', 17, true, false, 10, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:20Z', '"f58b033de900132ae4cf005dfd47b642b56410b1"', NULL, 842384714239711239),
	(1, 18, 64, 8, true, 2, 'ok', 18, true, false, 11, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 261, 2, '2027-01-02T12:43:20Z', '"9f87cdf74b248994d452c0b7d79c7708e58b8b46"', NULL, 3334757872485872949),
	(1, 19, 64, 8, true, 2, 'ok', 19, true, false, 8, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 206, 1, '2027-01-02T12:43:20Z', '"f20d61bdeb34f85f8bae51e83fc471421575f890"', NULL, 8694746743956030293),
	(1, 24, 96, 17, true, 2, 'ok', 24, true, false, 12, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 263, 1, '2027-01-02T12:43:20Z', '"55f0aa9a6bda89e8e8076c94540f83cf33da8b2c"', NULL, 132295726660307852),
	(1, 21, 64, 16, true, 2, 'ok', 21, true, false, 13, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:20Z', '"65131c605baff83ee356310bd08b801836ec21e2"', NULL, 4863450704711066403),
	(1, 22, 96, 18, true, 2, 'ok', 22, true, false, 18, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:20Z', '"6faa0b237dec08c0fb3db19ee15cd0e71ed34f55"', NULL, 3860865826232015089),
	(1, 23, 64, 16, true, 2, 'ok', 23, true, false, 14, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-02T12:43:20Z', '"0e77425484cd55b3663318dec2dfdefbef7490da"', NULL, 3125453489590874482),
	(1, 25, 64, 16, true, 2, 'ok', 25, true, false, 17, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 3, '2027-01-02T12:43:20Z', '"9892237e46669bfa9a5c7b707ddbbf3966f9a4f2"', NULL, 1612778244268128995),
	(1, 26, 96, 19, true, 2, 'ok', 26, true, false, 16, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:20Z', '"7c76183f4f727d56e80979f89feab723ba318241"', NULL, 763528590418970946),
	(1, 27, 96, 19, true, 2, 'ok', 27, true, false, 15, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-02T12:43:20Z', '"12117d6e3d5993dfaa1defcdcb040c2b45830ef2"', NULL, 7177998259962971467),
	(1, 28, 128, 24, true, 2, 'ok', 28, true, false, 20, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 238, 2, '2027-01-02T12:43:20Z', '"cf7e3bbc8c05da50f1b5f827ba29567ffee375c8"', NULL, 2095052558120694367),
	(1, 29, 128, 24, true, 2, 'ok', 29, true, false, 21, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:20Z', '"7959c9ee8b87314d7726b7807567305bed4c8c8d"', NULL, 8621010268474384325),
	(1, 30, 128, 24, true, 2, 'ok', 30, true, false, 22, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:20Z', '"9f0b27e67365cb7029364ef6c1c8cb317a32971c"', NULL, 7874587583538196509),
	(1, 31, 128, 24, true, 2, 'ok', 31, true, false, 19, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 182, 1, '2027-01-02T12:43:20Z', '"72b8488a983e28b4b4794652caa47e4bc337f5f2"', NULL, 631427933658904972),
	(1, 32, 128, 24, true, 2, 'ok', 32, true, false, 23, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 2, '2027-01-02T12:43:20Z', '"6b1a946179222df749cd87bd4e2cf97d750817ff"', NULL, 4039783567607115614),
	(1, 33, 128, 26, true, 2, 'broken', 33, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 35, 96, 25, true, 2, 'ok', 35, true, false, 24, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 159, 1, '2027-01-02T12:43:20Z', '"779ce09514f63595f1c8462f3847dcf732bd0e0f"', NULL, 6381973363997625866),
	(1, 36, 96, 23, true, 2, 'ok', 36, true, false, 25, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 130, 1, '2027-01-02T12:43:20Z', '"7d0b016fc75cc3cce141bd892cbaf571104b52fc"', NULL, 427975478570492485),
	(1, 37, 96, 25, true, 2, 'ok', 37, true, false, 26, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 127, 2, '2027-01-02T12:43:20Z', '"3ccdc422a73ae2a3e3b9fe4096d18ac1a2bdfac3"', NULL, 5942509632644443903),
	(1, 41, 160, 31, true, 2, 'ok', 41, true, false, 27, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:20Z', '"a58f0c986990a7018443fe823709a3921c181ea5"', NULL, 6516015066214043881),
	(1, 34, 128, 26, true, 2, 'redirect', 29, false, false, NULL, NULL, 29, NULL, 29, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 38, 160, 32, true, 2, 'ok', 38, true, false, 28, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 155, 2, '2027-01-02T12:43:20Z', '"19bae7b1ce67c46ea33dab9118f573e0afc9226a"', NULL, 5154293609315450037),
	(1, 40, 160, 28, true, 2, 'ok', 40, true, false, 30, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 2, '2027-01-02T12:43:20Z', '"14d1ccc4948333432ddf4ffe8879bc620d009272"', NULL, 5632223399537870923),
	(1, 42, 160, 30, true, 2, 'ok', 42, true, false, 31, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 176, 3, '2027-01-02T12:43:20Z', '"b9463e28b28853f0ccfa1da7b3f016f4dacd387a"', NULL, 7716462705834426309),
	(1, 43, 160, 28, true, 2, 'ok', 43, true, false, 29, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:20Z', '"a8994b8194898328d2b52d9c38789a380e78f366"', NULL, 4608528401329095488),
	(1, 39, 160, 28, true, 2, 'redirect', 1, false, false, NULL, NULL, 1, NULL, 1, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 44, 128, 35, true, 2, 'broken', 44, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 45, 128, 37, true, 2, 'ok', 45, true, false, 32, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 2, '2027-01-02T12:43:20Z', '"a718ca67a3e1bd13dcd3afe719a299b07250fbe8"', NULL, 5356907842389046603),
	(1, 46, 128, 35, true, 2, 'redirect', 21, false, false, NULL, NULL, 21, NULL, 21, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(1, 48, 192, 43, true, 2, 'ok', 48, true, false, 33, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 1, '2027-01-02T12:43:20Z', '"0946c73d344a284104cbac1daaf03b4212ba2522"', NULL, 3925218497439381219),
	(1, 49, 193, 47, true, 2, 'ok', 49, true, false, 34, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:20Z', '"642485b3fb9d546ff687e2f58a4f17d5b2c8d691"', NULL, 5767977795131001032),
	(1, 12, 32, 1, true, 2, 'ok', 12, true, true, 6, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 76, 4, '2027-01-02T12:43:20Z', '"5aee4ecf7de6a283afdf875d277df36c8f224fb7"', NULL, 5457578489840490044),
	(1, 47, 192, 38, true, 2, 'redirect', 49, false, false, NULL, NULL, 49, NULL, 49, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-02T12:43:20Z', NULL, NULL, NULL),
	(2, 28, 128, 24, true, 2, 'ok', 28, true, false, 20, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 238, 1, '2027-01-02T12:43:21Z', '"cf7e3bbc8c05da50f1b5f827ba29567ffee375c8"', NULL, 2095052558120694367),
	(1, 50, 268435456, NULL, true, 2, 'ok', 50, true, true, 35, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 56, 0, '2027-01-02T12:43:20Z', '"d37a770e5172202f6de172aeec9dcf6ce9e75693"', NULL, 4040040546931806421),
	(2, 1, 0, NULL, true, 2, 'ok', 1, true, false, 1, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 496, 0, '2027-01-02T12:43:21Z', '"7a1c4e07f456328d6dd5c1ac9b8e76029f2a7e9a"', NULL, 512784983102017805),
	(2, 3, 536870912, 1, false, 14, 'skipped', 3, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'external', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 13, 536870912, 1, false, NULL, 'skipped', 13, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'other scheme', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 10, 32, 1, true, 2, 'blocked', 10, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'robots.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 4, 32, 1, true, 2, 'ok', 4, true, false, 2, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 111, 1, '2027-01-02T12:43:21Z', '"9660e7b25e4364094847833d0212769d10da235f"', NULL, 6472399202810369945),
	(2, 6, 32, 1, true, 2, 'broken', 6, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 5, 536870912, 1, true, 2, 'broken', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 7, 32, 1, true, 2, 'ok', 7, true, false, 4, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-02T12:43:21Z', '"b20380ccb16276310b15f3922169fc748c7deec9"', NULL, 8745706427647411497),
	(2, 8, 32, 1, true, 2, 'ok', 8, true, false, 5, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 207, 1, '2027-01-02T12:43:21Z', '"a4c55b785ae697fe76b05720c1bb895e3e6d4dfb"', NULL, 4648887596799527171),
	(2, 9, 32, 1, true, 2, 'redirect', 16, false, false, NULL, NULL, 16, NULL, 16, NULL, 1, 301, NULL, 'text/html', 0, 2, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 11, 536870912, 1, true, 2, 'ok', 11, false, false, 3, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/css', 31, 1, '2027-01-02T12:43:21Z', '"ba71ee4b6808e7508f8e7f78428882b7e80b627a"', NULL, 5023363881208815174),
	(2, 18, 64, 8, true, 2, 'ok', 18, true, false, 11, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 261, 1, '2027-01-02T12:43:21Z', '"9f87cdf74b248994d452c0b7d79c7708e58b8b46"', NULL, 3334757872485872949),
	(2, 16, 33, 9, true, 2, 'ok', 16, true, false, 9, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-02T12:43:21Z', '"a2fdcfe1ff2e3cb12ed0f9d40c4e662a51e0ea65"', NULL, 6026671057597938489),
	(2, 17, 64, 7, true, 2, 'ok', 17, true, false, 10, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-02T12:43:21Z', '"f58b033de900132ae4cf005dfd47b642b56410b1"', NULL, 842384714239711239),
	(2, 19, 64, 8, true, 2, 'ok', 19, true, false, 8, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 206, 1, '2027-01-02T12:43:21Z', '"f20d61bdeb34f85f8bae51e83fc471421575f890"', NULL, 8694746743956030293),
	(2, 20, 64, 8, true, 2, 'ok', 20, true, false, 7, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:21Z', '"419c850be0b24f6e044be3bdb20addb88b849d56"', NULL, 432749569286412705),
	(2, 51, 64, 12, true, 2, 'ok', 51, true, false, 37, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 58, 0, '2027-01-02T12:43:21Z', '"858af30f839194d4a46468b6a0144c9a34c35b7f"', NULL, 537322777080753831),
	(2, 15, 536870944, 11, true, 2, 'broken', 15, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 22, 96, 18, true, 2, 'ok', 22, true, false, 18, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:21Z', '"6faa0b237dec08c0fb3db19ee15cd0e71ed34f55"', NULL, 3860865826232015089),
	(2, 24, 96, 18, true, 2, 'ok', 24, true, false, 12, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 263, 1, '2027-01-02T12:43:21Z', '"55f0aa9a6bda89e8e8076c94540f83cf33da8b2c"', NULL, 132295726660307852),
	(2, 27, 96, 18, true, 2, 'ok', 27, true, false, 15, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:21Z', '"12117d6e3d5993dfaa1defcdcb040c2b45830ef2"', NULL, 7177998259962971467),
	(2, 21, 64, 16, true, 2, 'ok', 21, true, false, 13, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 2, '2027-01-02T12:43:21Z', '"65131c605baff83ee356310bd08b801836ec21e2"', NULL, 4863450704711066403),
	(2, 23, 64, 16, true, 2, 'ok', 23, true, false, 14, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 2, '2027-01-02T12:43:21Z', '"0e77425484cd55b3663318dec2dfdefbef7490da"', NULL, 3125453489590874482),
	(2, 25, 64, 16, true, 2, 'ok', 25, true, false, 17, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 2, '2027-01-02T12:43:21Z', '"9892237e46669bfa9a5c7b707ddbbf3966f9a4f2"', NULL, 1612778244268128995),
	(2, 26, 96, 19, true, 2, 'ok', 26, true, false, 16, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:21Z', '"7c76183f4f727d56e80979f89feab723ba318241"', NULL, 763528590418970946),
	(2, 29, 128, 24, true, 2, 'ok', 29, true, false, 21, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-02T12:43:21Z', '"7959c9ee8b87314d7726b7807567305bed4c8c8d"', NULL, 8621010268474384325),
	(2, 30, 128, 24, true, 2, 'ok', 30, true, false, 22, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:21Z', '"9f0b27e67365cb7029364ef6c1c8cb317a32971c"', NULL, 7874587583538196509),
	(2, 31, 128, 24, true, 2, 'ok', 31, true, false, 19, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 182, 0, '2027-01-02T12:43:21Z', '"72b8488a983e28b4b4794652caa47e4bc337f5f2"', NULL, 631427933658904972),
	(2, 32, 128, 24, true, 2, 'ok', 32, true, false, 23, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:21Z', '"6b1a946179222df749cd87bd4e2cf97d750817ff"', NULL, 4039783567607115614),
	(2, 33, 128, 26, true, 2, 'broken', 33, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 35, 96, 25, true, 2, 'ok', 35, true, false, 24, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 159, 1, '2027-01-02T12:43:21Z', '"779ce09514f63595f1c8462f3847dcf732bd0e0f"', NULL, 6381973363997625866),
	(2, 36, 96, 25, true, 2, 'ok', 36, true, false, 25, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 130, 1, '2027-01-02T12:43:21Z', '"7d0b016fc75cc3cce141bd892cbaf571104b52fc"', NULL, 427975478570492485),
	(2, 37, 96, 25, true, 2, 'ok', 37, true, false, 26, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 127, 1, '2027-01-02T12:43:21Z', '"3ccdc422a73ae2a3e3b9fe4096d18ac1a2bdfac3"', NULL, 5942509632644443903),
	(2, 38, 160, 32, true, 2, 'ok', 38, true, false, 28, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 155, 1, '2027-01-02T12:43:21Z', '"19bae7b1ce67c46ea33dab9118f573e0afc9226a"', NULL, 5154293609315450037),
	(2, 40, 160, 28, true, 2, 'ok', 40, true, false, 30, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:21Z', '"14d1ccc4948333432ddf4ffe8879bc620d009272"', NULL, 5632223399537870923),
	(2, 41, 160, 31, true, 2, 'ok', 41, true, false, 27, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-02T12:43:21Z', '"a58f0c986990a7018443fe823709a3921c181ea5"', NULL, 6516015066214043881),
	(2, 42, 160, 30, true, 2, 'ok', 42, true, false, 31, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 176, 1, '2027-01-02T12:43:21Z', '"b9463e28b28853f0ccfa1da7b3f016f4dacd387a"', NULL, 7716462705834426309),
	(2, 43, 160, 28, true, 2, 'ok', 43, true, false, 29, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-02T12:43:21Z', '"a8994b8194898328d2b52d9c38789a380e78f366"', NULL, 4608528401329095488),
	(2, 44, 128, 35, true, 2, 'broken', 44, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 45, 128, 37, true, 2, 'ok', 45, true, false, 32, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:21Z', '"a718ca67a3e1bd13dcd3afe719a299b07250fbe8"', NULL, 5356907842389046603),
	(2, 12, 32, 1, true, 2, 'ok', 12, true, true, 36, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 88, 2, '2027-01-02T12:43:21Z', '"4845da6cc0afae9b9f556b17b0735f9d4f82aeb3"', NULL, 1196665383788739720),
	(2, 34, 128, 26, true, 2, 'redirect', 29, false, false, NULL, NULL, 29, NULL, 29, NULL, 1, 301, NULL, 'text/html', 0, 2, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 39, 160, 28, true, 2, 'redirect', 1, false, false, NULL, NULL, 1, NULL, 1, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 46, 128, 35, true, 2, 'redirect', 21, false, false, NULL, NULL, 21, NULL, 21, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 47, 192, 38, true, 2, 'redirect', 49, false, false, NULL, NULL, 49, NULL, 49, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-02T12:43:21Z', NULL, NULL, NULL),
	(2, 48, 192, 43, true, 2, 'ok', 48, true, false, 33, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 1, '2027-01-02T12:43:21Z', '"0946c73d344a284104cbac1daaf03b4212ba2522"', NULL, 3925218497439381219),
	(2, 49, 193, 47, true, 2, 'ok', 49, true, false, 34, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-02T12:43:21Z', '"642485b3fb9d546ff687e2f58a4f17d5b2c8d691"', NULL, 5767977795131001032),
	(2, 50, 268435456, NULL, true, 2, 'ok', 50, true, true, 35, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 56, 1, '2027-01-02T12:43:21Z', '"d37a770e5172202f6de172aeec9dcf6ce9e75693"', NULL, 4040040546931806421);
INSERT INTO public.alembic_version VALUES
	('0001');
ALTER TABLE ONLY public._anchor
    ADD CONSTRAINT _anchor_pkey PRIMARY KEY (document_id, key);
ALTER TABLE ONLY public._chunk
    ADD CONSTRAINT _chunk_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._crawl
    ADD CONSTRAINT _crawl_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._document
    ADD CONSTRAINT _document_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._link
    ADD CONSTRAINT _link_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._rank
    ADD CONSTRAINT _rank_pkey PRIMARY KEY (crawl_id, url_id);
ALTER TABLE ONLY public._template
    ADD CONSTRAINT _template_pkey PRIMARY KEY (crawl_id, link_id, section);
ALTER TABLE ONLY public._url
    ADD CONSTRAINT _url_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._usage
    ADD CONSTRAINT _usage_pkey PRIMARY KEY (link_id, chunk_id);
ALTER TABLE ONLY public._visit
    ADD CONSTRAINT _visit_pkey PRIMARY KEY (crawl_id, url_id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
CREATE INDEX _chunk_by_document ON public._chunk USING btree (document_id);
CREATE INDEX _link_by_target ON public._link USING btree (target_id, digest);
CREATE INDEX _url_by_text ON public._url USING hash (url);
CREATE INDEX _visit_by_document ON public._visit USING btree (crawl_id, document_id) WHERE (document_id IS NOT NULL);
CREATE INDEX _visit_by_node ON public._visit USING btree (crawl_id, node_id);
CREATE INDEX _visit_queue ON public._visit USING btree (crawl_id, origin_id, level, url_id) WHERE (outcome = 'queued'::text);
