"""Every route outside /owner."""

from companion.server.services import is_owners


def all_rules(app):
    return [rule for rule in app.url_map.iter_rules() if not is_owners(rule.rule)]
