"""objc-break and objc-delete."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from .code import Hooks, past_prologue
from .debugger import Breakpoint, Current, DebuggerError
from .model import ObjcClass, method_name, selector_name
from .process import argument_word, call, copied_list, integer

# Each function that can bring a method or change its code, with the selectors that a call of it
# edits; None if it could be any.
EDITS: dict[str, Callable[[], list[bytes]] | None] = {
    "__objc_exec_class": None,
    "__objc_load": None,
    "__objc_load_image": None,
    "objc_registerClassPair": None,
    "class_addMethod": lambda: [selector_name(argument_word(1))],
    "class_replaceMethod": lambda: [selector_name(argument_word(1))],
    "method_setImplementation": lambda: [method_name(argument_word(0))],
    "method_exchangeImplementations": lambda: [method_name(argument_word(it)) for it in (0, 1)],
}


def receivers() -> list[int]:
    """What may be the receiver of the method that has just been entered."""
    if (receiver := Current.debugger.variable("self")) is not None:
        return [receiver]
    # On x86-64 a result buffer may come first.
    return [argument_word(index) for index in range(2 if Current.debugger.is_x86() else 1)]


def should_stop(subclass: int | None) -> bool:
    """An inherited method stops only for the class that was named, and its subclasses."""
    for receiver in receivers() if subclass else []:
        with suppress(DebuggerError):
            if any(it.address == subclass for it in ObjcClass.of(receiver).ancestry()):
                return True
    return not subclass


class WantedMethod:
    """A method to stop in, which need not exist yet."""

    def __init__(self, text: str) -> None:
        parts = re.fullmatch(r"([-+])\[\s*(\S+)\s+(\S+)\s*\]", text.strip())
        if not parts:
            raise DebuggerError("Name a method as -[Class selector] or +[Class selector].")
        self.title = f"{parts[1]}[{parts[2]} {parts[3]}]"
        self.is_meta = parts[1] == "+"
        self.class_name, self.selector = parts[2].encode(), parts[3].encode()
        self.breakpoint: Breakpoint | None = None
        self.target: tuple[int, int | None] | None = None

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
        target = self.find()
        if target and target != self.target:
            action = partial(should_stop, target[1])
            new = Current.debugger.break_at(self.title, target[0], action, self.breakpoint)
            self.withdraw()
            self.breakpoint, self.target = new, target

    def withdraw(self) -> None:
        if self.breakpoint and self.breakpoint.is_valid():
            self.breakpoint.delete()
        self.breakpoint = self.target = None


class MethodBreakpoints:
    """The debugger calls `restart` as the runtime is loaded, and `forget_process` as it goes."""

    def __init__(self) -> None:
        self.wanted: list[WantedMethod] = []
        self.hooks = Hooks()

    def add_or_list(self, text: str) -> None:
        debugger = Current.debugger
        self.prune()
        if not text:
            for it in self.wanted:
                state = f"breakpoint {it.breakpoint.number}" if it.breakpoint else "pending"
                debugger.say(f"{it.title}: {state}")
            return
        method = WantedMethod(text)
        if any(it.title == method.title for it in self.wanted):
            raise DebuggerError(f"There is already a breakpoint on {method.title}.")
        if debugger.thread() is not None and debugger.symbol_address("objc_lookUpClass"):
            method.place()
            self.watch_runtime()
        self.wanted.append(method)
        if not method.breakpoint:
            debugger.say(f"{method.title}: pending until the method exists.")

    def delete(self, text: str) -> None:
        title = WantedMethod(text).title
        method = next((it for it in self.wanted if it.title == title), None)
        if not method:
            raise DebuggerError(f"There is no breakpoint on {title}.")
        method.withdraw()
        self.wanted.remove(method)

    def prune(self) -> None:
        self.wanted = [it for it in self.wanted if not it.is_deleted()]

    def forget_process(self) -> None:
        """Addresses mean nothing in the next process."""
        self.prune()
        self.hooks.remove()
        for method in self.wanted:
            method.withdraw()

    def restart(self) -> None:
        self.forget_process()
        if self.wanted:
            self.watch_runtime()

    def watch_runtime(self) -> None:
        if self.hooks.placed:
            return
        for function, selectors in EDITS.items():
            if address := Current.debugger.symbol_address(function):
                self.hooks.at(address, partial(self.note_edit, selectors))

    def note_edit(self, selectors: Callable[[], list[bytes]] | None) -> bool:
        self.prune()
        with suppress(DebuggerError):  # The runtime ignores a null argument.
            if any(not selectors or it.selector in selectors() for it in self.wanted):
                self.hooks.after_return(self.place_all)
        return False

    def place_all(self) -> None:
        self.prune()
        with Current.debugger.within_hook():
            for method in self.wanted:
                method.place()
