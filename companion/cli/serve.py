"""`secret-army serve`: the box, for a real evening."""

import argparse
import logging

from companion.table import LANGUAGES

from .config import add_config_arguments
from .running.service import Service


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="the address to listen on (default: all)")
    parser.add_argument("--port", metavar="P", help="default: 8080; 0 takes any free port")
    add_config_arguments(parser)
    parser.add_argument("--lang", choices=LANGUAGES, help="the narrator's language")
    parser.add_argument("--bots", metavar="N", default="0", help="fill N seats with bots")


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    Service(args).run()
    return 0
