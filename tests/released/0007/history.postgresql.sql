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
CREATE TABLE public._body (
    id integer NOT NULL,
    digest bigint NOT NULL,
    dictionary_id integer,
    data bytea NOT NULL
);
CREATE TABLE public._crawl (
    id integer NOT NULL,
    started_at text NOT NULL COLLATE pg_catalog."C",
    finished_at text COLLATE pg_catalog."C",
    settings text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    totals text COLLATE pg_catalog."C"
);
CREATE TABLE public._crawldb_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public._dictionary (
    id integer NOT NULL,
    digest bigint NOT NULL,
    data bytea NOT NULL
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
    anchors bytea NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    needs_scripts boolean,
    asks_for_password boolean,
    actions bytea,
    description text COLLATE pg_catalog."C",
    h1 text COLLATE pg_catalog."C",
    lang text COLLATE pg_catalog."C",
    alternates text COLLATE pg_catalog."C",
    forwards_to text COLLATE pg_catalog."C",
    outline bytea,
    text_digest bigint,
    rendered boolean DEFAULT false NOT NULL,
    script_errors text COLLATE pg_catalog."C"
);
CREATE TABLE public._indexed (
    id integer NOT NULL,
    digest bigint NOT NULL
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
CREATE TABLE public._main_text (
    crawl_id integer NOT NULL,
    url_id integer NOT NULL,
    words integer NOT NULL,
    digest bigint NOT NULL
);
CREATE TABLE public._rank (
    crawl_id integer NOT NULL,
    url_id integer NOT NULL,
    pagerank double precision NOT NULL,
    inlinks integer NOT NULL,
    outlinks integer NOT NULL
);
CREATE TABLE public._reference (
    document_id integer NOT NULL,
    target_id integer NOT NULL,
    partition_id integer NOT NULL,
    is_click boolean NOT NULL,
    first_link integer NOT NULL,
    height integer NOT NULL,
    width integer NOT NULL,
    places text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._response (
    id integer NOT NULL,
    body_id integer NOT NULL,
    status integer NOT NULL,
    fetched_at text NOT NULL COLLATE pg_catalog."C",
    headers text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._search (
    rowid integer NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public._template (
    crawl_id integer NOT NULL,
    link_id integer NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public._text_template (
    crawl_id integer NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C",
    blocks bytea NOT NULL
);
CREATE TABLE public._url (
    id integer NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C"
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
    alias_id integer,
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
    digest bigint,
    page_headers text COLLATE pg_catalog."C",
    response_id integer,
    forward_id integer,
    family bigint
);
CREATE VIEW public.all_alternates AS
 SELECT v.crawl_id,
    x.url AS source,
    ((j.value ->> 0) COLLATE "C") AS hreflang,
    ((j.value ->> 1) COLLATE "C") AS target
   FROM (((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._document d ON ((d.id = v.document_id)))
     JOIN LATERAL json_array_elements((d.alternates)::json) j(value) ON (true))
  WHERE ((v.alias_id IS NULL) OR (v.node_id = v.url_id));
CREATE VIEW public.all_broken_links AS
 SELECT v.crawl_id,
    source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF(((j.value / r.width) % (r.height)::bigint), 0) AS line,
    l.region,
    l.rel,
    ( SELECT i.internal
           FROM public._visit i
          WHERE ((i.crawl_id = v.crawl_id) AND (i.url_id = r.target_id))) AS internal,
        CASE
            WHEN (v.crawl_id IN ( SELECT _crawl.id
               FROM public._crawl
              WHERE (_crawl.totals IS NOT NULL))) THEN COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
               FROM public._template m
              WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
              ORDER BY m.section DESC
             LIMIT 1), false)
            ELSE NULL::boolean
        END AS template,
    n.status,
        CASE
            WHEN (n.outcome = 'broken'::text) THEN n.reason
            WHEN (NOT ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL))) THEN 'missing fragment'::text
            WHEN (t.hops IS NULL) THEN 'redirect loop'::text
            ELSE 'too many redirects'::text
        END AS reason
   FROM (((((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = r.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = r.target_id)))
     JOIN LATERAL unnest((translate(r.places, '[]'::text, '{}'::text))::bigint[]) j(value) ON (true))
     JOIN public._link l ON ((l.id = (r.first_link + ((j.value / r.width) / r.height)))))
  WHERE (((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR (EXISTS ( SELECT 1
           FROM public._link k
          WHERE ((k.target_id = t.url_id) AND (k.anchor IS NOT NULL) AND (t.final_fragment IS NULL) AND n.html AND (n.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                   FROM public._anchor a
                  WHERE ((a.document_id = n.document_id) AND (a.key = k.anchor))))) AND ((n.forward_id IS NULL) OR (EXISTS ( SELECT 1
                   FROM (public._visit f2
                     JOIN public._visit n2 ON (((n2.crawl_id = f2.crawl_id) AND (n2.url_id = f2.node_id))))
                  WHERE ((f2.crawl_id = n.crawl_id) AND (f2.url_id = n.forward_id) AND n2.html AND (n2.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                           FROM public._anchor a
                          WHERE ((a.document_id = n2.document_id) AND (a.key = k.anchor))))) AND ((n2.forward_id IS NULL) OR (EXISTS ( SELECT 1
                           FROM (public._visit f1
                             JOIN public._visit n1 ON (((n1.crawl_id = f1.crawl_id) AND (n1.url_id = f1.node_id))))
                          WHERE ((f1.crawl_id = n2.crawl_id) AND (f1.url_id = n2.forward_id) AND n1.html AND (n1.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                                   FROM public._anchor a
                                  WHERE ((a.document_id = n1.document_id) AND (a.key = k.anchor))))) AND (n1.forward_id IS NULL))))))))))))) AND ((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR ((l.anchor IS NOT NULL) AND (t.final_fragment IS NULL) AND n.html AND (n.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
           FROM public._anchor a
          WHERE ((a.document_id = n.document_id) AND (a.key = l.anchor))))) AND ((n.forward_id IS NULL) OR (EXISTS ( SELECT 1
           FROM (public._visit f2
             JOIN public._visit n2 ON (((n2.crawl_id = f2.crawl_id) AND (n2.url_id = f2.node_id))))
          WHERE ((f2.crawl_id = n.crawl_id) AND (f2.url_id = n.forward_id) AND n2.html AND (n2.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                   FROM public._anchor a
                  WHERE ((a.document_id = n2.document_id) AND (a.key = l.anchor))))) AND ((n2.forward_id IS NULL) OR (EXISTS ( SELECT 1
                   FROM (public._visit f1
                     JOIN public._visit n1 ON (((n1.crawl_id = f1.crawl_id) AND (n1.url_id = f1.node_id))))
                  WHERE ((f1.crawl_id = n2.crawl_id) AND (f1.url_id = n2.forward_id) AND n1.html AND (n1.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                           FROM public._anchor a
                          WHERE ((a.document_id = n1.document_id) AND (a.key = l.anchor))))) AND (n1.forward_id IS NULL))))))))))) AND (NOT ((l.kind = 'link'::text) AND (((' '::text || l.rel) || ' '::text) ~~ '% canonical %'::text))));
CREATE VIEW public.all_edges AS
 SELECT v.crawl_id,
    source.url AS source,
    target.url AS target
   FROM ((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = r.target_id))))
     JOIN public._url target ON ((target.id = t.node_id)))
  WHERE (r.is_click AND (v.html AND (v.document_id IS NOT NULL) AND (v.node_id = v.url_id) AND (v.level < 268435456)) AND (t.node_id <> v.url_id) AND ((t.html AND (t.document_id IS NOT NULL) AND (t.node_id = t.url_id) AND (t.level < 268435456)) OR ((t.node_id <> t.url_id) AND (EXISTS ( SELECT 1
           FROM public._visit n
          WHERE ((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id) AND (n.html AND (n.document_id IS NOT NULL) AND (n.node_id = n.url_id) AND (n.level < 268435456))))) AND (NOT (EXISTS ( SELECT 1
           FROM (public._visit other
             CROSS JOIN public._reference o)
          WHERE ((other.crawl_id = t.crawl_id) AND (other.node_id = t.node_id) AND ((other.url_id = other.node_id) OR (other.url_id < t.url_id)) AND (o.document_id = r.document_id) AND (o.target_id = other.url_id) AND o.is_click)))))));
