"""objc-break and objc-delete."""

import re
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

import gdb

from .model import ObjcClass, method_name, selector_name
from .process import (
    argument_word,
    call,
    copied_list,
    integer,
    is_x86,
    plain_errors,
    setting,
    symbol_address,
    unsigned,
)


class Hook(gdb.Breakpoint):
    """An unlisted breakpoint that stops the program only if its action returns true."""

    def __init__(self, address: int, action: Callable[[], bool]) -> None:
        super().__init__(f"*{address:#x}", internal=True)
        self.silent = True
        self.action = action

    def stop(self) -> bool:
        return self.action()


class Hooks:
    def __init__(self) -> None:
        self.placed: list[Hook] = []

    def at(self, address: int, action: Callable[[], bool]) -> Hook:
        self.placed.append(Hook(address, action))
        return self.placed[-1]

    def after_return(self, action: Callable[[], None]) -> None:
        """Runs the action once, when the function that has just been entered returns."""
        frame, thread = gdb.newest_frame(), gdb.selected_thread()
        stack = unsigned(frame.read_register("sp"))
        address = integer(stack) if is_x86() else unsigned(frame.read_register("x30"))

        def returned() -> bool:
            is_deeper = unsigned(gdb.newest_frame().read_register("sp")) < stack
            if gdb.selected_thread() == thread and not is_deeper:
                # gdb does not survive the deletion of a breakpoint that it is deciding on.
                hook.enabled = False
                action()
            return False

        # Loading Foundation comes here hundreds of times, and each breakpoint slows the rest.
        for spent in [it for it in self.placed if not it.enabled]:
            self.placed.remove(spent)
            spent.delete()
        hook = self.at(address, returned)

    def remove(self) -> None:
        while self.placed:
            if (hook := self.placed.pop()).is_valid():
                hook.delete()


def instruction_at(address: int) -> tuple[str, int]:
    """Its text, and the address of the next."""
    instruction = gdb.newest_frame().architecture().disassemble(address)[0]
    return str(instruction["asm"]), address + int(str(instruction["length"]))


MAKES_FRAME = re.compile(r"mov\s+%rsp,%rbp|sub\s+sp,|stp\s+x29")
READS_FRAME = re.compile(r"mov\w*\s+-\w+\(%rbp\),|pop|leave|ld")
BRANCHES = re.compile(r"j|call|ret|b\b|bl|br|[ct]bn?z")


def past_prologue(imp: int) -> int:
    """Where gdb can show a method's arguments. Without debug information, that is its start."""
    line = gdb.find_pc_line(imp)
    if not line.symtab or not line.last:
        return imp
    address, first_read, has_frame = imp, 0, False
    with setting("disassembly-flavor", "att") if is_x86() else nullcontext():
        while address <= line.last:
            text, following = instruction_at(address)
            if BRANCHES.match(text):
                break
            first_read = first_read or (address if READS_FRAME.match(text) else 0)
            address, has_frame = following, has_frame or bool(MAKES_FRAME.match(text))
    if gdb.find_pc_line(address).line <= line.line:
        # The line holds the body too, as a synthesized accessor's does.
        address = first_read or address
    return address if has_frame else imp


def receivers() -> list[int]:
    """What may be the receiver of the method that has just been entered."""
    with suppress(ValueError, RuntimeError):
        return [unsigned(gdb.newest_frame().read_var("self"))]
    # On x86-64 a result buffer may come first.
    return [argument_word(index) for index in range(2 if is_x86() else 1)]


class MethodBreakpoint(gdb.Breakpoint):
    def __init__(self, address: int, heir: int | None) -> None:
        super().__init__(f"*{address:#x}")
        self.target = (address, heir)

    def stop(self) -> bool:
        """An inherited method stops only for the class that was named, and its subclasses."""
        heir = self.target[1]
        for receiver in receivers() if heir else []:
            with suppress(gdb.error):
                if any(it.address == heir for it in ObjcClass.of(receiver).ancestry()):
                    return True
        return not heir


