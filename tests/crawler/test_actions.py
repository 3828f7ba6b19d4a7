"""Links that log out or change something are stored and not requested."""

import pytest

import crawldb
from crawldb.extract.actions import text_acts, url_acts
from tests.server import page, redirect, typed
from tests.support import by_path, everything, prose

paths = str.split


@pytest.mark.parametrize(
    "path",
    paths(
        """/logout /account/sign-out/ /users/sign_out /logout.php /logout.html /Account/LogOff
        /posts/7/delete /comment/delete/7 /deleteUser.do?id=3 /docs/7/remove
        /blog/my-post/delete /?action=approve&id=3 /admin.php?do=trash /list?delete=4
        /index.php?route=account/logout /index.php?title=Special:UserLogout
        /wiki/Special:UserLogout /x?_wpnonce=9f2c41d07b
        /w?title=A&action=rollback&token=0a1b2c%2B%5C /course?sesskey=Ab3dE5gH /mark-all-read
        /admin/tags/python/delete /admin/docs/a9f3c2e1/delete /files/delete/report.pdf /wiki/logout
        /en/account/logout.html /?r=post/delete&id=1 /?q=user/logout /?page=logout /cart2/7/cancel
        /deleteuser.php?id=3 /Account/SignOut;jsessionid=AB12 /j_spring_security_logout
        /delete-my-account /clear-all-caches /admin/delete_user_account.php?id=3 /like/7
        /wp-admin/comment.php?action=spamcomment&c=2 /wp-admin/post-new.php /abmelden
        /cart/empty /basket/remove-item /cart/update /se-deconnecter /wiki/Special:Userlogout
        /wiki/Special:DeletePage/A /list?move_to=trash /list?star=4 /mail?action=archive
        /remove-from-list/a /admin/help/delete /docs/delete.html?id=3 /#/posts/7/delete"""
    ),
)
def test_urls_that_act_with_a_login(path):
    assert url_acts("https://h.test" + path, logged_in=True)
    assert not url_acts("https://h.test" + path, logged_in=False)


@pytest.mark.parametrize(
    "path",
    paths(
        """/cart.php?action=add&id=3 /cart?add=1&id_product=3 /?route=checkout/cart/add
        /?edd_action=add_to_cart /?action=buy_now /basket/add-item/5 /add_cart.php
        /add-to-cart/blue-shirt.html /category/shoes/add-to-cart
        /?add-to-cart=12 /cart/add?id=3 /checkout/cart/add/product/7/ /shop/addToBasket/7
        /p?action=add_to_cart /index.php?route=checkout/addToCart"""
    ),
)
def test_urls_that_act_for_everyone(path):
    assert url_acts("https://h.test" + path, logged_in=False)


@pytest.mark.parametrize(
    "path",
    paths(
        """/products/star-wars/ /shop/apple-watch /people/mark-twain /block-storage/ /archive/2024
        /docs/delete.html?highlight=x /docs/3/delete.html /w?title=Delete_key /?annonce=123456
        /bag/clear-tote /compare/change-management /bag/add-ons /diy/add-straps-to-your-bag
        /buy-now/kettles /compare/a-vs-b /buy-now /wp-admin/edit-comments.php?comment_status=trash
        / /cart /sql/delete.html /api/logout.html /guide/how-to-delete-a-branch/
        /docs/cli/remove/ /wiki/Delete /wiki/Deletion_policy /blog/how-to-log-out
        /search?q=delete /posts/7/edit /list?page_token=9f2c41d07b /img/delete.png?v=2
        /deleted-scenes /docs/add-to-cart.html /delete-a-branch-safely /help/delete-account
        /watch/7 /prices?token=ETH /logout/icons/a.png /img/a.png?token=9f2c41d07b"""
    ),
)
def test_urls_that_do_not_act(path):
    assert not url_acts("https://h.test" + path, logged_in=True)


