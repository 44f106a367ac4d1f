"""gdb commands and printers for programs on libobjc-rs. docs/tools.md describes them.

Printing reads the program's memory, so it takes no lock and works on a core file. What only the
runtime's own tables hold is asked of its C API. Nothing here needs the runtime's debug information.
"""

import gdb

from .breakpoints import BreakOnMethod, DeleteMethodBreakpoint
from .printing import PrintObject, PrintSelector, find_objc_printer
from .stepping import StepIntoSend

gdb.pretty_printers.append(find_objc_printer)
PrintObject()
PrintSelector()
DeleteMethodBreakpoint(BreakOnMethod())
StepIntoSend()
