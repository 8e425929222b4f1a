"""Every route outside /owner."""

from companion.server.services import under_owner


def all_rules(app):
    return [rule for rule in app.url_map.iter_rules() if not under_owner(rule.rule)]
