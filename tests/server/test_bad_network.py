"""One short game of scripts/bench/presses.py: the page's own code, on a fake clock."""

import subprocess
from importlib.resources import files

from tests.support.network.games import play_on_fake_clock
from tests.support.network.pages import NODE
from tests.support.network.players import Tally


def test_no_press_is_lost_to_delays_dropped_connections_and_cuts():
    tally = Tally()
    links = play_on_fake_clock(2, tally)
    assert (tally.lost, tally.too_slow, tally.games) == ([], 0, 1)
    assert tally.presses > 100
    assert tally.moves > 20
    assert tally.waits > 0
    assert sum(link.cuts for link in links) > 10


ASLEEP_FOR_A_MINUTE = """
globalThis.performance = { now: () => 0 };
globalThis.document = {};
const sealed = (path, { body }) => new Promise(() => console.log(JSON.parse(body).at));
setClock({ boot: "b", now: 100 }, 0);
deliver({ intent: "press" });
setClock({ boot: "b", now: 160 }, 0);
flush();
process.exit();
"""


def test_a_press_keeps_its_time_if_the_phones_clock_then_stands_still():
    source = (files("companion.web") / "shared" / "delivery.js").read_text()
    script = source.replace("import {", "// import {") + ASLEEP_FOR_A_MINUTE
    sent = subprocess.check_output([NODE, "--input-type=module"], input=script, text=True)
    assert sent.split() == ["100", "100"]
