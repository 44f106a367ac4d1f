"""gdb runs this each time that the library is loaded; Python imports the commands only once."""

import importlib
import sys


def load_libobjc_commands() -> None:
    saved = sys.path, sys.dont_write_bytecode
    # Compiled files would be left behind by `make uninstall`.
    sys.path, sys.dont_write_bytecode = ["@LIBDIR@/libobjc-rs", *sys.path], True
    try:
        importlib.import_module("libobjc_gdb")
    finally:
        sys.path, sys.dont_write_bytecode = saved


load_libobjc_commands()
