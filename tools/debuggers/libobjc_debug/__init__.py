"""What the gdb and lldb commands share. docs/debuggers.md describes them.

Printing reads the program's memory, so it takes no lock and works on a core file. What only the
runtime's own tables hold is asked of its C API. Nothing here needs the runtime's debug information.
"""
