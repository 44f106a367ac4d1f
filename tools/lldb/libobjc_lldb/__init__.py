"""Registers the Objective-C commands and summaries with lldb, which calls these by name."""

import lldb  # type: ignore[import-not-found]

from libobjc_debug.commands import Session
from libobjc_debug.debugger import Breakpoint, Current, DebuggerError
from libobjc_debug.model import describe_object, describe_selector

from .adapter import Lldb, unsigned

adapter = Lldb(lldb.debugger)
Current.debugger = adapter
session = Session(
    lambda text: unsigned(adapter.stopped_thread().GetSelectedFrame().EvaluateExpression(text)),
    lambda: adapter.say(adapter.run_command("frame select 0")),
)


class Starts:
    """Python gets no event for a new process, so a hook stops at each one's first constructors."""

    hook: Breakpoint | None = None
    process = 0

    @classmethod
    def watch(cls) -> None:
        if not (cls.hook and cls.hook.is_valid()):
            # The loader calls this function whenever it has mapped libraries.
            handle = adapter.target().BreakpointCreateByName("_dl_debug_state")
            cls.hook = adapter.hidden(handle, cls.note)

    @classmethod
    def note(cls) -> bool:
        process = adapter.target().GetProcess().GetUniqueID()
        if process != cls.process and adapter.symbol_address("objc_lookUpClass"):
            cls.process = process
            session.start_process()
        return False


def on_breakpoint(frame: lldb.SBFrame, location: lldb.SBBreakpointLocation, _: object) -> bool:
    return adapter.decide(frame, location.GetBreakpoint().GetID())


class LldbCommand:
    """lldb makes the instance, so each command is a subclass that sets `name`."""

    name: str

    def __init__(self, debugger: lldb.SBDebugger, _: object) -> None:
        self.command = session.commands[self.name]

    def __call__(
        self, _: object, argument: str, context: object, result: lldb.SBCommandReturnObject
    ) -> None:
        adapter.result = result
        try:
            adapter.define_names()
            Starts.note()
            if self.name == "objc-break":
                Starts.watch()
            self.command.run(argument.strip())
        except DebuggerError as error:
            result.SetError(str(error))
        finally:
            adapter.result = None

    def get_short_help(self) -> str:
        return self.command.help.partition("\n")[0]

    def get_long_help(self) -> str:
        return self.command.help.partition("\n")[2]


def pointee_name(kind: lldb.SBType) -> str:
    return str(kind.GetCanonicalType().GetPointeeType().GetUnqualifiedType().GetName())


def is_selector(kind: lldb.SBType, _: object) -> bool:
    return kind.GetName() == "SEL" or pointee_name(kind) == "objc_selector"


def is_object(kind: lldb.SBType, _: object) -> bool:
    is_objc = kind.GetCanonicalType().GetTypeClass() == lldb.eTypeClassObjCObjectPointer
    return is_objc or pointee_name(kind) in ("objc_object", "objc_class")


def summarize_selector(value: lldb.SBValue, _: object) -> str:
    return describe_selector(value.GetValueAsUnsigned())


def summarize_object(value: lldb.SBValue, _: object) -> str:
    return describe_object(value.GetValueAsUnsigned())


def __lldb_init_module(debugger: lldb.SBDebugger, _: object) -> None:
    adapter.debugger = debugger
    for name in session.commands:
        class_name = name.replace("-", "_")
        globals()[class_name] = type(class_name, (LldbCommand,), {"name": name})
        debugger.HandleCommand(f"command script add -o -c {__name__}.{class_name} {name}")
    for kind in ("selector", "object"):
        debugger.HandleCommand(
            f"type summary add -w libobjc -p -v -F {__name__}.summarize_{kind}"
            f" --recognizer-function {__name__}.is_{kind}"
        )
    debugger.HandleCommand("type category enable libobjc")
