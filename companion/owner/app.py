"""The sections of /owner, in the order of its menu."""

from flask import Blueprint, Flask

from companion.admin.upkeep import Upkeep

from . import (
    backup,
    cafe,
    cards,
    frame,
    health,
    home,
    mend,
    network,
    power,
    self_test,
    settings,
    setup,
    signing_in,
    update,
    voice,
)

# The menu leads to each one's view `page`, under the words `title` and `hint` of the file in
# web/owner/words that has its name. Every view is closed to all but the owner.
SECTIONS: tuple[Blueprint, ...] = (
    health.blueprint,
    cards.blueprint,
    settings.blueprint,
    network.blueprint,
    self_test.blueprint,
    voice.blueprint,
    cafe.blueprint,
    backup.blueprint,
    update.blueprint,
    power.blueprint,
)


def install(app: Flask, box: Upkeep) -> None:
    frame.install(app, box, SECTIONS)
    for blueprint in (
        signing_in.blueprint,
        home.blueprint,
        setup.blueprint,
        mend.blueprint,
        *SECTIONS,
    ):
        app.register_blueprint(blueprint, url_prefix="/owner")
