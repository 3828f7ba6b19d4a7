"""Crawlee's PlaywrightCrawler with four tabs. Arguments: a start, a browser, what to wait for."""

import asyncio
import sys

from crawlee import ConcurrencySettings
from crawlee.crawlers import PlaywrightCrawler
from crawlee.storage_clients import MemoryStorageClient

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


async def main(start, browser, selector):
    crawler = PlaywrightCrawler(
        concurrency_settings=ConcurrencySettings(4, 4, desired_concurrency=4),
        browser_launch_options={
            "executable_path": browser,
            "chromium_sandbox": False,
            "args": [LOOPBACK_ONLY, "--no-proxy-server"],
        },
        storage_client=MemoryStorageClient(),
        configure_logging=False,
    )

    @crawler.router.default_handler
    async def follow(context):
        await context.page.wait_for_selector(selector, state="attached")
        await context.enqueue_links(strategy="same-origin")

    print((await crawler.run([start])).requests_finished)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
