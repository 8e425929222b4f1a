"""The wheel that users install, and the pins that the scripts install."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion import bundling

CHECKOUT = Path(__file__).parents[2]
PACKAGES = {
    "companion": "companion",
    "docs": "companion/docs",
    "hardware": "companion/hardware",
    "sounds": "companion/sounds",
    "web": "companion/web",
}


def test_the_wheel_holds_every_file_and_plays_a_game_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    wanted = set()
    for folder, package in PACKAGES.items():
        copy = source / folder
        shutil.copytree(CHECKOUT / folder, copy, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        wanted |= {f"{package}/{f.relative_to(copy)}" for f in copy.rglob("*") if f.is_file()}
    pages = bundling.pages()
    wanted = {name for name in wanted if not name.endswith((".css", ".js", ".ts"))}
    wanted |= {f"companion/pages/{f.relative_to(pages.parent)}" for f in pages.rglob("*.*")}
    for name in ("pyproject.toml", "setup.py", "package.json", "package-lock.json", "README.md"):
        shutil.copy(CHECKOUT / name, source)
    (source / "node_modules").symlink_to(CHECKOUT / "node_modules")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-index", "--no-deps"]
    build = [*pip, "wheel", *offline, "--no-build-isolation", "--wheel-dir", tmp_path, source]
    subprocess.run(build, check=True)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
        assert any(name.endswith("licenses/docs/notices.md") for name in archive.namelist())

    fresh = tmp_path / "venv"
    venv.create(fresh, symlinks=True)
    subprocess.run([*pip, "--python", fresh, "install", *offline, wheel], check=True)
    # This lends the libraries, but not the checkout: PYTHONPATH runs no editable install's hook.
    environment = {**os.environ, "PYTHONPATH": sysconfig.get_path("purelib"), "HOME": str(tmp_path)}

    def secret_army(*arguments):
        command = [fresh / "bin/secret-army", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert tomllib.loads(secret_army("config", "--template"))["format"] == 1
    secret_army("demo", "--seed", "1", "--input", "phones", "--sheet", "game.json")
    assert json.loads((tmp_path / "game.json").read_text("utf-8"))["moves"]
    asking = "from companion import bundling; print(bundling.pages())"
    served = subprocess.check_output([fresh / "bin/python", "-c", asking], cwd=tmp_path, text=True)
    assert Path(served.strip()).is_relative_to(fresh)


@pytest.mark.parametrize("folder", [".", "scripts/js"])
def test_npm_packages_are_pinned_and_name_no_registry(folder):
    packages = json.loads((CHECKOUT / folder / "package-lock.json").read_text())["packages"]
    wanted = json.loads((CHECKOUT / folder / "package.json").read_text())
    for name, version in (wanted.get("dependencies", {}) | wanted["devDependencies"]).items():
        assert packages[f"node_modules/{name}"]["version"] == version
    assert not any("resolved" in package for package in packages.values())


def test_what_goes_into_the_pages_has_its_licence_and_its_notice():
    notices = (CHECKOUT / "docs/notices.md").read_text("utf-8").casefold()
    for name in json.loads((CHECKOUT / "package.json").read_text())["dependencies"]:
        assert name in notices
        assert list(bundling.pages().glob(f"licences/{name}-*"))


def test_every_dependency_is_pinned_to_a_version_it_allows():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    needs = {
        "run": project["project"]["dependencies"] + project["build-system"]["requires"],
        "numpads": project["project"]["optional-dependencies"]["numpads"],
        "test": project["dependency-groups"]["test"],
    }
    pins = {}
    for name, requirements in needs.items():
        lines = (CHECKOUT / f"scripts/pins/{name}.txt").read_text().splitlines()
        pins |= dict(line.split("==") for line in lines if not line.startswith(("#", "-r ")))
        for need in map(Requirement, requirements):
            assert pins[canonicalize_name(need.name)] in need.specifier
