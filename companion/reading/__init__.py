"""Text as people type and read it: files, fields, digits and phrases."""

from .fields import BadInput, Field
from .files import (
    LARGEST_FILE,
    parse_json,
    parse_toml,
    read_json,
    read_text,
    read_toml,
    standard_toml,
)
from .phrases import ascii_digits, digits, fill

__all__ = [
    "LARGEST_FILE",
    "BadInput",
    "Field",
    "ascii_digits",
    "declaring",
    "digits",
    "fill",
    "parse_json",
    "parse_toml",
    "read_json",
    "read_text",
    "read_toml",
    "standard_toml",
    "zips",
]
