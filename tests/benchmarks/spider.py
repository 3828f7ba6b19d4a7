"""Scrapy doing the same job: follow every link within one loopback origin, and keep each link."""

from scrapy import Spider
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor


class Links(Spider):
    name = "links"
    allowed_domains = ("127.0.0.1",)
    extractor = LinkExtractor(unique=False)

    def __init__(self, url):
        super().__init__()
        self.start_urls, self.root = [url], url.rpartition("/")[0] + "/"

    def parse(self, response):
        if isinstance(response, HtmlResponse):
            links = self.extractor.extract_links(response)
            yield {"source": response.url, "links": [(link.url, link.text) for link in links]}
            inside = {
                link.url.partition("#")[0] for link in links if link.url.startswith(self.root)
            }
            yield from response.follow_all(inside)
