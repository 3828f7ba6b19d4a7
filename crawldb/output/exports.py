"""The graph in other programs' formats, written as it is walked."""

import csv
import html
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from crawldb.analysis.results import Network
from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.options import FOLDER_URL
from crawldb.output import text
from crawldb.output.files import replacing
from crawldb.web import routes

_SITEMAP_URLS = 50_000
_SITEMAP_CHARACTERS = 45_000_000
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_ATTRIBUTES = {"url": "string", "title": "string", "pagerank": "double", "distance": "long"}


def exporter(path: Path) -> Callable[[Network], None] | None:
    """None for an unknown kind of file."""
    if path.suffix.lower() == ".xml":
        return partial(_write_sitemap, path)
    formats = {".graphml": _graphml, ".gexf": _gexf, ".dot": _dot, ".gv": _dot, ".csv": _csv}
    if not (lines := formats.get(path.suffix.lower())):
        return None
    return lambda network: _write(path, lines(network))


def _write(path: Path, lines: Iterator[str]) -> None:
    with replacing(path) as out:
        out.writelines(lines)


def _xml(value: object) -> str:
    return html.escape(text.plain(value))


def _nodes(network: Network) -> Iterator[dict[str, object]]:
    for values in zip(
        network.urls, network.titles, network.pageranks, network.distances, strict=True
    ):
        yield {name: v for name, v in zip(_ATTRIBUTES, values, strict=True) if v is not None}


def _edges(
    network: Network, names: list[str], before: str, between: str, after: str
) -> Iterator[str]:
    """The text of each node's edges."""
    for node, name in enumerate(names):
        if targets := [names[target] for target in network.graph.leads_to(node).tolist()]:
            head = before + name + between
            yield head + (after + head).join(targets) + after


def _graphml(network: Network) -> Iterator[str]:
    names = list(map(_xml, network.urls))
    yield _XML + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key, kind in _ATTRIBUTES.items():
        yield f'<key id="{key}" for="node" attr.name="{key}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for name, node in zip(names, _nodes(network), strict=True):
        data = "".join(f'<data key="{key}">{_xml(value)}</data>' for key, value in node.items())
        yield f'<node id="{name}">{data}</node>\n'
    yield from _edges(network, names, '<edge source="', '" target="', '"/>\n')
    yield "</graph>\n</graphml>\n"


def _gexf(network: Network) -> Iterator[str]:
    names = list(map(_xml, network.urls))
    yield _XML + '<gexf xmlns="http://gexf.net/1.3" version="1.3">\n'
    yield '<graph defaultedgetype="directed">\n<attributes class="node">\n'
    for key, kind in _ATTRIBUTES.items():
        yield f'<attribute id="{key}" title="{key}" type="{kind}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for name, node in zip(names, _nodes(network), strict=True):
        data = "".join(f'<attvalue for="{key}" value="{_xml(v)}"/>' for key, v in node.items())
        label = _xml(node.get("title", node["url"]))
        yield f'<node id="{name}" label="{label}"><attvalues>{data}</attvalues></node>\n'
    yield "</nodes>\n<edges>\n"
    yield from _edges(network, names, '<edge source="', '" target="', '"/>\n')
    yield "</edges>\n</graph>\n</gexf>\n"


def _dot(network: Network) -> Iterator[str]:
    def quoted(value: object) -> str:
        return '"' + text.plain(value).replace("\\", "\\\\").replace('"', '\\"') + '"'

    names = list(map(quoted, network.urls))
    yield "digraph site {\n"
    for name, node in zip(names, _nodes(network), strict=True):
        node["label"] = node.get("title", node.pop("url"))
        yield f"  {name} [{', '.join(f'{key}={quoted(value)}' for key, value in node.items())}];\n"
    yield from _edges(network, names, "  ", " -> ", ";\n")
    yield "}\n"


def _csv(network: Network) -> Iterator[str]:
    """A row for each edge, with the facts of both its ends. A page with no edge stands alone."""

    def joined(*values: object) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(map(text.for_spreadsheet, values))
        return line.getvalue()

    columns = zip(network.urls, network.pageranks, network.distances, network.titles, strict=True)
    ends = [(joined(url), joined(*facts)) for url, *facts in columns]
    yield "source,target,source_pagerank,source_distance,source_title,"
    yield "target_pagerank,target_distance,target_title\n"
    inlinks = network.graph.inlinks
    for node, (url, facts) in enumerate(ends):
        targets = [ends[target] for target in network.graph.leads_to(node).tolist()]
        for other, its_facts in targets or [("", ",,")] * (not inlinks[node]):
            yield f"{url},{other},{facts},{its_facts}\n"


def _write_sitemap(path: Path, network: Network) -> None:
    """Past the protocol's limits, the file is an index of numbered ones beside it."""
    urls = [_xml(url) for url in network.sitemap_urls if url and not routes.is_route(url)]
    if any(url.startswith(FOLDER_URL) for url in urls[:1]):
        raise UsageError(
            Message("A sitemap needs the site's address. Recrawl the folder with {base_url}.")
        )
    size = min(_SITEMAP_URLS, _SITEMAP_CHARACTERS // (max(map(len, urls), default=0) + 30))
    if len(urls) <= size:
        _write(path, _listing("urlset", "url", urls))
        return
    names = []
    for number, at in enumerate(range(0, len(urls), size), 1):
        part = path.with_stem(f"{path.stem}-{number}")
        _write(part, _listing("urlset", "url", urls[at : at + size]))
        names.append(_xml(network.root + part.name))
    _write(path, _listing("sitemapindex", "sitemap", names))


def _listing(root: str, item: str, locations: list[str]) -> Iterator[str]:
    yield f'{_XML}<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    yield from (f"<{item}><loc>{location}</loc></{item}>\n" for location in locations)
    yield f"</{root}>\n"
