"""The links in QR codes. A browser never sends what follows the #, so the token stands there.

The part before it is a label, which says only which link this is. A card that was printed with its
token in the label's place opens the same page.
"""

from hashlib import sha512

from companion.table import Permits

LINK_PATHS = ("/s/", "/h/", "/c/")


def label(token: str) -> str:
    """web/console/links.js makes the same."""
    return sha512(token.encode()).hexdigest()[:8]


def link_path(kind: str, token: str) -> str:
    return f"/{kind}/{label(token)}#{token}"


def token_for(permits: Permits, written: str) -> str:
    """The token that the last part of a link's path stands for. No reply may show it."""
    return next((token for token in permits.links if label(token) == written), written)


def is_link(permits: Permits, path: str) -> bool:
    kind, token = path[:3], token_for(permits, path[3:])
    if kind == "/s/":
        return permits.seat_on_card(token) is not None
    if kind == "/h/":
        return permits.handover_for(token) is not None
    return permits.console_for(token) is not None