class WantedMethod:
    """A method to stop in, which need not exist yet."""

    def __init__(self, text: str) -> None:
        parts = re.fullmatch(r"([-+])\[\s*(\S+)\s+(\S+)\s*\]", text.strip())
        if not parts:
            raise gdb.GdbError("Name a method as -[Class selector] or +[Class selector].")
        self.title = f"{parts[1]}[{parts[2]} {parts[3]}]"
        self.is_meta = parts[1] == "+"
        self.class_name, self.selector = parts[2].encode(), parts[3].encode()
        self.breakpoint: MethodBreakpoint | None = None

    def is_deleted(self) -> bool:
        return self.breakpoint is not None and not self.breakpoint.is_valid()

    def find(self) -> tuple[int, int | None] | None:
        """Where to stop, and the class if it only inherits the method. Runs no program code."""
        if not (cls := call("objc_lookUpClass", self.class_name)):
            return None
        start = integer(cls) if self.is_meta else cls
        for owner in ObjcClass(start).ancestry():
            for method in copied_list("class_copyMethodList", owner.address):
                if method_name(method) == self.selector and (imp := integer(method)):
                    return past_prologue(imp), None if owner.address == start else start
        return None

    def place(self) -> None:
        old, target = self.breakpoint, self.find()
        if not target or (old and old.target == target):
            return
        print(f"{self.title}: ", end="", flush=True)
        self.breakpoint = new = MethodBreakpoint(*target)
        if old:
            new.enabled, new.ignore_count = old.enabled, old.ignore_count
            new.commands = old.commands or ""
            with suppress(gdb.error):  # The new code may lack the condition's variables.
                new.condition = old.condition
            old.delete()

    def withdraw(self) -> None:
        if self.breakpoint and self.breakpoint.is_valid():
            self.breakpoint.delete()
        self.breakpoint = None


class BreakOnMethod(gdb.Command):
    """Stop in a method, whether or not it has a symbol.
    Usage: objc-break -[Class selector]
           objc-break +[Class selector]
    The breakpoint waits for a method that does not exist yet, and follows one that is replaced.
    With no argument, lists the methods. objc-delete removes one."""

    def __init__(self) -> None:
        super().__init__("objc-break", gdb.COMMAND_BREAKPOINTS)
        self.wanted: list[WantedMethod] = []
        self.hooks = Hooks()
        gdb.events.new_objfile.connect(self.note_objfile)
        gdb.events.exited.connect(lambda _: self.forget_process())

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        self.prune()
        if not argument:
            for it in self.wanted:
                state = f"breakpoint {it.breakpoint.number}" if it.breakpoint else "pending"
                print(f"{it.title}: {state}")
            return
        method = WantedMethod(argument)
        if any(it.title == method.title for it in self.wanted):
            raise gdb.GdbError(f"There is already a breakpoint on {method.title}.")
        with plain_errors():
            if gdb.selected_inferior().pid and symbol_address("objc_lookUpClass"):
                method.place()
                self.watch_runtime()
        self.wanted.append(method)
        if not method.breakpoint:
            print(f"{method.title}: pending until the method exists.")

    def prune(self) -> None:
        self.wanted = [it for it in self.wanted if not it.is_deleted()]

    def forget_process(self) -> None:
        """Addresses mean nothing in the next process."""
        self.prune()
        self.hooks.remove()
        for method in self.wanted:
            method.withdraw()

    def note_objfile(self, event: gdb.NewObjFileEvent) -> None:
        if self.wanted and (event.new_objfile.username or "").endswith("/libobjc.so.4"):
            self.forget_process()
            self.watch_runtime()

    def watch_runtime(self) -> None:
        """Looks again after each function that can bring a method or change its code."""
        if self.hooks.placed:
            return
        # Each function, with the names that a call of it edits; None if it could be any.
        edits: dict[str, Callable[[], list[bytes]] | None] = {
            "__objc_exec_class": None,
            "__objc_load": None,
            "__objc_load_image": None,
            "objc_registerClassPair": None,
            "class_addMethod": lambda: [selector_name(argument_word(1))],
            "class_replaceMethod": lambda: [selector_name(argument_word(1))],
            "method_setImplementation": lambda: [method_name(argument_word(0))],
            "method_exchangeImplementations": lambda: [
                method_name(argument_word(index)) for index in (0, 1)
            ],
        }
        for function, names in edits.items():
            if address := symbol_address(function):
                self.hooks.at(address, partial(self.note_edit, names))

    def note_edit(self, names: Callable[[], list[bytes]] | None) -> bool:
        self.prune()
        with suppress(gdb.MemoryError):  # The runtime ignores a null argument.
            if any(not names or it.selector in names() for it in self.wanted):
                self.hooks.after_return(self.place_all)
        return False

    def place_all(self) -> None:
        self.prune()
        # The other threads are still running, and gdb fails if a call tries to resume them.
        with setting("scheduler-locking", "on"):
            for method in self.wanted:
                method.place()


class DeleteMethodBreakpoint(gdb.Command):
    """Remove a breakpoint that objc-break made, or that is pending.
    Usage: objc-delete -[Class selector]"""

    def __init__(self, breaks: BreakOnMethod) -> None:
        super().__init__("objc-delete", gdb.COMMAND_BREAKPOINTS)
        self.breaks = breaks

    def invoke(self, argument: str, from_tty: bool) -> None:
        title = WantedMethod(argument).title
        method = next((it for it in self.breaks.wanted if it.title == title), None)
        if not method:
            raise gdb.GdbError(f"There is no breakpoint on {title}.")
        method.withdraw()
        self.breaks.wanted.remove(method)
