"""Everything that the table can say has words, in both languages."""

import re
from importlib.resources import files

import pytest

from companion.editions import EDITIONS, ENDINGS, Role
from companion.server.errors import _CODES
from companion.server.text.wording import phrase, topics, words
from companion.table import LANGUAGES, REFUSALS
from companion.table.core import STEPS
from companion.table.core.conditions import Conditions
from tests.support.server import Served
from tests.support.table import Night

WEB = files("companion.web")
PAUSES = ("asked", "boot", "target", "storage", "fault")
WHY_NOT = ("talk_limit", "invite_spent", "guest_spent", "shot_limit", "talk_partner")
NEEDED = {
    "refusals": {
        *REFUSALS,
        *(rule for edition in EDITIONS.values() for rule in edition.rulebook),
        *_CODES.values(),
        "bad_request",
        "fault",
    },
    "room": {
        *(f"step_{kind}" for kind in STEPS),
        *(f"paused_{why}" for why in PAUSES),
        *(f"ending_{ending}" for ending in ENDINGS),
    },
    "console": {
        f"next_{kind}" for kind, step in STEPS.items() if not step.eyes_closed or kind == "ballot"
    },
    "trouble": {
        *(Conditions.__annotations__.keys() - {"upkeep"}),
        *(f"upkeep_{work}" for work in ("restore", "reset", "update", "network", "restart")),
        "cards_stale",
    },
    "moves": {f"why_{rule}" for rule in WHY_NOT},
    "game": {f"role_{role}" for role in Role},
    "papers": {f"{kind}_{role}" for role in Role for kind in ("power", "now")},
}


@pytest.mark.parametrize("topic", NEEDED)
def test_every_code_of_the_table_has_words(topic):
    for lang in LANGUAGES:
        assert not NEEDED[topic] - words(topic, lang).keys()


def test_the_list_of_pauses_is_the_tables():
    source = "".join(f.read_text() for f in files("companion.table").rglob("*.py"))
    assert set(re.findall(r'\.(?:pause|_halt)\("(\w+)"', source)) <= set(PAUSES)


@pytest.mark.parametrize("topic", sorted(topics()))
def test_both_languages_fill_the_same_places(topic):
    for key, persian in words(topic, "fa").items():
        english = words(topic, "en")[key]
        assert persian and english, key  # noqa: PT018
        assert set(re.findall(r"{\w+}", persian)) == set(re.findall(r"{\w+}", english)), key
        assert not re.search("[يك]", persian), f"{key} has Arabic letters"


def test_pages_cards_and_guides_use_the_narrators_persian(request):
    root = request.config.rootpath
    faults = re.compile(
        r"صندلیِ? (?:[۰-۹]|{seat})"  # people are called by number
        "|رأی میز|کنسول|پس گرفته شد|در اختیار شما|گوش ما با|(?<!خودتان را )معرفی کنید"
        "|نشانی|پیوند|ماجرا|«برگشت»"  # the narrator says آدرس, داستان and «قبلی»
    )
    patterns = ("web/**/words/*.toml", "docs/fa/**/*.md", "hardware/**/*.svg")
    texts = {file: file.read_text("utf-8") for each in patterns for file in root.glob(each)}
    assert len(texts) > 40
    assert [(f.name, found) for f, text in texts.items() for found in faults.findall(text)] == []


def test_every_phrase_that_a_page_names_exists():
    """The owner's templates name settings in the same form, and have a test of their own."""
    for file in WEB.rglob("*"):
        if file.suffix == ".js" or (file.suffix == ".html" and file.parent.name != "owner"):
            for topic, key in re.findall(r'"(\w+)\.(\w+)"(?! ~)', file.read_text(encoding="utf-8")):
                if topic in topics() and key not in ("js", "css", "html"):
                    assert key in words(topic, "fa"), f"{file.name} names {topic}.{key}"


def test_no_two_pages_have_a_topic_of_the_same_name():
    assert len(list(WEB.glob("**/words/*.toml"))) == len(topics())


def test_numbers_get_the_languages_digits_and_names_keep_theirs():
    assert phrase("fa", "game.named", seat=10, name="R2 {seat}") == "R2 {seat} (۱۰)"
    assert phrase("en", "game.seat", seat=10) == "Seat 10"


def test_a_page_is_sent_only_its_own_words_in_its_own_language():
    with Served(Night().seat_all()) as served:
        page = served.phone(1).get("/play").text
    assert phrase("fa", "play.peek") in page
    assert phrase("en", "play.peek") not in page
    assert phrase("fa", "console.deal_anyway") not in page
