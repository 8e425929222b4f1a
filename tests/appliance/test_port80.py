import http.client
import threading

import pytest
from boxsystem import port80

from companion.admin.config import read_config
from companion.admin.config_template import template


@pytest.mark.parametrize("text", [template(), "port = 9000", "\ufeff Port=۸۱۸۱ # ours"])
def test_a_browser_is_led_to_the_port_that_the_box_serves_on(tmp_path, monkeypatch, text):
    config = tmp_path / "config.toml"
    config.write_text(text, "utf-8")
    monkeypatch.setattr(port80, "CONFIG", config)
    with port80.Server(("127.0.0.1", 0), port80.Redirect) as server:
        threading.Thread(target=server.handle_request).start()
        browser = http.client.HTTPConnection(*server.server_address)
        browser.request("GET", "/owner?lang=fa", headers={"Host": "elsewhere.test"})
        reply = browser.getresponse()
        browser.close()
    wanted = f"http://127.0.0.1:{read_config(config).port}/owner?lang=fa"
    assert (reply.status, reply.headers["Location"]) == (302, wanted)