@pytest.mark.parametrize(
    ("text", "path", "acts"),
    [
        ("Log out (ann)", "/x", True),
        ("Sign Out", "/bye.html", True),
        ("Delete this post", "/p?id=3&m=2", True),
        ("Mark as spam", "/c/3/s", True),
        ("Löschen", "/e/9", True),
        ("Delete this post and all its comments", "/p9", True),
        ("Log me out", "/x", True),
        ("Close", "/i?n=3", True),
        ("Stop watching", "/w/7", True),
        ("Add to cart – $19", "/p?n=3", True),
        ("Add to cart", "/kettle.html?n=3", True),
        ("Close issue", "/i/7/c", True),
        ("Move to trash", "/t", True),
        ("Kommentar löschen", "/k", True),
        ("Buy now", "/p?n=3", False),
        ("Remove stains from wool", "/remove-stains-from-wool", False),
        ("Mark Jones", "/users/7", False),
        ("Follow us", "/social", False),
        ("Watch the video", "/v?id=3", False),
        ("Undo a commit", "/p?id=3", False),
        ("Archive", "/archive", False),
        ("DELETE", "/15/sql-delete.html", False),
        ("logout", "/api/logout.html", False),
        ("Delete a branch", "/delete-a-branch/", False),
        ("How to log out", "/faq-3", False),
        ("Deleting files", "/p?id=3", False),
    ],
)
def test_texts(text, path, acts):
    assert text_acts(text, "https://h.test" + path, logged_in=True) == acts


@pytest.mark.parametrize("mark", ['data-confirm="?"', 'hx-delete="/b"', 'onclick="confirm(1)"'])
def test_a_link_that_a_script_sends_or_confirms_is_skipped(serve, crawl, mark):
    site = serve({"/": f'<a href="/a#delete">Delete</a> <a href="/b" {mark}>x</a>', "/a": page()})
    assert skipped(crawl(site.url, cookie="sid=1")) == {"/b"}


HOME = """<a href="/a">A</a> <a href="/logout">Bye</a> <a href="/hop">Hop</a>
    <a href="/t?n=1">Delete</a> <a href="/t?n=1"><img alt=""></a>
    <a href="/secret" rel="nofollow">Go</a> <a href="/late" rel="nofollow">Late</a>
    <a href="/post" data-method="delete">x</a> <a href="/post">Show</a>
    <a href="/form" data-turbo-method="post">x</a> <a href="/buy/3">Add to cart</a>"""
ACTING = {"/logout", "/t?n=1", "/secret", "/form", "/buy/3", "/items/3/remove", "/unsubscribe"}


@pytest.fixture
def site(serve):
    routes = {"/": HOME, "/a": page("/late"), "/hop": redirect("/items/3/remove")}
    site = serve(
        routes | {"/robots.txt": 404, "*": lambda request: page(title=prose(request.path, 1))}
    )
    site.routes["/sitemap.xml"] = typed(site.url + "unsubscribe", "text/plain")
    return site


def skipped(database):
    return {path for path, reason in by_path(database, "reason").items() if reason == "action"}


def test_with_a_login_none_is_requested_until_the_user_says_so(site, crawl, db):
    found = crawl(site.url, db=db, cookie="sid=1")
    assert skipped(found) == ACTING
    assert set(site.paths()) == {"/", "/a", "/hop", "/late", "/post"}
    assert f"7 URLs that may log out or change something, such as {site.url}" in found.caveats()[0]
    assert skipped(crawldb.recrawl(db=db, cookie="sid=1", workers=0)) == ACTING
    assert not ACTING & set(site.paths())
    followed = crawldb.resume(db, cookie="sid=1", follow_actions=True, workers=0)
    assert everything(followed) == everything(crawl(site.url, cookie="sid=1", follow_actions=True))
    assert not skipped(followed)


def test_with_no_login_only_the_cart_is_spared(site, crawl):
    assert skipped(crawl(site.url)) == {"/buy/3"}


def test_a_login_that_is_added_on_resume_guards_what_is_queued(site, crawl):
    crawl(site.url, db="crawl.db", max_pages=1)
    crawldb.resume(cookie="sid=1", max_pages=0, workers=0)
    assert ACTING & set(site.paths()) <= {"/form"}  # a data-method is not stored
