"""What pyproject.toml cannot say: the packages are found, and three folders of data join them."""

from setuptools import find_packages, setup

DATA = {f"companion.{folder}": folder for folder in ("hardware", "sounds", "web")}

setup(
    packages=[*find_packages(include=["companion", "companion.*"]), *DATA],
    package_dir={"companion": "companion", **DATA},
    package_data={"": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
)
