"""Registers the Objective-C commands and printers with gdb."""

import gdb

from libobjc_debug.commands import Command, Session
from libobjc_debug.debugger import Current, DebuggerError

from .adapter import Gdb, unsigned
from .printing import find_objc_printer


class GdbCommand(gdb.Command):
    def __init__(self, name: str, command: Command) -> None:
        self.__doc__, self.run, self.repeats = command.help, command.run, name != "objc-break"
        super().__init__(name, gdb.COMMAND_USER, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not self.repeats:
            self.dont_repeat()
        try:
            self.run(argument)
        except (DebuggerError, gdb.error) as error:
            # gdb reports this kind as it does its own commands' errors, with no mention of Python.
            raise gdb.GdbError(str(error)) from None


def note_objfile(event: gdb.NewObjFileEvent) -> None:
    if (event.new_objfile.username or "").endswith("/libobjc.so.4"):
        session.start_process()


Current.debugger = Gdb()
session = Session(lambda text: unsigned(gdb.parse_and_eval(text)), lambda: gdb.execute("frame"))
for name, command in session.commands.items():
    GdbCommand(name, command)
gdb.pretty_printers.append(find_objc_printer)
gdb.events.new_objfile.connect(note_objfile)
gdb.events.exited.connect(lambda _: session.breakpoints.forget_process())
