"""The words by which a link says that it acts. Each pattern takes the output of `words`."""

import re

_LOG_OUT = (
    "log ?(?:me )?(?:out|off)|sign ?(?:me )?(?:out|off)|userlogout|end session|abmelden|ausloggen"
    "|d[ée]connexion|d[ée]connecter|cerrar sesi[óo]n|salir|sair|esci|uitloggen|afmelden"
    "|wyloguj|выйти|выход|ログアウト|退出(?:登录)?|登出|注销|로그아웃"
)
# Verbs that are seldom anything but a command.
_PLAIN = (
    "delete|del|remove|destroy|erase|purge|(?:un)?trash|discard|revoke|rollback|revert|undelete"
    "|(?:un|dis)?approve|reject|unspam|unpublish|unsubscribe|unwatch|unfollow|unlike|unstar|unpin"
    "|unarchive|unban|unblock|(?:up|down)vote|deactivate|disable|uninstall|impersonate|resend"
    "|markpatrolled|l[öo]schen|entfernen|supprimer|eliminar|borrar|excluir|elimina"
    "|verwijder(?:en)?|удалить|削除|删除|삭제"
)
# Verbs that are nouns or names too, as in /star-wars or "Mark Jones".
_AMBIGUOUS = (
    "cancel|undo|restore|reset|clear|flush|empty|accept|decline|spam|publish|subscribe|watch|follow"
    "|like|vote|activate|enable|toggle|ban|block|(?:un)?lock|pin|star|archive|dismiss|duplicate"
    "|restart|shutdown|stop|close|reopen|complete|finish|leave|join|refund|mark|send|sync"
)
_THING = (
    "(?:all|account|cache|cart|comment|file|history|image|issue|item|message|notification|order"
    "|page|post|record|session|subscription|thread|topic|user)s?"
)
_WHICH = "(?:this|my|all|as|selected)"
_GOODS = "(?:items?|products?|this|all)"
_CART = "(?:cart|basket|bag|trolley|wish ?list|compare)"

is_log_out = re.compile(
    rf"(?!.*\b(?:how|why|to)\b)(?:\w+ ){{0,3}}(?:{_LOG_OUT})(?: \w+){{0,3}}"
).fullmatch
is_plain_command = re.compile(
    rf"(?:{_PLAIN})(?: ?{_THING}| \w+)?|\w+ (?:{_PLAIN})|remove from \w+"
    rf"|(?:{_PLAIN}|{_AMBIGUOUS}) (?:{_WHICH}(?: \w+){{1,2}}|(?:{_THING} ?){{1,2}})"
    rf"|spam{_THING}|post new"  # WordPress makes a draft as soon as post-new.php is asked for
).fullmatch
is_verb = re.compile(rf"(?:{_PLAIN}|{_AMBIGUOUS})(?: \w+)?").fullmatch
is_lone_verb = re.compile(f"{_PLAIN}|{_AMBIGUOUS}").fullmatch
is_command_text = re.compile(
    rf"(?:{_PLAIN})(?! an? )(?: \w+){{0,3}}|(?:{_PLAIN}|{_AMBIGUOUS}) {_WHICH}(?: \w+){{1,7}}"
    r"|move to (?:the )?(?:trash|bin)|\w+ (?:löschen|entfernen)"
).fullmatch
is_adding_to_cart = re.compile(
    rf"add (?:{_GOODS} )?to (?:(?:my|the|your|shopping) )?{_CART}(?: \d+)*|add ?(?:to)?{_CART}"
    rf"|{_CART} add|in den warenkorb|ajouter au panier"
).fullmatch
is_cart = re.compile(_CART).fullmatch
is_adding = re.compile(rf"add(?: {_GOODS})?").fullmatch
is_cart_change = re.compile(
    rf"(?:add|remove|delete|change|update|clear|empty)(?: {_GOODS})?"
).fullmatch

_CART_WORDS = ("cart", "basket", "bag", "trolley", "wish", "compare", "buy", "warenkorb", "panier")
_WORD = re.compile(r"[A-Z]?[^\W_A-Z]+|[A-Z]+(?![a-z])")


def words(text: str) -> str:
    """Splits a name into words, so that deleteUser and delete-user both give "delete user"."""
    return " ".join(_WORD.findall(text)).lower()


def mentions_cart(text: str) -> bool:
    """This quick test takes any text. It spares most URLs and pages the slower tests."""
    text = text.lower()
    return any(word in text for word in _CART_WORDS)
