"""One zip that brings up a new card as the same box: writing it, and putting it in place."""

from .contents import LARGEST_BACKUP, About, Lack
from .copies import Copy, copy_as_backup, delete_copy, forget_player, list_copies, unpack_copy
from .replacing import commit, finish_restore, take_news
from .unpacking import Unpacked, discard, open_backup, unpack_backup, unpack_defaults, unpacked
from .writing import write_backup

__all__ = [
    "LARGEST_BACKUP",
    "About",
    "Copy",
    "Lack",
    "Unpacked",
    "commit",
    "copy_as_backup",
    "delete_copy",
    "discard",
    "finish_restore",
    "forget_player",
    "list_copies",
    "open_backup",
    "take_news",
    "unpack_backup",
    "unpack_copy",
    "unpack_defaults",
    "unpacked",
    "write_backup",
]
