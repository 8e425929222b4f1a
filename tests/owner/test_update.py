import json
import zipfile

import pytest

from companion.admin.system import System, SystemRefused, UpdateState
from tests.support.owner import PASSWORD, says, ticket_on
from tests.support.zips import through_a_mac, unzipped, zipped


def release(name, method=zipfile.ZIP_STORED):
    files = {"update.json": json.dumps({"name": name}), "wheels/secret_army-2-py3.whl": name}
    return zipped(files, method)


@pytest.fixture
def launcher(box):
    """What a box's launcher has been given to install, and how it answers."""
    seen = {"installed": [], "refusal": None}

    class Launcher(System):
        def update(self):
            return UpdateState("1.0.0", None, None, None)

        def check_update(self, file):
            if b"update.json" not in file.read_bytes()[:64]:  # as the first release's does
                raise SystemRefused("not_an_update")

        def install_update(self, file, progress):
            seen["installed"].append(unzipped(file.read_bytes()))
            seen["lock"] = box.lock.work
            if seen["refusal"]:
                raise SystemRefused(seen["refusal"])

    box.system = Launcher(helper=box.folder / "no-helper")
    box.restart()
    return seen


def send(phone, data):
    return phone.post("/owner/update/file", data=data, follow_redirects=True)


@pytest.mark.parametrize("refusal", [None, "damaged_update"])
def test_an_update_asks_the_password_and_restarts_only_if_the_file_is_good(box, launcher, refusal):
    phone, launcher["refusal"] = box.signed_in(), refusal
    assert says(send(phone, b"a photo"), "owner_system.not_an_update")
    assert says(send(phone, release("2")[:-9]), "owner_system.damaged_update")
    assert says(send(phone, release("2", zipfile.ZIP_BZIP2)), "owner_system.damaged_update")
    assert phone.get("/owner/update/confirm").location == "/owner/update"
    named = ticket_on(send(phone, through_a_mac(release("2"))))
    assert says(phone.post("/owner/update/confirm", data=named), "owner.wrong_password")
    assert not launcher["installed"]
    phone.post("/owner/update/confirm", data=named | {"password": PASSWORD})
    page = box.finish_job(phone)
    assert (launcher["installed"], launcher["lock"]) == ([unzipped(release("2"))], "update")
    assert says(page, f"owner_system.{refusal}" if refusal else "owner.away_update")
    assert bool(box.upkeep.leaving) is bool(box.lock.work) is not bool(refusal)
    assert not list((box.folder / "uploads").iterdir())


def test_a_phone_does_not_confirm_the_update_that_another_has_sent_since(box, launcher):
    phone = box.signed_in()
    page = send(phone, release("2.0.0"))
    assert "2.0.0" in page.text
    send(box.signed_in(), release("3.0.0"))
    page = phone.post("/owner/update/confirm", data=ticket_on(page) | {"password": PASSWORD})
    assert says(page, "owner.changed_since")
    assert ("3.0.0" in page.text, box.owner.jobs.latest) == (True, None)