CREATE VIEW public.all_links AS
 SELECT v.crawl_id,
    source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF(((j.value / r.width) % (r.height)::bigint), 0) AS line,
    l.region,
    l.rel,
    ( SELECT i.internal
           FROM public._visit i
          WHERE ((i.crawl_id = v.crawl_id) AND (i.url_id = r.target_id))) AS internal,
        CASE
            WHEN (v.crawl_id IN ( SELECT _crawl.id
               FROM public._crawl
              WHERE (_crawl.totals IS NOT NULL))) THEN COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
               FROM public._template m
              WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
              ORDER BY m.section DESC
             LIMIT 1), false)
            ELSE NULL::boolean
        END AS template
   FROM (((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._url target ON ((target.id = r.target_id)))
     JOIN LATERAL unnest((translate(r.places, '[]'::text, '{}'::text))::bigint[]) j(value) ON (true))
     JOIN public._link l ON ((l.id = (r.first_link + ((j.value / r.width) / r.height)))))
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
    v.in_sitemap,
    d.description,
    d.h1,
    d.lang,
    ( SELECT m.words
           FROM public._main_text m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.url_id = v.url_id) AND (v.crawl_id IN ( SELECT _crawl.id
                   FROM public._crawl
                  WHERE (_crawl.totals IS NOT NULL))))) AS words,
        CASE
            WHEN (v.outcome = ANY (ARRAY['redirect'::text, 'broken'::text, 'blocked'::text])) THEN false
            WHEN (v.html AND (d.id IS NOT NULL)) THEN ((NOT d.noindex) AND ((d.canonical IS NULL) OR (((x.url = d.canonical) OR (x.url = (d.canonical || 'index.html'::text))) OR (x.url = (d.canonical || '.html'::text))) OR ((d.canonical = (x.url || 'index.html'::text)) OR (d.canonical = (x.url || 'l'::text))) OR ((substr(x.url, 1, 20) = 'http://site.invalid/'::text) AND (substr(d.canonical, 1, 20) <> 'http://site.invalid/'::text)) OR (substr(d.canonical, 1, 4) <> 'http'::text)))
            ELSE NULL::boolean
        END AS indexable,
    d.rendered
   FROM ((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     LEFT JOIN public._document d ON ((d.id = v.document_id)))
  WHERE ((v.level < 536870912) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)));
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
CREATE VIEW public.all_texts AS
 SELECT v.crawl_id,
    x.url,
    i.id AS text_id
   FROM ((public._main_text v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._indexed i ON ((i.digest = v.digest)))
  WHERE (v.crawl_id IN ( SELECT _crawl.id
           FROM public._crawl
          WHERE (_crawl.totals IS NOT NULL)));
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
CREATE VIEW public.alternates AS
 SELECT x.url AS source,
    ((j.value ->> 0) COLLATE "C") AS hreflang,
    ((j.value ->> 1) COLLATE "C") AS target
   FROM (((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._document d ON ((d.id = v.document_id)))
     JOIN LATERAL json_array_elements((d.alternates)::json) j(value) ON (true))
  WHERE (((v.alias_id IS NULL) OR (v.node_id = v.url_id)) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE VIEW public.broken_links AS
 SELECT source.url AS source,
    target.url AS target,
    l.fragment,
    l.kind,
    l.text,
    NULLIF(((j.value / r.width) % (r.height)::bigint), 0) AS line,
    l.region,
    l.rel,
    ( SELECT i.internal
           FROM public._visit i
          WHERE ((i.crawl_id = v.crawl_id) AND (i.url_id = r.target_id))) AS internal,
        CASE
            WHEN (v.crawl_id IN ( SELECT _crawl.id
               FROM public._crawl
              WHERE (_crawl.totals IS NOT NULL))) THEN COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
               FROM public._template m
              WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
              ORDER BY m.section DESC
             LIMIT 1), false)
            ELSE NULL::boolean
        END AS template,
    n.status,
        CASE
            WHEN (n.outcome = 'broken'::text) THEN n.reason
            WHEN (NOT ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL))) THEN 'missing fragment'::text
            WHEN (t.hops IS NULL) THEN 'redirect loop'::text
            ELSE 'too many redirects'::text
        END AS reason
   FROM (((((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = r.target_id))))
     JOIN public._visit n ON (((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id))))
     JOIN public._url target ON ((target.id = r.target_id)))
     JOIN LATERAL unnest((translate(r.places, '[]'::text, '{}'::text))::bigint[]) j(value) ON (true))
     JOIN public._link l ON ((l.id = (r.first_link + ((j.value / r.width) / r.height)))))
  WHERE (((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR (EXISTS ( SELECT 1
           FROM public._link k
          WHERE ((k.target_id = t.url_id) AND (k.anchor IS NOT NULL) AND (t.final_fragment IS NULL) AND n.html AND (n.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                   FROM public._anchor a
                  WHERE ((a.document_id = n.document_id) AND (a.key = k.anchor))))) AND ((n.forward_id IS NULL) OR (EXISTS ( SELECT 1
                   FROM (public._visit f2
                     JOIN public._visit n2 ON (((n2.crawl_id = f2.crawl_id) AND (n2.url_id = f2.node_id))))
                  WHERE ((f2.crawl_id = n.crawl_id) AND (f2.url_id = n.forward_id) AND n2.html AND (n2.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                           FROM public._anchor a
                          WHERE ((a.document_id = n2.document_id) AND (a.key = k.anchor))))) AND ((n2.forward_id IS NULL) OR (EXISTS ( SELECT 1
                           FROM (public._visit f1
                             JOIN public._visit n1 ON (((n1.crawl_id = f1.crawl_id) AND (n1.url_id = f1.node_id))))
                          WHERE ((f1.crawl_id = n2.crawl_id) AND (f1.url_id = n2.forward_id) AND n1.html AND (n1.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                                   FROM public._anchor a
                                  WHERE ((a.document_id = n1.document_id) AND (a.key = k.anchor))))) AND (n1.forward_id IS NULL))))))))))))) AND ((n.outcome = 'broken'::text) OR ((t.outcome = 'redirect'::text) AND (t.final_id IS NULL)) OR ((l.anchor IS NOT NULL) AND (t.final_fragment IS NULL) AND n.html AND (n.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
           FROM public._anchor a
          WHERE ((a.document_id = n.document_id) AND (a.key = l.anchor))))) AND ((n.forward_id IS NULL) OR (EXISTS ( SELECT 1
           FROM (public._visit f2
             JOIN public._visit n2 ON (((n2.crawl_id = f2.crawl_id) AND (n2.url_id = f2.node_id))))
          WHERE ((f2.crawl_id = n.crawl_id) AND (f2.url_id = n.forward_id) AND n2.html AND (n2.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                   FROM public._anchor a
                  WHERE ((a.document_id = n2.document_id) AND (a.key = l.anchor))))) AND ((n2.forward_id IS NULL) OR (EXISTS ( SELECT 1
                   FROM (public._visit f1
                     JOIN public._visit n1 ON (((n1.crawl_id = f1.crawl_id) AND (n1.url_id = f1.node_id))))
                  WHERE ((f1.crawl_id = n2.crawl_id) AND (f1.url_id = n2.forward_id) AND n1.html AND (n1.document_id IS NOT NULL) AND (NOT (EXISTS ( SELECT 1
                           FROM public._anchor a
                          WHERE ((a.document_id = n1.document_id) AND (a.key = l.anchor))))) AND (n1.forward_id IS NULL))))))))))) AND (NOT ((l.kind = 'link'::text) AND (((' '::text || l.rel) || ' '::text) ~~ '% canonical %'::text))) AND (v.crawl_id = ( SELECT COALESCE(max(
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
 SELECT source.url AS source,
    target.url AS target
   FROM ((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._visit t ON (((t.crawl_id = v.crawl_id) AND (t.url_id = r.target_id))))
     JOIN public._url target ON ((target.id = t.node_id)))
  WHERE (r.is_click AND (v.html AND (v.document_id IS NOT NULL) AND (v.node_id = v.url_id) AND (v.level < 268435456)) AND (t.node_id <> v.url_id) AND ((t.html AND (t.document_id IS NOT NULL) AND (t.node_id = t.url_id) AND (t.level < 268435456)) OR ((t.node_id <> t.url_id) AND (EXISTS ( SELECT 1
           FROM public._visit n
          WHERE ((n.crawl_id = t.crawl_id) AND (n.url_id = t.node_id) AND (n.html AND (n.document_id IS NOT NULL) AND (n.node_id = n.url_id) AND (n.level < 268435456))))) AND (NOT (EXISTS ( SELECT 1
           FROM (public._visit other
             CROSS JOIN public._reference o)
          WHERE ((other.crawl_id = t.crawl_id) AND (other.node_id = t.node_id) AND ((other.url_id = other.node_id) OR (other.url_id < t.url_id)) AND (o.document_id = r.document_id) AND (o.target_id = other.url_id) AND o.is_click)))))) AND (v.crawl_id = ( SELECT COALESCE(max(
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
    NULLIF(((j.value / r.width) % (r.height)::bigint), 0) AS line,
    l.region,
    l.rel,
    ( SELECT i.internal
           FROM public._visit i
          WHERE ((i.crawl_id = v.crawl_id) AND (i.url_id = r.target_id))) AS internal,
        CASE
            WHEN (v.crawl_id IN ( SELECT _crawl.id
               FROM public._crawl
              WHERE (_crawl.totals IS NOT NULL))) THEN COALESCE(( SELECT (substr(source.url, 1, length(m.section)) = m.section)
               FROM public._template m
              WHERE ((m.crawl_id = v.crawl_id) AND (m.link_id = l.id) AND (m.section <= source.url))
              ORDER BY m.section DESC
             LIMIT 1), false)
            ELSE NULL::boolean
        END AS template
   FROM (((((public._visit v
     JOIN public._url source ON (((source.id = v.url_id) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)))))
     JOIN public._reference r ON ((r.document_id = v.document_id)))
     JOIN public._url target ON ((target.id = r.target_id)))
     JOIN LATERAL unnest((translate(r.places, '[]'::text, '{}'::text))::bigint[]) j(value) ON (true))
     JOIN public._link l ON ((l.id = (r.first_link + ((j.value / r.width) / r.height)))))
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
    v.in_sitemap,
    d.description,
    d.h1,
    d.lang,
    ( SELECT m.words
           FROM public._main_text m
          WHERE ((m.crawl_id = v.crawl_id) AND (m.url_id = v.url_id) AND (v.crawl_id IN ( SELECT _crawl.id
                   FROM public._crawl
                  WHERE (_crawl.totals IS NOT NULL))))) AS words,
        CASE
            WHEN (v.outcome = ANY (ARRAY['redirect'::text, 'broken'::text, 'blocked'::text])) THEN false
            WHEN (v.html AND (d.id IS NOT NULL)) THEN ((NOT d.noindex) AND ((d.canonical IS NULL) OR (((x.url = d.canonical) OR (x.url = (d.canonical || 'index.html'::text))) OR (x.url = (d.canonical || '.html'::text))) OR ((d.canonical = (x.url || 'index.html'::text)) OR (d.canonical = (x.url || 'l'::text))) OR ((substr(x.url, 1, 20) = 'http://site.invalid/'::text) AND (substr(d.canonical, 1, 20) <> 'http://site.invalid/'::text)) OR (substr(d.canonical, 1, 4) <> 'http'::text)))
            ELSE NULL::boolean
        END AS indexable,
    d.rendered
   FROM ((public._visit v
     JOIN public._url x ON ((x.id = v.url_id)))
     LEFT JOIN public._document d ON ((d.id = v.document_id)))
  WHERE ((v.level < 536870912) AND ((v.alias_id IS NULL) OR (v.node_id = v.url_id)) AND (v.crawl_id = ( SELECT COALESCE(max(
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
CREATE VIEW public.texts AS
 SELECT x.url,
    i.id AS text_id
   FROM ((public._main_text v
     JOIN public._url x ON ((x.id = v.url_id)))
     JOIN public._indexed i ON ((i.digest = v.digest)))
  WHERE ((v.crawl_id IN ( SELECT _crawl.id
           FROM public._crawl
          WHERE (_crawl.totals IS NOT NULL))) AND (v.crawl_id = ( SELECT COALESCE(max(
                CASE
                    WHEN (_crawl.finished_at IS NOT NULL) THEN _crawl.id
                    ELSE NULL::integer
                END), max(_crawl.id)) AS "coalesce"
           FROM public._crawl)));
CREATE TABLE public.traffic (
    url text,
    views bigint,
    CONSTRAINT made_by_crawldb CHECK ((url IS NOT NULL))
);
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
	(4, 64299819667134);
INSERT INTO public._body VALUES
	(1, 6301500037252728175, NULL, '\x28b52ffd60f000850700724c27206049ab03889dbd2496c2ec66f20732838131ebde6f07616c30303c9930ad0a0c297b35422667757235efd8a69766a2c078966b28658cca11f3bb2c2e2f1e33e18547a169dc28fa050ad1e7a69c3eee0fb8ecad8a783fdbab8506dfc2bd70270c02038351ca2ef54e4251424a856281e8e0feaceb839409eebb190362400e07a5e8f4530e204f336116b2a31080224dcb6f4789ddd9d9b7b8d24b000a200045176130804e07d080ad84d74a0e9d0e40d58651d260ba2014667cf64174ccd10cae1040a680d3677c6749d9cc075f110a15c12524cebd40d9f2d5363e07ee99214fc47a66c2e78d2c21c4a1e001'),
	(2, 5961883372774337841, NULL, '\x28b52ffd206ff50200e2c5141cb0351dcc6149602660dacc4a716c4c49088d2c2359f04e1981200e084730a2cb2abafaba47355fc126e4442dbcd388c363b53fc3ba0a6832f9c74089935268c431c321c1c099f9723b26af9407851f8b14160200ce342318661e'),
	(3, 3364136732290243862, NULL, '\x28b52ffd201ff9000070207b206261636b67726f756e643a2075726c286c6f73742e706e6729207d'),
	(4, 38372177623412012, NULL, '\x28b52ffd204c4502006204101790256e0b85148b6103b62f71c5da91f6f0603aeef42a015918df74c8a6c91c74853f52f178ab93203180657cfa811728b6446e6ad4cfa49a6f03832ed6111e0100c1309d'),
	(5, 6909097061364661868, NULL, '\x28b52ffd20b87d0300b2c5131880a96d0c5370ddbd6137eace460359684ca3776397c0a44eda7b668479d0639c2458a8dedb2a36e869ef991121a69872308daf47182cbc02da3eec2400939485bae98aa726f5c376358ee04420030c004205700989732f505b82b00d8c030403b301b7f93c9725583e943c'),
	(6, 7369649742549081494, NULL, '\x28b52ffd20cfc5030012c6141980a96d0c9370c7bd6137eace4603d95d53a8bd15bb04865408bbf8dd07b5b0a7302890488b6f9c9ab0b78bdf7d32338fa394520c2aa2d0fa7b88c21b1c5e8919355005a970191d715d949e18abc50d7d00680d004205700989732f505bb4b08dcf817b66c813b19e99f08970cf0cc3f30c3e943c'),
	(7, 6201191012132831405, NULL, '\x28b52ffd20b8850300b205141990296dab52d686005b71218c7f55887ef8bbb42676bbfe3a01da7b6673795063942358a0ded72236a869ef99cd71208860b92cbe1a6190ce0a663ba992804bc474bae78aa71ef4a436358ee04420030c004205700989732f505b82b00d8c030403b301b7f93c9725583e943c'),
	(8, 5249029047645910160, NULL, '\x28b52ffd20cebd0300c285141a80a96d0c5370ddbd6137eace460339d82164faca38a441866808da7b668479d0639c1458a8dedb2a36e869ef9991a22409621073308daf47102cbc02da5eece4813958a89bae786a525f6c57e3084e00320e004205700989732f505bb0b00d8c0319e389a4677601c220c33e6f6409610f050f'),
	(9, 1423667119319025363, NULL, '\x28b52ffd20d3c50300f205151a80a96d0c9370c7bd6137eace4603f9000a1529b74296c0900a01dbf8dd29b5b0a8402a90588d7fbc9ab0b88ddf9d0e73180439e514947afd4581618983c42d39a446ea292c97d511d755ebc9315bdcd00780060e004205700989732f505bb8b00d1818640810038400130317fbbc9125043e943c'),
	(10, 3934570010994583521, NULL, '\x28b52ffd6005002504001206151980a96d0c9370c7bd6137eace4603f9b0a086bb4e83582e8886dbf8dd09b5b045815420b11aff783561cb367e774212c97332338f03a15e7f8bc0302c83c42d39a406aa310c97d511d755ebc9315bdcd007800612004205700989732f505b1c661b9f03f7cc9027623d3301e800c17c7ae9491c4fc47a66c2e78d2c21f0a1e401'),
	(11, 8168699560257576070, NULL, '\x28b52ffd2066a50200e204111790c539aba4f0620d76ac347e4515483e854e95f2d7160e57dccc743e7e00680d0b535c73744696c6cf9d22a12a837cc5cd4c0ece44bbe35a65fdc556196c814532111c040042057009499cdbeda18c01'),
	(12, 906068125855784824, NULL, '\x28b52ffd2067b50200f284111890c539ab4aa9c51ad8bad2f815552049bed1a952fedac20157dccc744e7e04681101a6b8e6e88c2c919f3b47425506f98a9b992c9c8da2dd712d60fdc556196c835572191c040042057009499cdbf1a13801'),
	(13, 3897394137107153320, NULL, '\x28b52ffd20ecc50300d2c5141a7069db2e53f242d0970a4cedd2bd76a9bfb7df32540e18e83101da7b668459d0539c1448a8dedb2a26e869ef99913149a21cca71308daf87200b6f80b6173b69600acc42dd74c45393fa62bb1637f00190010e004205700989732f505beab00de40304bb0a0956d905180c5cecf3469610f850f2'),
	(14, 118446059162842954, NULL, '\x28b52ffd20d36d03009245131880a96d0c5370ddbd6137eace4603d9d752f256ec12185221da7b668459d0539c1448a8dedb2a26e869ef991121c61c4ce3eb95b2f00668fbb09306a6802cd44d473c35a91fb66b71031f00190c004205700909f66eb5850b9b01778060000920ae4f195958e058c903'),
	(15, 4713142656357439286, NULL, '\x28b52ffd6007001d04001286151a7069db2e93726940930a4cedd2bd76aad9f76f7c1f72c0408f09dbf8dd29b5b0a8402a90588d7fbc9ab0b88ddf9d9443398c3927411204a55e7ff118963848dc96436aa40a0ccb6575c475d5fa72cc1637f401a00112004205700989732f505b20661bcf013d090026062e82c9c02b001d2018980db8cde7b92cc1f2a1e401'),
	(16, 3647735008409261633, NULL, '\x28b52ffd20d3bd0300b285131880a96d0c272a39e38ddce89a010d64d1d87776210d32d113baf6b6c144e8310a121c69ed6d930f7abaf6b6f9614448c1345faf30507806b3eb584900268128d4455f3c15a51f5bd578c28a40060f004205700989732f505bb8b00da88196007e0ee4135d4f82794eebf9069f37b284c0879207'),
	(17, 1288376666859734857, NULL, '\x28b52ffd2067b50200f284111890c539ab4aa9c51ad8bad2f815552039b0c1d952fedac20157dccc744e7e04681101a6b8e6e88c2c919f3b47425506f98a9b992c9c8da2dd712d60fdc556196c835572191c040042057009499cdbf1a13801'),
	(18, 2893629391394880585, NULL, '\x28b52ffd2066a50200e204111790c539aba4f0620d76ac347e4515483a874e95f2d7160e57dccc743e7e00680d0b535c73744696c6cf9d22a12a837cc5cd4c0ece44bbe35a65fdc556196c814532111c040042057009499cdbeda18c01'),
	(19, 678965660108727603, NULL, '\x28b52ffd209f750300c205141990a939ab922ad382417fc697d8871aa95225e800287fa9e502d97a3b1d16d230900a2c56eb4b970969b2f576420e430e4387c54f5385116706a92d29088f43c16197554f1c53ad27a5ac71830f000c0a004205700989732f50b618b58dcf317e0e03281e5a1ae3587102'),
	(20, 3531316924743429390, NULL, '\x28b52ffd207ffd020092c5121780a96d0c93d08a4fc36ed49d8d0632b19bb30b69909db24e79557358b029ca092450ca572225d89cf2aa0689cba1b1577a9bb1670393e9a882e450b0e73c471c7dd08fca5ddca007000606004205700989732f50b688a8fdf650c6'),
	(21, 1183306050615692949, NULL, '\x28b52ffd20821503008205131890296dab52d686005b71218c7f5548a8526e4db4653aba0bdebcaa392cd814e5001268f3954809366f5ed5a0e172587a9b2090ce062637a982c62182a4739e238e3ee849655adca087030307004205700989732f50b6306a7f161bf850f2'),
	(22, 1424484331556400727, NULL, '\x28b52ffd20eeed0300f245151a80a96d0c9370c7bd6137eace46033927d21286edddd82530a442dbf8dd29f5b0c8402ab0588d7fbcdab0b88ddf9d92c4200639475150eaf5170702965848dc96437aa4120ecb6575c575d5fa72cc1a477402a00110004205700989732f505beeb00d8c030403b301b78129e03d801820844f195958e058c903'),
	(23, 4673157640429475424, NULL, '\x28b52ffd2066a50200e204111790c539aba4f0620d76ac347e4515487205ce95f2d7160e57dccc743e7e00680d0b535c73744696c6cf9d22a12a837cc5cd4c0ece44bbe35a65fdc556196c814532111c040042057009499cdbeda18c01'),
	(24, 1042640851878049584, NULL, '\x28b52ffd20d3c50300d285141980a96d0c93a02d9f86dda83b1b0de46087dee2cc431a64a227bbf8dd08f5b0c73849b0508b6facdab0b78bdf8d4c31e5c823b36439a8d6dfbb02e285d851002a6190e072bae2ba491d314e1a477422a0010f004205700989732f505bb8b00d18186418200c320c100619f679832574ce80f8509c'),
	(25, 3133168641139654576, NULL, '\x28b52ffd20b6850300b285131880a96d0c9370c7bd6137eace4603d9216ce326ec12185221bbf8dd07b5b0a7302890488b6f9c9ab0b78bdf7d48922cc5a05a7f2f89c21b1c5e8719355005a970191d715d947e18abc50d7d00680c004205700989732f50b67cb58dcf817b66c813b19e99f079234b087c2879'),
	(26, 3409332977676550731, NULL, '\x28b52ffd20d3a50300b205141980a96d0c5370ddbd6137eace4603396f6085d45b214b605227da7b668479d0639c2458a8dedb2a36e869ef99d17120482907d3f87ac62cbc02da4eec2400933058a89bae786a524f6c57e3084e04320e004205700989732f505bb8b00d8c03040353c07b6032f00a9f32b2b0c0b19207'),
	(27, 298808074910105980, NULL, '\x28b52ffd2066a50200e204111790c539aba4f0620d76ac347e451548828d4e95f2d7160e57dccc743e7e00680d0b535c73744696c6cf9d22a12a837cc5cd4c0ece44bbe35a65fdc556196c814532111c040042057009499cdbeda18c01'),
	(28, 3064937468027349681, NULL, '\x28b52ffd209b550300b285131890296dab52ea36005b71218c7f55883df92798c66ed7b55cd9fadd73584853181448a4d697a625a465eb77cf518e620e11bedaa7217c3638da4919340e8b802f151d714c949e94f2e2863d003009004205700989732f50b618b58dcf817b66189e67f0a1e401'),
	(29, 9094700536757411971, NULL, '\x28b52ffd2067b50200f284111890c539ab4aa9c51ad8bad2f8155520494ac5d952fedac20157dccc744e7e04681101a6b8e6e88c2c919f3b47425506f98a9b992c9c0ba3dd712d60fdc556196c835572191c040042057009499cdbf1a13801'),
	(30, 8898931559145118620, 1, '\x28b52ffd206785000000064000ab11ab281543800636e80157'),
	(31, 3708360319260569313, NULL, '\x28b52ffd20b06d030072c5121890a76dabb2a830f356922fb2cf7dfb74e7d36ec5b8d68203da7be68339d04398741c54ef6d150bf4b4f7cca71483697c3d00597881b38dcc648159c842dd74c353933ab25d8913b860640c004205700989732f50b664b50de7009d03f0ecd733633ecf6509960f250f'),
	(32, 6028089119317241609, 2, '\x28b52ffd20d38d0100603337353532383238333331310f008790085c14505a04c0384030e0051017200c32fadc01c601e19a652cd89011300701'),
	(33, 8439888695268932940, 2, '\x28b52ffd20ecad010050333833363239323935351100eb1011be16185b0460037600d001c260d8da9a03401864f4b9010652630164ac593b800d19017310'),
	(34, 8414676216242256062, 1, '\x28b52ffd2066550000000200bb6da2d0035220'),
	(35, 308103086603282282, 1, '\x28b52ffd2038a50000304c3c2f613e0a040069330098e05884eb515610'),
	(36, 8658995571273817636, NULL, '\x28b52ffd20583d020002840e15b037078765d1769f21dcd9404748d29c7837047b4e2515ddaeda95a2f1d6a641131467e7d4058d24f6bd76218fd658274a7bee47b2c32200070310043b0cc859687802'),
	(37, 8663421826991821288, NULL, '\x28b52ffd203ad101003c21646f63747970652068746d6c3e3c7469746c653e4120706167653c2f7469746c653e0a3c6120687265663d222f223e746f202f3c2f613e0a');
INSERT INTO public._crawl VALUES
	(1, '2027-01-04T11:48:37Z', '2027-01-04T11:48:37Z', '{"parser": "turbohtml", "ignore": [], "drop_param": [], "base_url": null, "clean_urls": true, "bodies": true, "render": "auto", "folder": null, "guessed_url": null, "secret_names": [], "reads_text": true, "starts": ["http://town.test/"], "index_pages": ["index.html"], "seeds": [], "scope": "site", "max_pages": 0, "max_depth": null, "order": "breadth", "include": [], "exclude": [], "external": false, "follow_traps": false, "follow_actions": false, "delay": 0.0, "concurrency": null, "timeout": 30.0, "retries": 2, "user_agent": null, "ignore_robots": false, "allow_private": false, "headers": {}}', '{"base": null, "revalidate": false, "only_broken": false, "offline": false, "roots": ["http://town.test/"], "moves": 0, "moved_from": null, "slash_added": false, "started": true, "public": true, "cookies": false, "listed": true, "sitemap_notes": [], "folder_notes": [], "folder_rules": 2, "twins": [], "traps": [], "deferred": [], "throttled": false, "refusal": null, "suspects": [], "no_browser": null, "not_loaded": [], "must_readmit": false}', '{"downloaded": 33, "orphans": 1, "queued": 0, "broken": 5, "urls": 48, "links": 153, "redirects": 6, "unverified": 0, "blocked": 1, "unchecked_external": 1, "private": 0, "dead_listed": 0, "too_deep": 0, "trapped": 0, "excluded": 0, "actions": 0}'),
	(2, '2027-01-04T11:48:38Z', '2027-01-04T11:48:38Z', '{"parser": "turbohtml", "ignore": [], "drop_param": [], "base_url": null, "clean_urls": true, "bodies": true, "render": "auto", "folder": null, "guessed_url": null, "secret_names": [], "reads_text": true, "starts": ["http://town.test/"], "index_pages": ["index.html"], "seeds": [], "scope": "site", "max_pages": 0, "max_depth": null, "order": "breadth", "include": [], "exclude": [], "external": false, "follow_traps": false, "follow_actions": false, "delay": 0.0, "concurrency": null, "timeout": 30.0, "retries": 2, "user_agent": null, "ignore_robots": false, "allow_private": false, "headers": {}}', '{"base": 1, "revalidate": true, "only_broken": false, "offline": false, "roots": ["http://town.test/"], "moves": 0, "moved_from": null, "slash_added": false, "started": true, "public": true, "cookies": false, "listed": true, "sitemap_notes": [], "folder_notes": [], "folder_rules": 2, "twins": [], "traps": [], "deferred": [], "throttled": false, "refusal": null, "suspects": [], "no_browser": null, "not_loaded": [], "must_readmit": false}', '{"downloaded": 34, "orphans": 1, "queued": 0, "broken": 37, "urls": 49, "links": 155, "redirects": 5, "unverified": 0, "blocked": 1, "unchecked_external": 1, "private": 0, "dead_listed": 0, "too_deep": 0, "trapped": 0, "excluded": 0, "actions": 0}');
INSERT INTO public._crawldb_version VALUES
	('0007');
INSERT INTO public._dictionary VALUES
	(1, 6964760065432373316, '\x28b52ffd60e509c51100b655472c70a76d03fcff555555a2c6c7ebcfa236979a36114a22fe7a97c7cbe06db2ed2662b9f2eb20ff4372c020eed83b003a003c0092ac6bd19a019141e43cb895ed5f5d7980c8a2ed778f92e441285bb3fc2343bcda9813b59d966c0a5ad362cfa7be89b3fa69758dfce39041532804774915d54476ef73b8ecbba7db33f29739b3ed72506a52883f00a9f09f94acdadffe83ede9bd3545fd9ffa2501ca56683a347d61608621924f071361dac75240f4e156723cb2b10cac1a0b344429a7ced37eeacfbaef0db74e57922ef95d51a708124492c15c7201ccf9291793683d3475a931e7b1018a02a163c7cbb23c660423986118e6bd0a1f7c5292bce52d0f32e48413860e3af79ee214c79c2438c14a6dcc8b5b1cc3bcea5c6d0756c25f0f808ca8913d462249518a5218c6e022a191aa0712a0413c20ac40444010a110294223914cfe14f5a026085db868d54f0ab986d2b17eb96a2ad35c2008c78eedc354d834d32640d1eb006692cb8236dc881e829c625aba87c807ed03f869eacaf5f41b0584cfade376fe39aa118023b539db4a9d0d459e1057f02cd87b8d878a2b294aa009a727f8962e96fada6c6e2682e39fab6cdd9381af281a2d543bd2681a5b8c867f4ba00dc13c6101550c3ee3986e31cb9014830a25a44f11adc394ca900945298264e19140949b6425b2510600e76247f0d3c569a0ae46193752bf92d73ea5fe504166a0bf050540bc9a2b45eadcd0dd1569d185d322ba5bc936f05f8b939dffb46ffb92be6ddd7dc5d0b696e86ae64c63ff808a01'),
	(2, 985614642026976726, '\x28b52ffd607508150b00920a221f6067ab0340c98a8e1e35d2565d1c2b07b2b2815d49a4644ad49f308554b1014a11caef6606a8eaf5ab52654aaaaaaa477e75f5dc2dbcf0cc4ca5fe1f41f670af63590e201a963c8156587c0f81d0e6264c87e910253c9dedf0b2067a59ce7048986c6cf43a7ccc8b7d9cc380604a338b8dc30689c2089ab99888dc2e89cd3078100bde81c045116ba8c1d1dd14f68f31c04291bada0612e010d070b442394630b522279040241889ffe401e0846cf3c8d888b98b104a04ed39fc00af22b17ab0265327305ddd0084d6d09a26d38f138a48a045bf99af903914f2aa8bfed481b23f67350b32365ca307f4931039a65b9310469587b91b887fa70318850de2701ff4815c9dc374857684a9115caa20772f2c52704fdd06a3d5d6f0f72b39a0754b33ea8154ee65d7f838a9acde6bc9dc5e867391e4e7e6061f24bc77ecef53ff3b4365130359c03fc9957371f75a695c52198a02434e7e7e9ecc2a085aab32');
INSERT INTO public._document VALUES
	(1, '99ca18426bda5e2181a3ecb5b833e77a', '/', NULL, false, false, 12, 'a@town.test', '\x010000000300000004000000060000000700000008000000090000000a0000000c0000000d000000f5fffffffbffffff', '\x0100000002000000030000000400000005000000060000000700000008000000090000000a0000000b0000000c000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0010000000c294d3380580062d5cf41d4c1000', NULL, false, NULL),
	(2, '21ec5dfd359a1a402857ecabb4fee128', 'Café', NULL, true, false, 1, '', '\x0c000000', '\x0d000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0002000000c294d3380580062dd34f41c70200', NULL, false, NULL),
	(3, 'f808443f1f908c26933eab795043d781', NULL, NULL, false, false, 1, '', '\xf0ffffff', '\x0e000000', '\x', 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(4, '0056b784a852b28e82db998c9683511d', 'Terms', NULL, false, false, 1, '', '\x01000000', '\x0f000000', '\x6c6177', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0002000000c294d3380580062d9ca78b13724efee901000100', NULL, false, NULL),
	(5, '626890badece5e3ba53942b903c2c38e', '/p20', NULL, false, false, 5, '', '\x0100000007000000080000000c00000011000000', '\x0100000003000000040000000500000010000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0006000000c294d3380580062dc66b46c20600', NULL, false, NULL),
	(6, '5f5e17d24367c0fc402fffcd54229f8f', '/p25', NULL, false, false, 6, '', '\x010000000c0000000f000000120000001300000014000000', '\x040000000500000011000000120000001300000014000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062dcc459ab10800', NULL, false, NULL),
	(7, 'b8e5baf267aff3e6b59cd10f39f6569a', '/p11', NULL, false, false, 5, '', '\x010000000c000000150000001600000017000000', '\x0400000005000000150000001600000017000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0006000000c294d3380580062d14ba0d290600', NULL, false, NULL),
	(8, 'f0ea743cd40d39dd49c21d78def60da3', '/p6', NULL, false, false, 6, '', '\x01000000090000000c000000160000001a0000001b000000', '\x020000000400000005000000160000001800000019000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062d11a4d3bb0800', NULL, false, NULL),
	(9, 'b0ea232155d7a726ecca0bd4e6c03353', '/p14', NULL, false, false, 6, '', '\x0100000007000000080000000c0000001100000019000000', '\x01000000030000000400000005000000100000001a000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062daa46a19e0800', NULL, false, NULL),
	(10, 'b1ba806dcb7b652ee38be72ef2025013', '/p22', NULL, false, false, 8, '', '\x01000000070000000c0000000f0000001300000018000000190000001b000000', '\x0100000004000000050000001200000013000000190000001a0000001b000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x000c000000c294d3380580062dc0dc7f300c00', NULL, false, NULL),
	(11, 'a400b449270293946cc774d8a2e445d4', '/p7', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(12, 'cdcff020272a8d29394889bdb0f3b242', '/p13', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(13, '56aa7a4174b0457e822a52f4449300b4', '/p28', NULL, false, false, 7, '', '\x010000000c000000180000001c0000001d0000001e000000', '\x04000000050000001b0000001c0000001d0000001e000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x000a000000c294d3380580062ddd0f10690a00', NULL, false, NULL),
	(14, 'd7d293db0a14e429b8b08f6e1b506040', '/p17', NULL, false, false, 6, '', '\x010000000c000000110000001a0000001d000000', '\x040000000500000010000000180000001c000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062d879067e50800', NULL, false, NULL),
	(15, '4153a078655db8926fe7d4faaedb59d6', '/p18', NULL, false, false, 8, '', '\x010000000c0000002100000022000000230000002400000025000000', '\x04000000050000001f00000020000000210000002200000023000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x000c000000c294d3380580062db5dee60a0c00', NULL, false, NULL),
	(16, 'f09a6f6525291db5a96e8b056a223aff', '/p34', NULL, false, false, 6, '', '\x010000000c0000001b0000001f0000002000000024000000', '\x040000000500000019000000200000002400000025000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062db05dd8760800', NULL, false, NULL),
	(17, 'b0e4341131630d534358411c3fb46f94', '/p16', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(18, '7dd34efe8e7b5090f0c130729583b430', '/p5', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(19, '90d775573da096d6e898dff4f5b562c9', '/p26', NULL, false, false, 4, '', '\x010000000c0000002600000028000000', '\x04000000050000002600000027000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0004000000c294d3380580062d84faae700400', NULL, false, NULL),
	(20, '1a8d7c136b3461e4808c75cc0109add0', '/p4', NULL, false, false, 3, '', '\x010000000c00000027000000', '\x040000000500000028000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0002000000c294d3380580062dd7ef44100200', NULL, false, NULL),
	(21, '6760fa973e7ac397d3f1bf9cce2089ed', '/p33', NULL, false, false, 3, '', '\x010000000c0000001c000000', '\x04000000050000001e000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0002000000c294d3380580062d669fb0dd0200', NULL, false, NULL),
	(22, 'cca47be2f23cdbaff717f80b5114a6af', '/p19', NULL, false, false, 7, '', '\x010000000c00000017000000190000002a0000002b0000002e000000', '\x0400000005000000150000001a000000290000002a0000002b000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x000a000000c294d3380580062dc4e825320a00', NULL, false, NULL),
	(23, '77ab7b016d190bbbb27ebddde5d917c9', '/p2', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(24, '89c8d41ff7421aa75eb17393d91a6783', '/p27', NULL, false, false, 6, '', '\x010000000c00000021000000230000002c0000002d000000', '\x04000000050000001f000000220000002c0000002d000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062d6fb7fbff0800', NULL, false, NULL),
	(25, 'e97b698bcce8e0da6f2c500952514f15', '/p35', NULL, false, false, 5, '', '\x010000000c00000013000000150000002c000000', '\x040000000500000013000000170000002c000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0006000000c294d3380580062db0bbceff0600', NULL, false, NULL),
	(26, 'df1bba8916c1c0d5c11901823e814a9f', '/p39', NULL, false, false, 6, '', '\x01000000080000000c000000120000001c00000029000000', '\x030000000400000005000000140000001e0000002e000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062de282f1720800', NULL, false, NULL),
	(27, '33751c28d879c35aac53cfd0550a7c3a', '/p1', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(28, '022f6c8bae08e59c1b786c798223b885', '/p21', NULL, false, false, 4, '', '\x010000000c0000001b0000002f000000', '\x0400000005000000190000002f000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0004000000c294d3380580062d1bc407320400', NULL, false, NULL),
	(29, '90bff6a4750935e600370379293e7803', '/p30', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(30, '34632cb5c1bdb04b5bccfdd65e1d52b5', '/p31', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(31, '52459866a9d6552e801fe48b0d516929', '/p36', NULL, false, false, 5, '', '\x010000000c000000130000001a000000', '\x04000000050000000f0000001300000018000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0005000000c294d3380580062de80871eb0500', NULL, false, NULL),
	(32, '0e83cde3a7fc9da1db11632be5f0bb2c', '/p37', NULL, false, false, 6, '', '\x010000000c00000017000000200000002c00000030000000', '\x040000000500000015000000240000002c00000030000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0008000000c294d3380580062d706ff9a50800', NULL, false, NULL),
	(33, '09acf3b023c6f95e6bae7017849ed6da', '/p38', NULL, false, false, 7, '', '\x010000000c0000001400000020000000280000002d0000002f000000', '\x04000000050000001100000024000000270000002d0000002f000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x000a000000c294d3380580062d0742227d0a00', NULL, false, NULL),
	(34, '8aee3bc980d1d115d0b9a39096cff6c0', '/p3', NULL, false, false, 2, '', '\x010000000c000000', '\x0400000005000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000000c294d3380580062d', NULL, false, NULL),
	(35, '0368dc83d112e5d72356b9a78cb6cfc0', 'Lone', NULL, false, false, 1, '', '\x01000000', '\x0f000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0001000000c294d3380580062d9ca78b130100', NULL, false, NULL),
	(36, 'a171d8994743938671d6550a73d02879', 'New terms', NULL, false, false, 2, '', '\x0100000033000000', '\x0f00000031000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0003000000c294d3380580062dc4b55a880300', NULL, false, NULL),
	(37, '208a89f403d2dd75cc39be398567d4cc', 'A page', NULL, false, false, 1, '', '\x01000000', '\x0f000000', '\x', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, '\x0001000000c294d3380580062d9ca78b130100', NULL, false, NULL);
INSERT INTO public._indexed VALUES
	(1, 2327624060944340685),
	(2, 3418758121668032020),
	(3, 4007298130301712713),
	(4, 6123791266039171411),
	(5, 6132666872207945069),
	(6, 6465600097578523482),
	(7, 2551556885371511238),
	(8, 3878370032632368978),
	(9, 8820966469249535584),
	(10, 3523595993611339744),
	(11, 4283726099731951047),
	(12, 5800349176763800316),
	(13, 3497781872525346350),
	(14, 888242819056144003),
	(15, 6510156930885137789),
	(16, 4227350484062448262),
	(17, 6629620884018085061),
	(18, 6039321465131671864),
	(19, 3679751341853069109),
	(20, 4049388736473050001),
	(21, 5724298839074613368),
	(22, 9215872651604672416),
	(23, 8600211182255903987),
	(24, 189862906681765619),
	(25, 8465178701676559891),
	(26, 6192014974958082545),
	(27, 3824075587884554219),
	(28, 1780222544183768229),
	(29, 3493145605675609849),
	(30, 7816182077929852536),
	(31, 3902418101524679445),
	(32, 6361901634047824042),
	(33, 2864890673404051624),
	(34, 8889318076522502117),
	(35, 6412732213193579948);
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
	(14, 16, -8449761335773792555, NULL, NULL, 'css', 'body', '', ''),
	(15, 1, -5441773472269098392, NULL, NULL, 'a', 'body', '', 'to /'),
	(16, 17, 966809499177387980, NULL, NULL, 'a', 'body', '', 'to /p14'),
	(17, 20, -5162642082983245322, NULL, NULL, 'a', 'body', '', 'to /p7'),
	(18, 15, -7542113991751668503, NULL, NULL, 'a', 'body', '', 'to /p11'),
	(19, 19, 6324072149436922867, NULL, NULL, 'a', 'body', '', 'to /p6'),
	(20, 18, -2272521074877066915, NULL, NULL, 'a', 'body', '', 'to /p22'),
	(21, 23, -3673762977517281029, NULL, NULL, 'a', 'body', '', 'to /p28'),
	(22, 22, -2902784254146712327, NULL, NULL, 'a', 'body', '', 'to /p17'),
	(23, 21, -4353355467052004363, NULL, NULL, 'a', 'body', '', 'to /p13'),
	(24, 26, -1113471837792389009, NULL, NULL, 'a', 'body', '', 'to /p34'),
	(25, 27, 4057888428867664612, NULL, NULL, 'a', 'body', '', 'to /p5'),
	(26, 25, 6171573461897204127, NULL, NULL, 'a', 'body', '', 'to /p18'),
	(27, 24, -8590062406129290388, NULL, NULL, 'a', 'body', '', 'to /p16'),
	(28, 29, 2548401159398225785, NULL, NULL, 'a', 'body', '', 'to /p33'),
	(29, 30, -2342262261329553014, NULL, NULL, 'a', 'body', '', 'to /p4'),
	(30, 28, 98179865545291892, NULL, NULL, 'a', 'body', '', 'to /p26'),
	(31, 33, 7863481979993720074, NULL, NULL, 'a', 'body', '', 'to /p19'),
	(32, 36, -3956441453525863157, NULL, NULL, 'a', 'body', '', 'to /p35'),
	(33, 37, 4489395715698689661, NULL, NULL, 'a', 'body', '', 'to /p39'),
	(34, 35, 3011946610904356397, NULL, NULL, 'a', 'body', '', 'to /p27'),
	(35, 34, 5290606972152898483, NULL, NULL, 'a', 'body', '', 'to /p2'),
	(36, 32, 3977183193842843030, NULL, NULL, 'a', 'body', '', 'to /p15'),
	(37, 31, 8674681970513611618, NULL, NULL, 'a', 'body', '', 'to /lost'),
	(38, 38, 1882906007318679942, NULL, NULL, 'a', 'body', '', 'to /gone'),
	(39, 40, 9095603646361648372, NULL, NULL, 'a', 'body', '', 'to /p29'),
	(40, 39, 4307790813619508511, NULL, NULL, 'a', 'body', '', 'to /p1'),
	(41, 42, -8068946351730978001, NULL, NULL, 'a', 'body', '', 'to /p24'),
	(42, 43, -5275178253341133322, NULL, NULL, 'a', 'body', '', 'to /p30'),
	(43, 46, -9070706000069532285, NULL, NULL, 'a', 'body', '', 'to /p37'),
	(44, 44, -4077249044618222006, NULL, NULL, 'a', 'body', '', 'to /p31'),
	(45, 45, -8117646920332625127, NULL, NULL, 'a', 'body', '', 'to /p36'),
	(46, 41, 9003286750919049747, NULL, NULL, 'a', 'body', '', 'to /p21'),
	(47, 47, 7356103973444957612, NULL, NULL, 'a', 'body', '', 'to /p10'),
	(48, 48, 9050266367694170127, NULL, NULL, 'a', 'body', '', 'to /p38'),
	(49, 51, 3786243666229658568, NULL, NULL, 'a', 'body', '', 'to /new');
INSERT INTO public._main_text VALUES
	(1, 1, 16, 2327624060944340685),
	(1, 4, 2, 3418758121668032020),
	(1, 7, 6, 888242819056144003),
	(1, 8, 8, 6629620884018085061),
	(1, 12, 2, 5448704562035239283),
	(1, 15, 6, 6465600097578523482),
	(1, 17, 8, 3878370032632368978),
	(1, 18, 12, 4227350484062448262),
	(1, 19, 8, 2864890673404051624),
	(1, 20, 0, 8889318076522502117),
	(1, 21, 0, 2551556885371511238),
	(1, 22, 8, 3523595993611339744),
	(1, 23, 10, 4049388736473050001),
	(1, 24, 0, 8820966469249535584),
	(1, 25, 12, 4283726099731951047),
	(1, 26, 8, 8465178701676559891),
	(1, 27, 0, 6361901634047824042),
	(1, 28, 4, 6039321465131671864),
	(1, 29, 2, 189862906681765619),
	(1, 30, 2, 3902418101524679445),
	(1, 33, 10, 5800349176763800316),
	(1, 34, 0, 3497781872525346350),
	(1, 35, 8, 3679751341853069109),
	(1, 36, 6, 6192014974958082545),
	(1, 37, 8, 7816182077929852536),
	(1, 39, 0, 6132666872207945069),
	(1, 41, 4, 6510156930885137789),
	(1, 43, 0, 9215872651604672416),
	(1, 44, 0, 8600211182255903987),
	(1, 45, 5, 3824075587884554219),
	(1, 46, 8, 1780222544183768229),
	(1, 48, 10, 3493145605675609849),
	(1, 49, 0, 5724298839074613368),
	(1, 50, 1, 4007298130301712713),
	(2, 1, 16, 2327624060944340685),
	(2, 4, 2, 3418758121668032020),
	(2, 7, 6, 888242819056144003),
	(2, 8, 8, 6629620884018085061),
	(2, 12, 3, 6412732213193579948),
	(2, 15, 6, 6465600097578523482),
	(2, 17, 8, 3878370032632368978),
	(2, 18, 12, 4227350484062448262),
	(2, 19, 8, 2864890673404051624),
	(2, 20, 0, 8889318076522502117),
	(2, 21, 0, 2551556885371511238),
	(2, 22, 8, 3523595993611339744),
	(2, 23, 10, 4049388736473050001),
	(2, 51, 1, 6123791266039171411),
	(2, 24, 0, 8820966469249535584),
	(2, 25, 12, 4283726099731951047),
	(2, 26, 8, 8465178701676559891),
	(2, 27, 0, 6361901634047824042),
	(2, 28, 4, 6039321465131671864),
	(2, 29, 2, 189862906681765619),
	(2, 30, 2, 3902418101524679445),
	(2, 35, 8, 3679751341853069109),
	(2, 33, 10, 5800349176763800316),
	(2, 34, 0, 3497781872525346350),
	(2, 36, 6, 6192014974958082545),
	(2, 39, 0, 6132666872207945069),
	(2, 44, 0, 8600211182255903987),
	(2, 37, 8, 7816182077929852536),
	(2, 45, 5, 3824075587884554219),
	(2, 41, 4, 6510156930885137789),
	(2, 43, 0, 9215872651604672416),
	(2, 46, 8, 1780222544183768229),
	(2, 48, 10, 3493145605675609849),
	(2, 49, 0, 5724298839074613368),
	(2, 50, 1, 4007298130301712713);
INSERT INTO public._rank VALUES
	(1, 1, 0.2785265243046134, 31, 5),
	(1, 4, 0.0518949636800022, 1, 1),
	(1, 7, 0.05684758970797977, 3, 4),
	(1, 8, 0.06815524068017349, 4, 6),
	(1, 12, 0.1999928392073902, 32, 1),
	(1, 15, 0.06575816919701169, 4, 5),
	(1, 17, 0.019742661776412512, 2, 5),
	(1, 18, 0.015024691995038728, 2, 8),
	(1, 19, 0.01843416162379316, 4, 6),
	(1, 20, 0.014847503693483456, 2, 2),
	(1, 21, 0.02073093858630768, 4, 2),
	(1, 22, 0.018335849537064394, 2, 5),
	(1, 23, 0.017468822737920553, 3, 6),
	(1, 24, 0.008616577959007115, 2, 2),
	(1, 25, 0.010462057248654871, 3, 7),
	(1, 26, 0.011587490489223914, 3, 5),
	(1, 27, 0.011864198008702384, 4, 2),
	(1, 28, 0.010716350797886114, 3, 3),
	(1, 29, 0.010137298856042615, 2, 3),
	(1, 30, 0.007020204434047874, 1, 3),
	(1, 33, 0.006804541237109975, 2, 6),
	(1, 34, 0.009212946737138385, 4, 2),
	(1, 35, 0.005815847211282293, 1, 5),
	(1, 36, 0.007785720594214717, 2, 5),
	(1, 37, 0.005815847211282293, 1, 6),
	(1, 39, 0.00653451246832964, 1, 2),
	(1, 41, 0.0053693662336442806, 1, 4),
	(1, 43, 0.005509431220677304, 1, 2),
	(1, 44, 0.007638223828437533, 3, 2),
	(1, 45, 0.006180871957916689, 2, 4),
	(1, 46, 0.005509431220677304, 1, 6),
	(1, 48, 0.0053259573017437525, 1, 7),
	(1, 49, 0.006333168256789378, 2, 2),
	(2, 1, 0.24997746984769223, 32, 5),
	(2, 4, 0.04690793456678838, 1, 1),
	(2, 7, 0.0514913232793715, 3, 4),
	(2, 8, 0.06174627456329558, 4, 6),
	(2, 12, 0.1839582275872002, 32, 2),
	(2, 15, 0.05957308897164376, 4, 5),
	(2, 17, 0.018239292789471798, 2, 5),
	(2, 18, 0.013954907628812584, 2, 8),
	(2, 19, 0.017188634616024517, 4, 6),
	(2, 20, 0.01378677671603902, 2, 2),
	(2, 21, 0.019336963857006697, 4, 2),
	(2, 22, 0.016974246401938335, 2, 5),
	(2, 23, 0.016227118270986315, 3, 6),
	(2, 24, 0.008193315398770998, 2, 2),
	(2, 25, 0.009926185629412573, 3, 7),
	(2, 26, 0.01100623035573354, 3, 5),
	(2, 27, 0.011307187104829997, 4, 2),
	(2, 28, 0.010225291854357915, 3, 3),
	(2, 29, 0.009596228351839917, 2, 3),
	(2, 30, 0.0067106064622673555, 1, 3),
	(2, 33, 0.006571992078107216, 2, 6),
	(2, 34, 0.008872665749926036, 4, 2),
	(2, 35, 0.005617087246414196, 1, 5),
	(2, 36, 0.007488146406355516, 2, 5),
	(2, 37, 0.005617087246414196, 1, 6),
	(2, 39, 0.006313103203289776, 1, 2),
	(2, 41, 0.005207518732293202, 1, 4),
	(2, 43, 0.00534279691682946, 1, 2),
	(2, 44, 0.007396550656181482, 3, 2),
	(2, 45, 0.0059942926512126585, 2, 4),
	(2, 46, 0.00534279691682946, 1, 6),
	(2, 48, 0.005168660935815588, 1, 7),
	(2, 49, 0.006145985550189961, 2, 2),
	(2, 51, 0.08259401145665791, 1, 1);
INSERT INTO public._reference VALUES
	(1, 1, 0, true, 4, 6, 1, '[5]'),
	(1, 3, 0, true, 9, 10, 1, '[9]'),
	(1, 4, 0, true, 6, 7, 1, '[6]'),
	(1, 5, 0, false, 12, 12, 2, '[23]'),
	(1, 6, 0, true, 7, 8, 1, '[7]'),
	(1, 7, 0, true, 1, 3, 1, '[2]'),
	(1, 8, 0, true, 3, 5, 1, '[4]'),
	(1, 9, 0, true, 2, 4, 1, '[3]'),
	(1, 10, 0, true, 8, 9, 1, '[8]'),
	(1, 11, 0, false, 11, 12, 1, '[11]'),
	(1, 12, 0, true, 5, 6, 2, '[11]'),
	(1, 13, 0, true, 10, 11, 1, '[10]'),
	(2, 12, 0, true, 13, 3, 1, '[2]'),
	(3, 16, 0, false, 14, 2, 1, '[1]'),
	(4, 1, 0, true, 15, 3, 1, '[2]'),
	(5, 1, 0, true, 4, 6, 1, '[5]'),
	(5, 7, 0, true, 1, 5, 1, '[4]'),
	(5, 8, 0, true, 3, 4, 1, '[3]'),
	(5, 12, 0, true, 5, 6, 2, '[11]'),
	(5, 17, 0, true, 16, 3, 1, '[2]'),
	(6, 1, 0, true, 4, 7, 1, '[6]'),
	(6, 12, 0, true, 5, 7, 2, '[13]'),
	(6, 15, 0, true, 18, 4, 1, '[3]'),
	(6, 18, 0, true, 20, 6, 1, '[5]'),
	(6, 19, 0, true, 19, 5, 1, '[4]'),
	(6, 20, 0, true, 17, 3, 1, '[2]'),
	(7, 1, 0, true, 4, 6, 1, '[5]'),
	(7, 12, 0, true, 5, 6, 2, '[11]'),
	(7, 21, 0, true, 23, 5, 1, '[4]'),
	(7, 22, 0, true, 22, 4, 1, '[3]'),
	(7, 23, 0, true, 21, 3, 1, '[2]'),
	(8, 1, 0, true, 4, 7, 1, '[6]'),
	(8, 9, 0, true, 2, 6, 1, '[5]'),
	(8, 12, 0, true, 5, 7, 2, '[13]'),
	(8, 22, 0, true, 22, 3, 1, '[2]'),
	(8, 26, 0, true, 24, 4, 1, '[3]'),
	(8, 27, 0, true, 25, 5, 1, '[4]'),
	(9, 1, 0, true, 4, 7, 1, '[6]'),
	(9, 7, 0, true, 1, 3, 1, '[2]'),
	(9, 8, 0, true, 3, 6, 1, '[5]'),
	(9, 12, 0, true, 5, 7, 2, '[13]'),
	(9, 17, 0, true, 16, 4, 1, '[3]'),
	(9, 25, 0, true, 26, 5, 1, '[4]'),
	(10, 1, 0, true, 4, 9, 1, '[8]'),
	(10, 7, 0, true, 1, 3, 1, '[2]'),
	(10, 12, 0, true, 5, 9, 2, '[17]'),
	(10, 15, 0, true, 18, 6, 1, '[5]'),
	(10, 19, 0, true, 19, 4, 1, '[3]'),
	(10, 24, 0, true, 27, 5, 1, '[4]'),
	(10, 25, 0, true, 26, 8, 1, '[7]'),
	(10, 27, 0, true, 25, 7, 1, '[6]'),
	(11, 1, 0, true, 4, 3, 1, '[2]'),
	(11, 12, 0, true, 5, 3, 2, '[5]'),
	(12, 1, 0, true, 4, 3, 1, '[2]'),
	(12, 12, 0, true, 5, 3, 2, '[5]'),
	(13, 1, 0, true, 4, 8, 1, '[7]'),
	(13, 12, 0, true, 5, 8, 2, '[15]'),
	(13, 24, 0, true, 27, 5, 1, '[3,4]'),
	(13, 28, 0, true, 30, 7, 1, '[6]'),
	(13, 29, 0, true, 28, 3, 1, '[2]'),
	(13, 30, 0, true, 29, 6, 1, '[5]'),
	(14, 1, 0, true, 4, 7, 1, '[6]'),
	(14, 12, 0, true, 5, 7, 2, '[13]'),
	(14, 17, 0, true, 16, 6, 1, '[4,5]'),
	(14, 26, 0, true, 24, 4, 1, '[3]'),
	(14, 29, 0, true, 28, 3, 1, '[2]'),
	(15, 1, 0, true, 4, 9, 1, '[8]'),
	(15, 12, 0, true, 5, 9, 2, '[17]'),
	(15, 33, 0, true, 31, 6, 1, '[2,5]'),
	(15, 34, 0, true, 35, 8, 1, '[7]'),
	(15, 35, 0, true, 34, 7, 1, '[6]'),
	(15, 36, 0, true, 32, 4, 1, '[3]'),
	(15, 37, 0, true, 33, 5, 1, '[4]'),
	(16, 1, 0, true, 4, 7, 1, '[6]'),
	(16, 12, 0, true, 5, 7, 2, '[13]'),
	(16, 27, 0, true, 25, 4, 1, '[3]'),
	(16, 31, 0, true, 37, 6, 1, '[5]'),
	(16, 32, 0, true, 36, 3, 1, '[2]'),
	(16, 36, 0, true, 32, 5, 1, '[4]'),
	(17, 1, 0, true, 4, 3, 1, '[2]'),
	(17, 12, 0, true, 5, 3, 2, '[5]'),
	(18, 1, 0, true, 4, 3, 1, '[2]'),
	(18, 12, 0, true, 5, 3, 2, '[5]'),
	(19, 1, 0, true, 4, 5, 1, '[4]'),
	(19, 12, 0, true, 5, 5, 2, '[9]'),
	(19, 38, 0, true, 38, 3, 1, '[2]'),
	(19, 40, 0, true, 39, 4, 1, '[3]'),
	(20, 1, 0, true, 4, 4, 1, '[3]'),
	(20, 12, 0, true, 5, 4, 2, '[7]'),
	(20, 39, 0, true, 40, 3, 1, '[2]'),
	(21, 1, 0, true, 4, 4, 1, '[3]'),
	(21, 12, 0, true, 5, 4, 2, '[7]'),
	(21, 28, 0, true, 30, 3, 1, '[2]'),
	(22, 1, 0, true, 4, 8, 1, '[7]'),
	(22, 12, 0, true, 5, 8, 2, '[15]'),
	(22, 23, 0, true, 21, 4, 1, '[3]'),
	(22, 25, 0, true, 26, 5, 1, '[4]'),
	(22, 42, 0, true, 41, 3, 1, '[2]'),
	(22, 43, 0, true, 42, 6, 1, '[5]'),
	(22, 46, 0, true, 43, 7, 1, '[6]');
INSERT INTO public._reference VALUES
	(23, 1, 0, true, 4, 3, 1, '[2]'),
	(23, 12, 0, true, 5, 3, 2, '[5]'),
	(24, 1, 0, true, 4, 7, 1, '[6]'),
	(24, 12, 0, true, 5, 7, 2, '[13]'),
	(24, 33, 0, true, 31, 5, 1, '[4]'),
	(24, 35, 0, true, 34, 3, 1, '[2]'),
	(24, 44, 0, true, 44, 4, 1, '[3]'),
	(24, 45, 0, true, 45, 6, 1, '[5]'),
	(25, 1, 0, true, 4, 6, 1, '[5]'),
	(25, 12, 0, true, 5, 6, 2, '[11]'),
	(25, 19, 0, true, 19, 4, 1, '[3]'),
	(25, 21, 0, true, 23, 3, 1, '[2]'),
	(25, 44, 0, true, 44, 5, 1, '[4]'),
	(26, 1, 0, true, 4, 7, 1, '[6]'),
	(26, 8, 0, true, 3, 6, 1, '[5]'),
	(26, 12, 0, true, 5, 7, 2, '[13]'),
	(26, 18, 0, true, 20, 3, 1, '[2]'),
	(26, 28, 0, true, 30, 5, 1, '[4]'),
	(26, 41, 0, true, 46, 4, 1, '[3]'),
	(27, 1, 0, true, 4, 3, 1, '[2]'),
	(27, 12, 0, true, 5, 3, 2, '[5]'),
	(28, 1, 0, true, 4, 5, 1, '[4]'),
	(28, 12, 0, true, 5, 5, 2, '[9]'),
	(28, 27, 0, true, 25, 3, 1, '[2]'),
	(28, 47, 0, true, 47, 4, 1, '[3]'),
	(29, 1, 0, true, 4, 3, 1, '[2]'),
	(29, 12, 0, true, 5, 3, 2, '[5]'),
	(30, 1, 0, true, 4, 3, 1, '[2]'),
	(30, 12, 0, true, 5, 3, 2, '[5]'),
	(31, 1, 0, true, 4, 6, 1, '[70,5]'),
	(31, 12, 0, true, 5, 6, 2, '[11]'),
	(31, 19, 0, true, 19, 4, 1, '[3]'),
	(31, 26, 0, true, 24, 3, 1, '[2]'),
	(32, 1, 0, true, 4, 7, 1, '[6]'),
	(32, 12, 0, true, 5, 7, 2, '[13]'),
	(32, 23, 0, true, 21, 4, 1, '[3]'),
	(32, 32, 0, true, 36, 3, 1, '[2]'),
	(32, 44, 0, true, 44, 6, 1, '[5]'),
	(32, 48, 0, true, 48, 5, 1, '[4]'),
	(33, 1, 0, true, 4, 8, 1, '[7]'),
	(33, 12, 0, true, 5, 8, 2, '[15]'),
	(33, 20, 0, true, 17, 7, 1, '[6]'),
	(33, 32, 0, true, 36, 6, 1, '[5]'),
	(33, 40, 0, true, 39, 4, 1, '[3]'),
	(33, 45, 0, true, 45, 3, 1, '[2]'),
	(33, 47, 0, true, 47, 5, 1, '[4]'),
	(34, 1, 0, true, 4, 3, 1, '[2]'),
	(34, 12, 0, true, 5, 3, 2, '[5]'),
	(35, 1, 0, true, 15, 3, 1, '[2]'),
	(36, 1, 0, true, 15, 3, 1, '[2]'),
	(36, 51, 0, true, 49, 4, 1, '[3]'),
	(37, 1, 0, true, 15, 3, 1, '[2]');
INSERT INTO public._response VALUES
	(1, 1, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"7a1c4e07f456328d6dd5c1ac9b8e76029f2a7e9a"'),
	(2, 2, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"9660e7b25e4364094847833d0212769d10da235f"'),
	(3, 3, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/css
etag:"ba71ee4b6808e7508f8e7f78428882b7e80b627a"'),
	(4, 4, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"5aee4ecf7de6a283afdf875d277df36c8f224fb7"'),
	(5, 5, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"b20380ccb16276310b15f3922169fc748c7deec9"'),
	(6, 6, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"a4c55b785ae697fe76b05720c1bb895e3e6d4dfb"'),
	(7, 7, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"a2fdcfe1ff2e3cb12ed0f9d40c4e662a51e0ea65"'),
	(8, 8, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"f20d61bdeb34f85f8bae51e83fc471421575f890"'),
	(9, 9, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"f58b033de900132ae4cf005dfd47b642b56410b1"'),
	(10, 10, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"9f87cdf74b248994d452c0b7d79c7708e58b8b46"'),
	(11, 11, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"419c850be0b24f6e044be3bdb20addb88b849d56"'),
	(12, 12, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"65131c605baff83ee356310bd08b801836ec21e2"'),
	(13, 13, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"9892237e46669bfa9a5c7b707ddbbf3966f9a4f2"'),
	(14, 14, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"0e77425484cd55b3663318dec2dfdefbef7490da"'),
	(15, 15, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"55f0aa9a6bda89e8e8076c94540f83cf33da8b2c"'),
	(16, 16, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"7c76183f4f727d56e80979f89feab723ba318241"'),
	(17, 17, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"6faa0b237dec08c0fb3db19ee15cd0e71ed34f55"'),
	(18, 18, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"12117d6e3d5993dfaa1defcdcb040c2b45830ef2"'),
	(19, 19, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"779ce09514f63595f1c8462f3847dcf732bd0e0f"'),
	(20, 20, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"3ccdc422a73ae2a3e3b9fe4096d18ac1a2bdfac3"'),
	(21, 21, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"7d0b016fc75cc3cce141bd892cbaf571104b52fc"'),
	(22, 22, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"cf7e3bbc8c05da50f1b5f827ba29567ffee375c8"'),
	(23, 23, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"7959c9ee8b87314d7726b7807567305bed4c8c8d"'),
	(24, 24, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"9f0b27e67365cb7029364ef6c1c8cb317a32971c"'),
	(25, 25, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"72b8488a983e28b4b4794652caa47e4bc337f5f2"'),
	(26, 26, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"6b1a946179222df749cd87bd4e2cf97d750817ff"'),
	(27, 27, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"a718ca67a3e1bd13dcd3afe719a299b07250fbe8"'),
	(28, 28, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"19bae7b1ce67c46ea33dab9118f573e0afc9226a"'),
	(29, 29, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"14d1ccc4948333432ddf4ffe8879bc620d009272"'),
	(30, 30, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"a58f0c986990a7018443fe823709a3921c181ea5"'),
	(31, 31, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"b9463e28b28853f0ccfa1da7b3f016f4dacd387a"'),
	(32, 32, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"a8994b8194898328d2b52d9c38789a380e78f366"'),
	(33, 33, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"0946c73d344a284104cbac1daaf03b4212ba2522"'),
	(34, 34, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"642485b3fb9d546ff687e2f58a4f17d5b2c8d691"'),
	(35, 35, 200, '2027-01-04T11:48:37Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:37 GMT
content-type:text/html
etag:"d37a770e5172202f6de172aeec9dcf6ce9e75693"'),
	(36, 36, 200, '2027-01-04T11:48:38Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:38 GMT
content-type:text/html
etag:"4845da6cc0afae9b9f556b17b0735f9d4f82aeb3"'),
	(37, 37, 200, '2027-01-04T11:48:38Z', 'server:BaseHTTP/0.6 Python/3.11.6
date:Mon, 04 Jan 2027 11:48:38 GMT
content-type:text/html
etag:"858af30f839194d4a46468b6a0144c9a34c35b7f"');
INSERT INTO public._search VALUES
	(1, '''a'':21 ''a9'':10 ''c3'':9 ''caf'':8 ''http'':16 ''mailto'':20 ''old'':12 ''other'':17 ''p20'':2 ''p25'':6 ''p9'':4 ''private'':14 ''test'':18,23 ''to'':1,3,5,7,11,13,15,19 ''town'':22'),
	(2, '''cafe'':1A ''none'':4 ''terms'':3 ''to'':2'),
	(3, '''lone'':1A ''to'':2'),
	(4, '''a'':1A ''page'':2A ''to'':3'),
	(5, '''p1'':1A'),
	(6, '''p11'':1A ''p13'':7 ''p17'':5 ''p28'':3 ''to'':2,4,6'),
	(7, '''p13'':1A'),
	(8, '''p14'':1A,5 ''p18'':7 ''p20'':3 ''p25'':9 ''to'':2,4,6,8'),
	(9, '''p16'':1A'),
	(10, '''p14'':7,9 ''p17'':1A ''p33'':3 ''p34'':5 ''to'':2,4,6,8'),
	(11, '''p18'':1A ''p19'':3,9 ''p2'':13 ''p27'':11 ''p35'':5 ''p39'':7 ''to'':2,4,6,8,10,12'),
	(12, '''p18'':7 ''p19'':1A ''p24'':3 ''p28'':5 ''p30'':9 ''p37'':11 ''to'':2,4,6,8,10'),
	(13, '''p2'':1A'),
	(14, '''p14'':3 ''p20'':1A,7 ''p25'':5 ''to'':2,4,6'),
	(15, '''p10'':5 ''p21'':1A ''p5'':3 ''to'':2,4'),
	(16, '''p11'':9 ''p16'':7 ''p18'':13 ''p20'':3 ''p22'':1A ''p5'':11 ''p6'':5 ''to'':2,4,6,8,10,12'),
	(17, '''p11'':5 ''p22'':9 ''p25'':1A ''p6'':7 ''p7'':3 ''to'':2,4,6,8'),
	(18, '''gone'':3 ''p26'':1A ''p29'':5 ''to'':2,4'),
	(19, '''p19'':7 ''p27'':1A,3 ''p31'':5 ''p36'':9 ''to'':2,4,6,8'),
	(20, '''p16'':5,7 ''p26'':11 ''p28'':1A ''p33'':3 ''p4'':9 ''to'':2,4,6,8,10'),
	(21, '''p3'':1A'),
	(22, '''p30'':1A'),
	(23, '''p31'':1A'),
	(24, '''p26'':3 ''p33'':1A ''to'':2'),
	(25, '''lost'':9 ''p15'':3 ''p34'':1A ''p35'':7 ''p5'':5 ''to'':2,4,6,8'),
	(26, '''p13'':3 ''p31'':7 ''p35'':1A ''p6'':5 ''to'':2,4,6'),
	(27, '''p34'':3 ''p36'':1A ''p6'':5 ''to'':2,4,6'),
	(28, '''p15'':3 ''p28'':5 ''p31'':9 ''p37'':1A ''p38'':7 ''to'':2,4,6,8'),
	(29, '''p10'':7 ''p15'':9 ''p29'':5 ''p36'':3 ''p38'':1A ''p7'':11 ''to'':2,4,6,8,10'),
	(30, '''p21'':5 ''p22'':3 ''p25'':9 ''p26'':7 ''p39'':1A ''to'':2,4,6,8'),
	(31, '''p1'':3 ''p4'':1A ''to'':2'),
	(32, '''p5'':1A'),
	(33, '''p17'':3 ''p34'':5 ''p5'':7 ''p6'':1A ''p9'':9 ''to'':2,4,6,8'),
	(34, '''p7'':1A'),
	(35, '''new'':1A,5 ''terms'':2A ''to'':3,4');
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
	(15, 'http://town.test/p11'),
	(16, 'http://town.test/lost.png'),
	(17, 'http://town.test/p14'),
	(18, 'http://town.test/p22'),
	(19, 'http://town.test/p6'),
	(20, 'http://town.test/p7'),
	(21, 'http://town.test/p13'),
	(22, 'http://town.test/p17'),
	(23, 'http://town.test/p28'),
	(24, 'http://town.test/p16'),
	(25, 'http://town.test/p18'),
	(26, 'http://town.test/p34'),
	(27, 'http://town.test/p5'),
	(28, 'http://town.test/p26'),
	(29, 'http://town.test/p33'),
	(30, 'http://town.test/p4'),
	(31, 'http://town.test/lost'),
	(32, 'http://town.test/p15'),
	(33, 'http://town.test/p19'),
	(34, 'http://town.test/p2'),
	(35, 'http://town.test/p27'),
	(36, 'http://town.test/p35'),
	(37, 'http://town.test/p39'),
	(38, 'http://town.test/gone'),
	(39, 'http://town.test/p1'),
	(40, 'http://town.test/p29'),
	(41, 'http://town.test/p21'),
	(42, 'http://town.test/p24'),
	(43, 'http://town.test/p30'),
	(44, 'http://town.test/p31'),
	(45, 'http://town.test/p36'),
	(46, 'http://town.test/p37'),
	(47, 'http://town.test/p10'),
	(48, 'http://town.test/p38'),
	(49, 'http://town.test/p3'),
	(50, 'http://town.test/lone'),
	(51, 'http://town.test/new');
INSERT INTO public._visit VALUES
	(1, 1, 0, NULL, true, 2, 'ok', 1, true, false, 1, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 496, 0, '2027-01-04T11:48:37Z', '"7a1c4e07f456328d6dd5c1ac9b8e76029f2a7e9a"', NULL, 512784983102017805, NULL, 1, NULL, NULL),
	(1, 3, 536870912, 1, false, 14, 'skipped', 3, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'external', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 13, 536870912, 1, false, NULL, 'skipped', 13, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'other scheme', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 4, 32, 1, true, 2, 'ok', 4, true, false, 2, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 111, 1, '2027-01-04T11:48:37Z', '"9660e7b25e4364094847833d0212769d10da235f"', NULL, 6472399202810369945, NULL, 2, NULL, 0),
	(1, 5, 536870912, 1, true, 2, 'broken', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 10, 32, 1, true, 2, 'blocked', 10, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'robots.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 6, 32, 1, true, 2, 'redirect', 12, false, false, NULL, NULL, 12, NULL, 12, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 9, 32, 1, true, 2, 'redirect', 15, false, false, NULL, NULL, 15, NULL, 15, NULL, 1, 301, NULL, 'text/html', 0, 3, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 7, 32, 1, true, 2, 'ok', 7, true, false, 5, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-04T11:48:37Z', '"b20380ccb16276310b15f3922169fc748c7deec9"', NULL, 8745706427647411497, NULL, 5, NULL, 6048658686719512415),
	(1, 8, 32, 1, true, 2, 'ok', 8, true, false, 6, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 207, 2, '2027-01-04T11:48:37Z', '"a4c55b785ae697fe76b05720c1bb895e3e6d4dfb"', NULL, 4648887596799527171, NULL, 6, NULL, 6048658686719512415),
	(1, 11, 536870912, 1, true, 2, 'ok', 11, false, false, 3, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/css', 31, 0, '2027-01-04T11:48:37Z', '"ba71ee4b6808e7508f8e7f78428882b7e80b627a"', NULL, 5023363881208815174, NULL, 3, NULL, NULL),
	(1, 15, 33, 9, true, 2, 'ok', 15, true, false, 7, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-04T11:48:37Z', '"a2fdcfe1ff2e3cb12ed0f9d40c4e662a51e0ea65"', NULL, 6026671057597938489, NULL, 7, NULL, 6048658686719512415),
	(1, 16, 536870944, 11, true, 2, 'broken', 16, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 2, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 17, 64, 7, true, 2, 'ok', 17, true, false, 9, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 2, '2027-01-04T11:48:37Z', '"f58b033de900132ae4cf005dfd47b642b56410b1"', NULL, 842384714239711239, NULL, 9, NULL, 6048658686719512415),
	(1, 18, 64, 8, true, 2, 'ok', 18, true, false, 10, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 261, 0, '2027-01-04T11:48:37Z', '"9f87cdf74b248994d452c0b7d79c7708e58b8b46"', NULL, 3334757872485872949, NULL, 10, NULL, 6048658686719512415),
	(1, 19, 64, 8, true, 2, 'ok', 19, true, false, 8, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 206, 0, '2027-01-04T11:48:37Z', '"f20d61bdeb34f85f8bae51e83fc471421575f890"', NULL, 8694746743956030293, NULL, 8, NULL, 6048658686719512415),
	(1, 20, 64, 8, true, 2, 'ok', 20, true, false, 11, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 4, '2027-01-04T11:48:37Z', '"419c850be0b24f6e044be3bdb20addb88b849d56"', NULL, 432749569286412705, NULL, 11, NULL, 6048658686719512415),
	(1, 21, 64, 15, true, 2, 'ok', 21, true, false, 12, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-04T11:48:37Z', '"65131c605baff83ee356310bd08b801836ec21e2"', NULL, 4863450704711066403, NULL, 12, NULL, 6048658686719512415),
	(1, 22, 64, 15, true, 2, 'ok', 22, true, false, 14, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-04T11:48:37Z', '"0e77425484cd55b3663318dec2dfdefbef7490da"', NULL, 3125453489590874482, NULL, 14, NULL, 6048658686719512415),
	(1, 23, 64, 15, true, 2, 'ok', 23, true, false, 13, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 1, '2027-01-04T11:48:37Z', '"9892237e46669bfa9a5c7b707ddbbf3966f9a4f2"', NULL, 1612778244268128995, NULL, 13, NULL, 6048658686719512415),
	(1, 24, 96, 18, true, 2, 'ok', 24, true, false, 17, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 0, '2027-01-04T11:48:37Z', '"6faa0b237dec08c0fb3db19ee15cd0e71ed34f55"', NULL, 3860865826232015089, NULL, 17, NULL, 6048658686719512415),
	(1, 25, 96, 17, true, 2, 'ok', 25, true, false, 15, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 263, 1, '2027-01-04T11:48:37Z', '"55f0aa9a6bda89e8e8076c94540f83cf33da8b2c"', NULL, 132295726660307852, NULL, 15, NULL, 6048658686719512415),
	(1, 26, 96, 19, true, 2, 'ok', 26, true, false, 16, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 2, '2027-01-04T11:48:37Z', '"7c76183f4f727d56e80979f89feab723ba318241"', NULL, 763528590418970946, NULL, 16, NULL, NULL),
	(1, 27, 96, 19, true, 2, 'ok', 27, true, false, 18, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-04T11:48:37Z', '"12117d6e3d5993dfaa1defcdcb040c2b45830ef2"', NULL, 7177998259962971467, NULL, 18, NULL, 6048658686719512415),
	(1, 28, 96, 23, true, 2, 'ok', 28, true, false, 19, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 159, 1, '2027-01-04T11:48:37Z', '"779ce09514f63595f1c8462f3847dcf732bd0e0f"', NULL, 6381973363997625866, NULL, 19, NULL, NULL),
	(1, 29, 96, 23, true, 2, 'ok', 29, true, false, 21, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 130, 1, '2027-01-04T11:48:37Z', '"7d0b016fc75cc3cce141bd892cbaf571104b52fc"', NULL, 427975478570492485, NULL, 21, NULL, 6048658686719512415),
	(1, 30, 96, 23, true, 2, 'ok', 30, true, false, 20, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 127, 1, '2027-01-04T11:48:37Z', '"3ccdc422a73ae2a3e3b9fe4096d18ac1a2bdfac3"', NULL, 5942509632644443903, NULL, 20, NULL, 6048658686719512415),
	(1, 31, 128, 26, true, 2, 'broken', 31, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 32, 128, 26, true, 2, 'redirect', 34, false, false, NULL, NULL, 34, NULL, 34, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 33, 128, 25, true, 2, 'ok', 33, true, false, 22, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 238, 1, '2027-01-04T11:48:37Z', '"cf7e3bbc8c05da50f1b5f827ba29567ffee375c8"', NULL, 2095052558120694367, NULL, 22, NULL, 6048658686719512415),
	(1, 34, 128, 25, true, 2, 'ok', 34, true, false, 23, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-04T11:48:37Z', '"7959c9ee8b87314d7726b7807567305bed4c8c8d"', NULL, 8621010268474384325, NULL, 23, NULL, 6048658686719512415),
	(1, 35, 128, 25, true, 2, 'ok', 35, true, false, 24, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 2, '2027-01-04T11:48:37Z', '"9f0b27e67365cb7029364ef6c1c8cb317a32971c"', NULL, 7874587583538196509, NULL, 24, NULL, 6048658686719512415),
	(1, 36, 128, 25, true, 2, 'ok', 36, true, false, 25, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 182, 1, '2027-01-04T11:48:37Z', '"72b8488a983e28b4b4794652caa47e4bc337f5f2"', NULL, 631427933658904972, NULL, 25, NULL, 6048658686719512415),
	(1, 37, 128, 25, true, 2, 'ok', 37, true, false, 26, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:37Z', '"6b1a946179222df749cd87bd4e2cf97d750817ff"', NULL, 4039783567607115614, NULL, 26, NULL, 6048658686719512415),
	(1, 38, 128, 28, true, 2, 'broken', 38, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 39, 128, 30, true, 2, 'ok', 39, true, false, 27, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-04T11:48:37Z', '"a718ca67a3e1bd13dcd3afe719a299b07250fbe8"', NULL, 5356907842389046603, NULL, 27, NULL, 6048658686719512415),
	(1, 41, 160, 37, true, 2, 'ok', 41, true, false, 28, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 155, 0, '2027-01-04T11:48:37Z', '"19bae7b1ce67c46ea33dab9118f573e0afc9226a"', NULL, 5154293609315450037, NULL, 28, NULL, 6048658686719512415),
	(1, 40, 128, 28, true, 2, 'redirect', 21, false, false, NULL, NULL, 21, NULL, 21, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, 43, 160, 33, true, 2, 'ok', 43, true, false, 29, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-04T11:48:37Z', '"14d1ccc4948333432ddf4ffe8879bc620d009272"', NULL, 5632223399537870923, NULL, 29, NULL, 6048658686719512415),
	(1, 44, 160, 35, true, 2, 'ok', 44, true, false, 30, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 3, '2027-01-04T11:48:37Z', '"a58f0c986990a7018443fe823709a3921c181ea5"', NULL, 6516015066214043881, NULL, 30, NULL, 6048658686719512415),
	(1, 45, 160, 35, true, 2, 'ok', 45, true, false, 31, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 176, 2, '2027-01-04T11:48:37Z', '"b9463e28b28853f0ccfa1da7b3f016f4dacd387a"', NULL, 7716462705834426309, NULL, 31, NULL, 6048658686719512415),
	(1, 47, 192, 41, true, 2, 'redirect', 49, false, false, NULL, NULL, 49, NULL, 49, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, 6048658686719512415),
	(1, 12, 32, 1, true, 2, 'ok', 12, true, true, 4, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 76, 3, '2027-01-04T11:48:37Z', '"5aee4ecf7de6a283afdf875d277df36c8f224fb7"', NULL, 5457578489840490044, NULL, 4, NULL, NULL),
	(1, 42, 160, 33, true, 2, 'redirect', 1, false, false, NULL, NULL, 1, NULL, 1, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-04T11:48:37Z', NULL, NULL, NULL, NULL, NULL, NULL, 6048658686719512415),
	(1, 46, 160, 33, true, 2, 'ok', 46, true, false, 32, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:37Z', '"a8994b8194898328d2b52d9c38789a380e78f366"', NULL, 4608528401329095488, NULL, 32, NULL, 6048658686719512415),
	(1, 48, 192, 46, true, 2, 'ok', 48, true, false, 33, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 0, '2027-01-04T11:48:37Z', '"0946c73d344a284104cbac1daaf03b4212ba2522"', NULL, 3925218497439381219, NULL, 33, NULL, 6048658686719512415),
	(1, 49, 193, 47, true, 2, 'ok', 49, true, false, 34, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-04T11:48:37Z', '"642485b3fb9d546ff687e2f58a4f17d5b2c8d691"', NULL, 5767977795131001032, NULL, 34, NULL, 6048658686719512415),
	(1, 50, 268435456, NULL, true, 2, 'ok', 50, true, true, 35, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 56, 0, '2027-01-04T11:48:37Z', '"d37a770e5172202f6de172aeec9dcf6ce9e75693"', NULL, 4040040546931806421, NULL, 35, NULL, NULL),
	(2, 1, 0, NULL, true, 2, 'ok', 1, true, false, 1, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 496, 0, '2027-01-04T11:48:38Z', '"7a1c4e07f456328d6dd5c1ac9b8e76029f2a7e9a"', NULL, 512784983102017805, NULL, 1, NULL, NULL),
	(2, 3, 536870912, 1, false, 14, 'skipped', 3, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'external', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 13, 536870912, 1, false, NULL, 'skipped', 13, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'other scheme', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 4, 32, 1, true, 2, 'ok', 4, true, false, 2, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 111, 1, '2027-01-04T11:48:38Z', '"9660e7b25e4364094847833d0212769d10da235f"', NULL, 6472399202810369945, NULL, 2, NULL, 0),
	(2, 6, 32, 1, true, 2, 'broken', 6, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 10, 32, 1, true, 2, 'blocked', 10, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'robots.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 9, 32, 1, true, 2, 'redirect', 15, false, false, NULL, NULL, 15, NULL, 15, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 5, 536870912, 1, true, 2, 'broken', 5, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 7, 32, 1, true, 2, 'ok', 7, true, false, 5, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-04T11:48:38Z', '"b20380ccb16276310b15f3922169fc748c7deec9"', NULL, 8745706427647411497, NULL, 5, NULL, 6048658686719512415),
	(2, 8, 32, 1, true, 2, 'ok', 8, true, false, 6, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 207, 1, '2027-01-04T11:48:38Z', '"a4c55b785ae697fe76b05720c1bb895e3e6d4dfb"', NULL, 4648887596799527171, NULL, 6, NULL, 6048658686719512415),
	(2, 11, 536870912, 1, true, 2, 'ok', 11, false, false, 3, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/css', 31, 0, '2027-01-04T11:48:38Z', '"ba71ee4b6808e7508f8e7f78428882b7e80b627a"', NULL, 5023363881208815174, NULL, 3, NULL, NULL),
	(2, 15, 33, 9, true, 2, 'ok', 15, true, false, 7, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 184, 1, '2027-01-04T11:48:38Z', '"a2fdcfe1ff2e3cb12ed0f9d40c4e662a51e0ea65"', NULL, 6026671057597938489, NULL, 7, NULL, 6048658686719512415),
	(2, 16, 536870944, 11, true, 2, 'broken', 16, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 17, 64, 7, true, 2, 'ok', 17, true, false, 9, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:38Z', '"f58b033de900132ae4cf005dfd47b642b56410b1"', NULL, 842384714239711239, NULL, 9, NULL, 6048658686719512415),
	(2, 18, 64, 8, true, 2, 'ok', 18, true, false, 10, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 261, 0, '2027-01-04T11:48:38Z', '"9f87cdf74b248994d452c0b7d79c7708e58b8b46"', NULL, 3334757872485872949, NULL, 10, NULL, 6048658686719512415),
	(2, 19, 64, 8, true, 2, 'ok', 19, true, false, 8, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 206, 1, '2027-01-04T11:48:38Z', '"f20d61bdeb34f85f8bae51e83fc471421575f890"', NULL, 8694746743956030293, NULL, 8, NULL, 6048658686719512415),
	(2, 20, 64, 8, true, 2, 'ok', 20, true, false, 11, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-04T11:48:38Z', '"419c850be0b24f6e044be3bdb20addb88b849d56"', NULL, 432749569286412705, NULL, 11, NULL, 6048658686719512415),
	(2, 21, 64, 15, true, 2, 'ok', 21, true, false, 12, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-04T11:48:38Z', '"65131c605baff83ee356310bd08b801836ec21e2"', NULL, 4863450704711066403, NULL, 12, NULL, 6048658686719512415),
	(2, 22, 64, 15, true, 2, 'ok', 22, true, false, 14, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:38Z', '"0e77425484cd55b3663318dec2dfdefbef7490da"', NULL, 3125453489590874482, NULL, 14, NULL, 6048658686719512415),
	(2, 23, 64, 15, true, 2, 'ok', 23, true, false, 13, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 0, '2027-01-04T11:48:38Z', '"9892237e46669bfa9a5c7b707ddbbf3966f9a4f2"', NULL, 1612778244268128995, NULL, 13, NULL, 6048658686719512415),
	(2, 51, 64, 12, true, 2, 'ok', 51, true, false, 37, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 58, 1, '2027-01-04T11:48:38Z', '"858af30f839194d4a46468b6a0144c9a34c35b7f"', NULL, 537322777080753831, NULL, 37, NULL, NULL),
	(2, 24, 96, 18, true, 2, 'ok', 24, true, false, 17, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-04T11:48:38Z', '"6faa0b237dec08c0fb3db19ee15cd0e71ed34f55"', NULL, 3860865826232015089, NULL, 17, NULL, 6048658686719512415),
	(2, 25, 96, 17, true, 2, 'ok', 25, true, false, 15, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 263, 0, '2027-01-04T11:48:38Z', '"55f0aa9a6bda89e8e8076c94540f83cf33da8b2c"', NULL, 132295726660307852, NULL, 15, NULL, 6048658686719512415),
	(2, 26, 96, 19, true, 2, 'ok', 26, true, false, 16, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:38Z', '"7c76183f4f727d56e80979f89feab723ba318241"', NULL, 763528590418970946, NULL, 16, NULL, NULL),
	(2, 27, 96, 18, true, 2, 'ok', 27, true, false, 18, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-04T11:48:38Z', '"12117d6e3d5993dfaa1defcdcb040c2b45830ef2"', NULL, 7177998259962971467, NULL, 18, NULL, 6048658686719512415),
	(2, 28, 96, 23, true, 2, 'ok', 28, true, false, 19, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 159, 1, '2027-01-04T11:48:38Z', '"779ce09514f63595f1c8462f3847dcf732bd0e0f"', NULL, 6381973363997625866, NULL, 19, NULL, NULL),
	(2, 29, 96, 23, true, 2, 'ok', 29, true, false, 21, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 130, 1, '2027-01-04T11:48:38Z', '"7d0b016fc75cc3cce141bd892cbaf571104b52fc"', NULL, 427975478570492485, NULL, 21, NULL, 6048658686719512415),
	(2, 30, 96, 23, true, 2, 'ok', 30, true, false, 20, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 127, 0, '2027-01-04T11:48:38Z', '"3ccdc422a73ae2a3e3b9fe4096d18ac1a2bdfac3"', NULL, 5942509632644443903, NULL, 20, NULL, 6048658686719512415),
	(2, 35, 128, 25, true, 2, 'ok', 35, true, false, 24, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:38Z', '"9f0b27e67365cb7029364ef6c1c8cb317a32971c"', NULL, 7874587583538196509, NULL, 24, NULL, 6048658686719512415),
	(2, 31, 128, 26, true, 2, 'broken', 31, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 33, 128, 25, true, 2, 'ok', 33, true, false, 22, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 238, 1, '2027-01-04T11:48:38Z', '"cf7e3bbc8c05da50f1b5f827ba29567ffee375c8"', NULL, 2095052558120694367, NULL, 22, NULL, 6048658686719512415),
	(2, 34, 128, 25, true, 2, 'ok', 34, true, false, 23, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-04T11:48:38Z', '"7959c9ee8b87314d7726b7807567305bed4c8c8d"', NULL, 8621010268474384325, NULL, 23, NULL, 6048658686719512415),
	(2, 36, 128, 26, true, 2, 'ok', 36, true, false, 25, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 182, 0, '2027-01-04T11:48:38Z', '"72b8488a983e28b4b4794652caa47e4bc337f5f2"', NULL, 631427933658904972, NULL, 25, NULL, 6048658686719512415),
	(2, 38, 128, 28, true, 2, 'broken', 38, false, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 404, 'not found', 'text/html', 0, 1, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 39, 128, 30, true, 2, 'ok', 39, true, false, 27, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 1, '2027-01-04T11:48:38Z', '"a718ca67a3e1bd13dcd3afe719a299b07250fbe8"', NULL, 5356907842389046603, NULL, 27, NULL, 6048658686719512415),
	(2, 44, 160, 35, true, 2, 'ok', 44, true, false, 30, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 0, '2027-01-04T11:48:38Z', '"a58f0c986990a7018443fe823709a3921c181ea5"', NULL, 6516015066214043881, NULL, 30, NULL, 6048658686719512415),
	(2, 12, 32, 1, true, 2, 'ok', 12, true, true, 36, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 88, 1, '2027-01-04T11:48:38Z', '"4845da6cc0afae9b9f556b17b0735f9d4f82aeb3"', NULL, 1196665383788739720, NULL, 36, NULL, NULL),
	(2, 37, 128, 25, true, 2, 'ok', 37, true, false, 26, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 0, '2027-01-04T11:48:38Z', '"6b1a946179222df749cd87bd4e2cf97d750817ff"', NULL, 4039783567607115614, NULL, 26, NULL, 6048658686719512415),
	(2, 32, 128, 26, true, 2, 'redirect', 34, false, false, NULL, NULL, 34, NULL, 34, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 45, 160, 35, true, 2, 'ok', 45, true, false, 31, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 176, 1, '2027-01-04T11:48:38Z', '"b9463e28b28853f0ccfa1da7b3f016f4dacd387a"', NULL, 7716462705834426309, NULL, 31, NULL, 6048658686719512415),
	(2, 40, 128, 28, true, 2, 'redirect', 21, false, false, NULL, NULL, 21, NULL, 21, NULL, 1, 301, NULL, 'text/html', 0, 1, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 41, 160, 37, true, 2, 'ok', 41, true, false, 28, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 155, 1, '2027-01-04T11:48:38Z', '"19bae7b1ce67c46ea33dab9118f573e0afc9226a"', NULL, 5154293609315450037, NULL, 28, NULL, 6048658686719512415),
	(2, 43, 160, 33, true, 2, 'ok', 43, true, false, 29, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 103, 1, '2027-01-04T11:48:38Z', '"14d1ccc4948333432ddf4ffe8879bc620d009272"', NULL, 5632223399537870923, NULL, 29, NULL, 6048658686719512415),
	(2, 46, 160, 33, true, 2, 'ok', 46, true, false, 32, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 211, 1, '2027-01-04T11:48:38Z', '"a8994b8194898328d2b52d9c38789a380e78f366"', NULL, 4608528401329095488, NULL, 32, NULL, 6048658686719512415),
	(2, 42, 160, 33, true, 2, 'redirect', 1, false, false, NULL, NULL, 1, NULL, 1, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, 6048658686719512415),
	(2, 47, 192, 41, true, 2, 'redirect', 49, false, false, NULL, NULL, 49, NULL, 49, NULL, 1, 301, NULL, 'text/html', 0, 0, '2027-01-04T11:48:38Z', NULL, NULL, NULL, NULL, NULL, NULL, 6048658686719512415),
	(2, 48, 192, 46, true, 2, 'ok', 48, true, false, 33, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 236, 1, '2027-01-04T11:48:38Z', '"0946c73d344a284104cbac1daaf03b4212ba2522"', NULL, 3925218497439381219, NULL, 33, NULL, 6048658686719512415),
	(2, 49, 193, 47, true, 2, 'ok', 49, true, false, 34, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 102, 0, '2027-01-04T11:48:38Z', '"642485b3fb9d546ff687e2f58a4f17d5b2c8d691"', NULL, 5767977795131001032, NULL, 34, NULL, 6048658686719512415),
	(2, 50, 268435456, NULL, true, 2, 'ok', 50, true, true, 35, NULL, NULL, NULL, NULL, NULL, NULL, 200, NULL, 'text/html', 56, 0, '2027-01-04T11:48:38Z', '"d37a770e5172202f6de172aeec9dcf6ce9e75693"', NULL, 4040040546931806421, NULL, 35, NULL, NULL);
INSERT INTO public.traffic VALUES
	('http://town.test/terms', 120),
	('http://town.test/new', 7);
ALTER TABLE ONLY public._anchor
    ADD CONSTRAINT _anchor_pkey PRIMARY KEY (document_id, key);
ALTER TABLE ONLY public._body
    ADD CONSTRAINT _body_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._crawl
    ADD CONSTRAINT _crawl_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._crawldb_version
    ADD CONSTRAINT _crawldb_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public._dictionary
    ADD CONSTRAINT _dictionary_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._document
    ADD CONSTRAINT _document_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._indexed
    ADD CONSTRAINT _indexed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._link
    ADD CONSTRAINT _link_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._main_text
    ADD CONSTRAINT _main_text_pkey PRIMARY KEY (crawl_id, url_id);
ALTER TABLE ONLY public._rank
    ADD CONSTRAINT _rank_pkey PRIMARY KEY (crawl_id, url_id);
ALTER TABLE ONLY public._reference
    ADD CONSTRAINT _reference_pkey PRIMARY KEY (document_id, target_id);
ALTER TABLE ONLY public._response
    ADD CONSTRAINT _response_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._search
    ADD CONSTRAINT _search_pkey PRIMARY KEY (rowid);
ALTER TABLE ONLY public._template
    ADD CONSTRAINT _template_pkey PRIMARY KEY (crawl_id, link_id, section);
ALTER TABLE ONLY public._text_template
    ADD CONSTRAINT _text_template_pkey PRIMARY KEY (crawl_id, section);
ALTER TABLE ONLY public._url
    ADD CONSTRAINT _url_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._visit
    ADD CONSTRAINT _visit_pkey PRIMARY KEY (crawl_id, url_id);
CREATE INDEX _body_by_digest ON public._body USING btree (digest);
CREATE INDEX _by_url_54abcfb29567 ON public.traffic USING hash (url);
CREATE INDEX _dictionary_by_digest ON public._dictionary USING btree (digest);
CREATE INDEX _indexed_by_digest ON public._indexed USING btree (digest);
CREATE INDEX _link_by_target ON public._link USING btree (target_id, digest);
CREATE INDEX _main_text_by_digest ON public._main_text USING btree (crawl_id, digest);
CREATE INDEX _reference_by_target ON public._reference USING btree (target_id);
CREATE INDEX _search_by_words ON public._search USING gin (words);
CREATE INDEX _url_by_text ON public._url USING hash (url);
CREATE INDEX _visit_by_document ON public._visit USING btree (crawl_id, document_id) WHERE (document_id IS NOT NULL);
CREATE INDEX _visit_by_node ON public._visit USING btree (crawl_id, node_id);
CREATE INDEX _visit_queue ON public._visit USING btree (crawl_id, origin_id, level, url_id) WHERE (outcome = 'queued'::text);
