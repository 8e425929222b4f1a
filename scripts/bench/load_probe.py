"""`secret-army`, with what load.py cannot see from outside. SIGUSR2 prints a reading as JSON.

LEAK_BYTES in the environment plants a leak of that size at each commit. Needs glibc 2.33.
"""

import ctypes
import gc
import json
import os
import signal
import sys

from companion.cli.main import main
from companion.store.journal import SqliteJournal


class MallocInfo(ctypes.Structure):
    _fields_ = (("before", ctypes.c_size_t * 4), ("mapped", ctypes.c_size_t),
                ("between", ctypes.c_size_t * 2), ("used", ctypes.c_size_t),
                ("after", ctypes.c_size_t * 2))  # fmt: skip


def read(*_):
    gc.collect()
    heap = mallinfo()
    reading = {"objects": sys.getallocatedblocks(), "heap": heap.used + heap.mapped}
    print(json.dumps(reading), flush=True)


def leaking_commit(*arguments):
    commit(*arguments)
    leaked.append(bytearray(leak_bytes))


if __name__ == "__main__":
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    if leak_bytes := int(os.environ.get("LEAK_BYTES", 0)):
        leaked, commit, SqliteJournal.commit = [], SqliteJournal.commit, leaking_commit
    signal.signal(signal.SIGUSR2, read)
    sys.exit(main())
