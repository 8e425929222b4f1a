import argparse
import re
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.admin import config as stored
from companion.admin.config import Config, WiFi, read_config
from companion.admin.config_template import config_text, template
from companion.cli import config as module
from companion.cli.config import load_config
from companion.reading import BadInput


@pytest.fixture(autouse=True)
def system_file(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(stored, "SYSTEM_FILE", tmp_path / "system.toml")
    return stored.SYSTEM_FILE


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "config.toml").write_text(text, encoding)
        return read_config(tmp_path / "config.toml")

    return read


def flags(**given):
    return argparse.Namespace(**given)


def keys(table, prefix=""):
    for key, value in table.items():
        yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


def uncommented_template():
    return re.sub(r"(?m)^#(?=\w)", "", template())


def test_with_no_file_the_box_listens_everywhere_and_never_powers_off():
    config = load_config(flags(config=None, data_dir=None))
    assert (config.host, config.port, config.shutdown) == ("0.0.0.0", 8080, False)
    assert config.data_dir == Path.home() / ".local/share/secret-army"


def test_the_data_follows_xdg(monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", "/var/lib")
    assert Config().data_dir == Path("/var/lib/secret-army")


def test_flags_beat_the_system_file_which_beats_the_defaults(system_file, tmp_path):
    system_file.write_text('port = 81\nhost = "10.0.0.1"\n[table]\nplayers = 9\nlang = "fa"')
    config = load_config(flags(port=0, host=None, lang="en", data_dir=tmp_path))
    assert (config.port, config.host, config.data_dir) == (0, "10.0.0.1", tmp_path)
    assert (config.table.players, config.table.lang) == (9, "en")


def test_a_named_file_replaces_the_system_file_and_must_exist(system_file, tmp_path):
    system_file.write_text("port = 81")
    (tmp_path / "mine.toml").write_text(template())
    assert load_config(flags(config=tmp_path / "mine.toml")).port == 8080
    with pytest.raises(BadInput, match=r"gone\.toml: cannot be read"):
        load_config(flags(config=tmp_path / "gone.toml"))


def test_a_bad_flag_is_named():
    with pytest.raises(BadInput, match="--port: must be from 0 to 65535"):
        load_config(flags(port=70000))


def test_the_template_shows_the_true_defaults(read):
    assert read(template()) == Config()
    without_examples = re.sub(r"(?m)An example:\n(^\w.*\n)+", "\n", uncommented_template())
    assert read(without_examples) == Config()


def test_the_template_and_the_manual_hold_every_key(read, request):
    every = uncommented_template().replace('device = ""', 'device = "USB"')
    printed = set(keys(tomllib.loads(config_text(read(every)))))
    assert set(keys(tomllib.loads(uncommented_template()))) == printed
    manual = (request.config.rootpath / "docs/builder/settings.md").read_text("utf-8")
    assert [key for key in printed if f"`{key.split('.')[-1]}`" not in manual] == []


@pytest.mark.parametrize("name", ["کافه ۱۲", ' "a" \\ #b ', "tab\tnew\nline\x7f", "😀"])
def test_the_printed_settings_read_back_the_same(read, name):
    config = read(uncommented_template().replace("doctor = 4", "doctor = 4.5"))
    config = replace(config, wifi=WiFi(name, name * 8 if len(name) < 8 else name))
    assert read(config_text(config)) == config


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_typed_on_a_persian_keyboard(read, encoding):
    config = read(
        'Port = ۸۰۹۰\r\naddress = "۱۹۲.۱۶۸.۰۰۸.۱۰"\r\nShutdown = True\r\nprofile = "Numpads"\r\n'
        '[WiFi]\r\nname = "کافه ۱"\r\npassword = " ۱۲۳۴۵۶۷۸"\r\n',
        encoding,
    )
    assert (config.port, config.address, config.shutdown) == (8090, "192.168.8.10", True)
    assert (config.profile, config.wifi) == ("numpads", WiFi("کافه ۱", " ۱۲۳۴۵۶۷۸"))


def test_paths_start_from_the_files_folder(read, tmp_path):
    config = read('data_dir = "data"\nprofile = "ours.toml"\n[voice]\npack = "voice"')
    assert (config.data_dir, config.voice.pack) == (tmp_path / "data", tmp_path / "voice")
    assert config.profile == str(tmp_path / "ours.toml")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("prot = 1", 'prot: unknown key; did you mean "port"'),
        ("colour = 1\nformat = 2", "format: this version reads format 1; upgrade"),
        ('address = "http://10.0.0.2:8080"', "address: expected an IPv4 address"),
        ('address = "192.168.1"', "address: expected an IPv4 address"),
        ('host = "10.0.0.256"', "host: expected an IPv4 address"),
        ('address = "0.0.0.0"', "no phone can open"),
        ('data_dir = ""', "data_dir: is empty"),
        ('data_dir = "~nobody-at-all/x"', "does not exist"),
        ('pins = "real"', "pins: 'real' is not known"),
        ('[wifi]\npassword = "12345678"', 'wifi: "name" is missing'),
        ('[wifi]\nname = "a"\npassword = 12345678', "wifi.password: expected text in quotes"),
        ('[wifi]\nname = "a"\npassword = "short"', "8 characters or more"),
        (f'[wifi]\nname = "{"ش" * 17}"', "1 to 32 bytes"),
        ("[table.timers]\nspeech = 1", "table.timers.speech: must be from 10 to 600"),
        ("[voice.piper]\nport = 1", "voice.piper.port: belongs above the first"),
        ("lang = 'en'", r"lang: belongs under \[table\]"),
        ("[table]\nspeech = 30", r"table.speech: belongs under \[table.timers\]"),
        ("[rules]\nparity = 'instant'", r"rules: is written \[table.rules\]"),
    ],
)
def test_a_mistake_is_named(read, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read(text)


def test_the_command_prints_the_merged_result(system_file, capsys):
    system_file.write_text("[table]\nvolume = 5")
    parser = argparse.ArgumentParser()
    module.add_arguments(parser)
    assert module.run(parser.parse_args(["--data-dir", "/data"])) == 0
    printed = tomllib.loads(capsys.readouterr().out)
    assert (printed["data_dir"], printed["port"], printed["table"]["volume"]) == ("/data", 8080, 5)


@pytest.mark.parametrize(
    ("profile", "complaint"),
    [("numpad", 'did you mean "numpads"'), ("ours.toml", "ours.toml: cannot be read")],
)
def test_the_command_refuses_a_profile_that_would_stop_the_box(system_file, profile, complaint):
    system_file.write_text(f'profile = "{profile}"')
    with pytest.raises(BadInput, match=complaint):
        module.run(flags(template=False))
