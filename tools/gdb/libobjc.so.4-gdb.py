"""gdb commands and printers for programs on libobjc-rs. docs/tools.md describes them.

Printing reads the program's memory, so it takes no lock and works on a core file. The layouts
are those of src/abi and src/model. What only the runtime's own tables hold is asked of its C API.
Nothing here needs the runtime's debug information.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import NamedTuple

import gdb

# The process

WORD = 8
LONGEST_NAME = 4096


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def integer(address: int, size: int = WORD) -> int:
    return int.from_bytes(read(address, size), "little")


def c_string(address: int, limit: int = LONGEST_NAME) -> bytes:
    text = b""
    while b"\0" not in text and len(text) < limit:
        # An aligned piece cannot reach into an unmapped page.
        start = address + len(text)
        text += read(start, 64 - start % 64)
    return text.partition(b"\0")[0][:limit]


def printable(text: bytes) -> str:
    """Escapes what could drive the terminal, or is not UTF-8."""
    decoded = text.decode(errors="backslashreplace")
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in decoded)


def unsigned(value: gdb.Value) -> int:
    return int(value) % (1 << 64)


@contextmanager
def setting(name: str, value: str) -> Iterator[None]:
    old = gdb.parameter(name)
    gdb.execute(f"set {name} {value}", to_string=True)
    try:
        yield
    finally:
        restored = ("on" if old else "off") if isinstance(old, bool) else old
        gdb.execute(f"set {name} {restored}", to_string=True)


def evaluate(expression: str) -> int:
    with setting("language", "c"):
        return unsigned(gdb.parse_and_eval(expression))


def symbol_address(name: str) -> int | None:
    try:
        return evaluate(f"(unsigned long) &{name}")
    except gdb.error:
        return None


def call(function: str, *arguments: int | bytes) -> int:
    """Calls a C function whose arguments and result are words."""

    def spell(argument: int | bytes) -> str:
        if isinstance(argument, int):
            return f"{argument}ul"
        return '"' + "".join(f"\\{byte:03o}" for byte in argument) + '"'

    return evaluate(f"((unsigned long (*)()) {function})({', '.join(map(spell, arguments))})")


def copied_list(function: str, cls: int) -> list[int]:
    """The entries of a null-terminated array that the runtime allocates."""
    array = call(function, cls, 0)
    entries: list[int] = []
    while array and (entry := integer(array + WORD * len(entries))):
        entries.append(entry)
    call("objc_free", array)
    return entries


def is_x86() -> bool:
    return "x86-64" in gdb.newest_frame().architecture().name()


def argument_word(index: int) -> int:
    """Valid at a function's first instruction."""
    name = ("rdi", "rsi", "rdx")[index] if is_x86() else f"x{index}"
    return unsigned(gdb.newest_frame().read_register(name))


def result_word() -> int:
    return unsigned(gdb.newest_frame().read_register("rax" if is_x86() else "x0"))


def is_in_runtime(address: int) -> bool:
    return "/libobjc.so" in (gdb.solib_name(address) or "")


# Classes and selectors

TAG_MASK = 7
ISA_MASK = 0x0000_FFFF_FFFF_FFF8
APPLE, GCC, GNUSTEP1, GNUSTEP2, BUILT_IN, RUN_TIME = range(1, 7)
META, LINKED, HIDDEN = 1 << 48, 1 << 49, 1 << 52
INTERNED, ORIGIN_BITS, UNSCATTER = 1 << 63, 3, 0xF1DE_83E1_9937_733D
COMPILER_STRING_TAG = 4


class Ivar(NamedTuple):
    name: bytes
    types: bytes
    offset: int


class ObjcClass:
    def __init__(self, address: int) -> None:
        self.address = address
        self.state = integer(address + 24)
        self.abi = self.state & 7
        if not (APPLE <= self.abi <= RUN_TIME and self.state & LINKED):
            raise gdb.error(f"{address:#x} is not a class")
        self.is_meta = bool(self.state & META)

    @staticmethod
    def of(receiver: int) -> "ObjcClass":
        """The class that the program knows an object by."""
        if not (tag := receiver & TAG_MASK):
            cls = ObjcClass(integer(receiver) & ISA_MASK)
        elif table := symbol_address("runtime_tagged_classes"):
            cls = ObjcClass(integer(table + WORD * tag))
        else:
            cls = ObjcClass(call("object_getClass", receiver))
        return next(it for it in cls.ancestry() if not it.state & HIDDEN)

    def name(self) -> bytes:
        if self.abi == APPLE:
            return c_string(integer(integer(self.address + 32) + 24))
        return c_string(integer(self.address + 64))

    def ancestry(self) -> Iterator["ObjcClass"]:
        address, seen = self.address, set()
        while address and address not in seen:
            seen.add(address)
            yield ObjcClass(address)
            address = integer(address + 8)

    def ivars(self) -> list[Ivar]:
        # Offsets are final only once the class is realized, which gives it a record.
        if self.abi in (BUILT_IN, RUN_TIME) or not self.state & ISA_MASK:
            return [
                Ivar(
                    c_string(call("ivar_getName", ivar)),
                    c_string(call("ivar_getTypeEncoding", ivar)),
                    call("ivar_getOffset", ivar),
                )
                for ivar in copied_list("class_copyIvarList", self.address)
            ]
        table = integer((integer(self.address + 32) if self.abi == APPLE else self.address) + 48)
        # Where the count and the entries start, and an entry's fields.
        count, first, fields = {
            APPLE: (4, 8, "QQQ8x"),
            GNUSTEP2: (0, 16, "QQQ8x"),
        }.get(self.abi, (0, 8, "QQI4x"))
        size = integer(table + count, 4) * struct.calcsize(fields) if table else 0
        ivars = []
        for entry in struct.iter_unpack(fields, read(table + first, size) if size else b""):
            name, types, offset = (*entry[1:], entry[0]) if self.abi == APPLE else entry
            if name and (label := c_string(name)):
                offset = integer(offset, 4) if self.abi in (APPLE, GNUSTEP2) else offset
                ivars.append(Ivar(label, c_string(types), offset))
        return ivars


def selector_name(selector: int) -> bytes:
    key = integer(selector)
    if key & INTERNED:
        key = integer((key & ~ORIGIN_BITS) * UNSCATTER % INTERNED)
    return c_string(key)


def method_name(method: int) -> bytes:
    """A method is its IMP, and then a selector."""
    return selector_name(method + WORD)


def describe_selector(selector: int) -> str:
    if not selector:
        return "NULL"
    try:
        return f"@selector({printable(selector_name(selector))})"
    except gdb.error:
        return f"{selector:#x} <not a selector>"


def describe_object(address: int) -> str:
    if not address:
        return "nil"
    tag = address & TAG_MASK
    try:
        cls = ObjcClass.of(address)
        name = printable(cls.name())
        if cls.is_meta:
            return f"<{'metaclass' if ObjcClass(address).is_meta else 'class'} {name}>"
    except gdb.error:
        if tag != COMPILER_STRING_TAG:
            return f"{address:#x} <not an object>"
        name = "string"
    if tag == COMPILER_STRING_TAG:
        text = bytes(address >> 57 - 7 * index & 127 for index in range(min(address >> 3 & 15, 8)))
        return f'<{name} {address:#x}, tagged: "{printable(text)}">'
    if tag:
        return f"<{name} {address:#x}, tagged: {address >> 3}>"
    return f"<{name} {address:#x}>"


# Values, by their type encodings

SHOWN_ELEMENTS = 16
SHOWN_CHARACTERS = 200
NUMBER_FORMATS = dict(zip("cCsSiIlLqQfdB", "bBhHiIqQqQfd?", strict=True))


class Encoded(NamedTuple):
    """A type: its layout, and how to show the value at an address."""

    size: int
    alignment: int
    show: Callable[[int], str]


def number_type(code: str) -> Encoded:
    size = struct.calcsize(code)

    def show(address: int) -> str:
        (value,) = struct.unpack(code, read(address, size))
        return f"{value:.7g}" if code == "f" else str(value).lower()

    return Encoded(size, size, show)


def pointer_type(describe: Callable[[int], str]) -> Encoded:
    return Encoded(WORD, WORD, lambda address: describe(integer(address)))


def describe_string(address: int) -> str:
    try:
        return f'"{printable(c_string(address, SHOWN_CHARACTERS))}"' if address else "NULL"
    except gdb.error:
        return f"{address:#x} <unreadable>"


def show_long_double(address: int) -> str:
    return str(gdb.Value(read(address, 16), gdb.lookup_type("long double")))


def round_up(size: int, alignment: int) -> int:
    return size + -size % alignment


class EncodingReader:
    """Raises ValueError at a type that it cannot lay out."""

    def __init__(self, types: bytes) -> None:
        self.rest = printable(types)

    def take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        self.rest = self.rest[found.end() :] if found else self.rest
        return found[0] if found else ""

    def one(self, has_names: bool = False) -> Encoded:
        self.take("[rnNoORVA]*")
        code = self.take(".")
        if code in NUMBER_FORMATS:
            return number_type(NUMBER_FORMATS[code])
        match code:
            case "@" | "#":
                # Among named members, quotes that a type follows hold the next member's name.
                self.take(r'\?|"[^"]*"(?=["})])' if has_names else r'\?|"[^"]*"')
                return pointer_type(describe_object)
            case ":":
                return pointer_type(describe_selector)
            case "*":
                return pointer_type(describe_string)
            case "^":
                self.skip_pointee()
                return pointer_type(lambda address: f"{address:#x}" if address else "NULL")
            case "D":
                return Encoded(16, 16, show_long_double)
            case "[":
                return self.array()
            case "{" | "(":
                return self.aggregate(is_union=code == "(")
        raise ValueError(code)

    def skip_pointee(self) -> None:
        self.take(r"[\^rA]*")
        depth = 0
        while token := self.take(r'"[^"]*"|.'):
            depth += (token in "{([") - (token in "})]")
            if depth == 0:
                break

    def array(self) -> Encoded:
        count, element = int(self.take(r"\d+")), self.one()
        self.take("]")

        def show(address: int) -> str:
            shown = range(min(count, SHOWN_ELEMENTS))
            values = ", ".join(element.show(address + index * element.size) for index in shown)
            return "{" + values + ("...}" if count > SHOWN_ELEMENTS else "}")

        return Encoded(count * element.size, element.alignment, show)

    def aggregate(self, is_union: bool) -> Encoded:
        self.take("[^=})]*=?")
        members, size, alignment = [], 0, 1
        while not self.take("[})]"):
            name = self.take('"[^"]*"')
            member = self.one(has_names=bool(name))
            offset = 0 if is_union else round_up(size, member.alignment)
            members.append((f"{name[1:-1]} = " if name[1:-1] else "", offset, member))
            size, alignment = max(size, offset + member.size), max(alignment, member.alignment)
        if not members:
            raise ValueError("the members are not given")

        def show(address: int) -> str:
            return "{" + ", ".join(name + it.show(address + at) for name, at, it in members) + "}"

        return Encoded(round_up(size, alignment), alignment, show)


def ivar_lines(address: int, ivars: list[Ivar]) -> Iterator[str]:
    next_bit = 0
    for name, types, offset in ivars:
        if offset == 0:
            continue  # The isa, which may be packed with a count.
        if bits := re.fullmatch(rb"b(?:(\d+)([a-zA-Z]))?(\d+)", types):
            # Apple's encoding gives only the width, so a field starts where the last one ended.
            follows = next_bit % 8 if next_bit // 8 == offset else 0
            shift, width = int(bits[1]) % 8 if bits[1] else follows, int(bits[3])
            next_bit = offset * 8 + shift + width
            field = integer(address + offset, (shift + width + 7) // 8) >> shift & (1 << width) - 1
            is_negative = bits[2] and bits[2].islower() and field >> width - 1
            value = str(field - (1 << width) if is_negative else field)
        else:
            try:
                value = EncodingReader(types).one().show(address + offset)
            except (ValueError, RecursionError):
                value = f"<{printable(types)} at {address + offset:#x}>"
        yield f"  {printable(name)} = {value}"


def object_lines(address: int) -> Iterator[str]:
    """The object's description, then its ivars from the root class down."""
    lines: list[str] = []
    with suppress(gdb.error):
        if address and not address & TAG_MASK and not (cls := ObjcClass.of(address)).is_meta:
            for ancestor in reversed(list(cls.ancestry())):
                # The built-in roots have only an isa, and asking would need a live process.
                if ancestor.abi == BUILT_IN and not integer(ancestor.address + 8):
                    continue
                try:
                    lines += ivar_lines(address, ancestor.ivars())
                except gdb.error as error:
                    lines.append(f"  <ivars of {printable(ancestor.name())}: {error}>")
    yield describe_object(address) + (" {" if lines else "")
    yield from [*lines, "}"] if lines else []


class ObjcPrinter:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def starts_with_isa(kind: gdb.Type) -> bool:
    kind = kind.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return False
    if kind.tag in ("objc_object", "objc_class"):
        return True
    for first in kind.fields()[:1]:
        # gcc describes a superclass as a member with no name.
        is_superclass = first.is_base_class or not first.name
        if first.type and (is_superclass or first.name == "isa"):
            target = first.type.strip_typedefs()
            return starts_with_isa(target.target() if target.code == gdb.TYPE_CODE_PTR else target)
    return False


def find_objc_printer(value: gdb.Value) -> ObjcPrinter | None:
    kind = value.type.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return None
    if kind.target().strip_typedefs().tag == "objc_selector":
        return ObjcPrinter(describe_selector(unsigned(value)))
    return ObjcPrinter(describe_object(unsigned(value))) if starts_with_isa(kind.target()) else None


class PrintObject(gdb.Command):
    """Print an object's class and instance variables.
    Usage: objc-print EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("objc-print", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            print("\n".join(object_lines(unsigned(gdb.parse_and_eval(argument)))))


class PrintSelector(gdb.Command):
    """Print a selector's name, and its types if it has them.
    Usage: objc-selector EXPRESSION"""

    def __init__(self) -> None:
        super().__init__("objc-selector", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        with plain_errors():
            selector = unsigned(gdb.parse_and_eval(argument))
        text = describe_selector(selector)
        if text.startswith("@") and (types := integer(selector + WORD)):
            text += f" with types {describe_string(types)}"
        print(text)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Reports an error as gdb's own commands do, with no mention of Python."""
    try:
        yield
    except gdb.error as error:
        raise gdb.GdbError(str(error)) from None


# Breakpoints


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


# Stepping

SENDS = [
    f"objc_msgSend{suffix}"
    for suffix in (
        "",
        "_stret",
        "_fpret",
        "_fp2ret",
        "Super",
        "Super2",
        "Super_stret",
        "Super2_stret",
    )
]
# Each lookup, with the offset of the IMP in the slot that it returns; None if it returns the IMP.
LOOKUPS = {
    "objc_msg_lookup": None,
    "objc_msg_lookup_super": None,
    "objc_msg_lookup_sender": 32,
    "objc_slot_lookup_super": 32,
}


def real_frame(frame: gdb.Frame | None) -> gdb.Frame | None:
    while frame and frame.type() in (gdb.INLINE_FRAME, gdb.TAILCALL_FRAME):
        frame = frame.older()
    return frame


def caller_of(frame: gdb.Frame | None) -> gdb.Frame | None:
    frame = real_frame(frame)
    return real_frame(frame.older()) if frame else None


class Stepper:
    """One run of objc-step."""

    def __init__(self, uncalled: set[int]) -> None:
        self.thread = gdb.selected_thread()
        self.sends = {symbol_address(name) for name in SENDS} - {None}
        self.lookups = {symbol_address(name): offset for name, offset in LOOKUPS.items()}
        frame = gdb.newest_frame()
        is_within = frame.pc() in self.sends or frame.pc() in self.lookups
        self.sender = caller_of(frame) if is_within else real_frame(frame)
        # After a tail call, the caller seems to be the sender's own.
        self.callers = [self.sender, caller_of(self.sender)]
        self.uncalled = uncalled
        self.has_looked_up = False
        self.hooks = Hooks()
        self.interruption = ""

    def is_own_call(self) -> bool:
        is_own_thread = gdb.selected_thread() == self.thread
        return is_own_thread and caller_of(gdb.newest_frame()) in self.callers

    def note_lookup(self) -> bool:
        def note_imp() -> None:
            imp = result_word() if offset is None else integer(result_word() + offset)
            if not is_in_runtime(imp):
                self.uncalled.add(imp)
                self.has_looked_up = True
                self.hooks.at(imp, self.is_own_call)

        if self.is_own_call():
            offset = self.lookups[gdb.newest_frame().pc()]
            self.hooks.after_return(note_imp)
        return False

    def note_stop(self, event: gdb.StopEvent) -> None:
        if isinstance(event, gdb.SignalEvent):
            self.interruption = f"Program received signal {event.stop_signal}."
        elif isinstance(event, gdb.BreakpointEvent):
            for it in event.breakpoints:
                if it.is_valid() and it.visible:
                    self.interruption = f"Breakpoint {it.number}"

    def resume(self, command: str) -> bool:
        """False if the program ended, or stopped for a reason of its own."""
        gdb.execute(command, to_string=True)
        return self.thread.is_valid() and not self.interruption

    def advance(self) -> bool:
        """Code with no symbol has no lines, so all that is left of its function counts as one."""
        return self.resume("next" if gdb.newest_frame().name() else "finish")

    def leave_send(self) -> bool:
        """Steps to the jump into the method, or to the return if there is none, and takes it."""
        while True:
            pc = gdb.newest_frame().pc()
            is_last = re.match(r"(notrack )?jmp\s+\*?%?r11|br\s|ret", instruction_at(pc)[0])
            if not self.resume("stepi" if is_last else "nexti"):
                return False
            if is_last:
                return True

    def enter_method(self) -> None:
        body = past_prologue(gdb.newest_frame().pc())
        while gdb.newest_frame().pc() != body and self.resume("stepi"):
            pass

    def run(self) -> None:
        for address in filter(None, self.sends | self.uncalled):
            self.hooks.at(address, self.is_own_call)
        for address in filter(None, self.lookups):
            self.hooks.at(address, self.note_lookup)
        if gdb.newest_frame().pc() in self.lookups:
            self.note_lookup()
        elif gdb.newest_frame().pc() not in self.sends and not self.advance():
            return
        while True:
            frame = gdb.newest_frame()
            if frame.pc() in self.sends:
                if not self.leave_send():
                    return
                frame = gdb.newest_frame()
                if real_frame(frame) not in self.callers and not is_in_runtime(frame.pc()):
                    return self.enter_method()
            elif frame.pc() in self.uncalled:
                self.uncalled.remove(frame.pc())
                return self.enter_method()
            # A send may span lines, so a method that has been looked up is yet to be called.
            elif not (self.has_looked_up and real_frame(frame) == self.sender):
                return
            if is_in_runtime(frame.pc()) and not self.resume("finish"):
                return
            if not self.advance():
                return


class StepIntoSend(gdb.Command):
    """Step into the method that the current line's next send calls.
    Usage: objc-step
    Also works from the first instruction of objc_msgSend or objc_msg_lookup. Sends to nil and
    the runtime's own methods are passed over. On a line with no other send, this is "next"."""

    def __init__(self) -> None:
        super().__init__("objc-step", gdb.COMMAND_RUNNING)
        # IMPs seen in lookups. gcc looks a method up before it makes the sends in its arguments.
        self.uncalled: set[int] = set()
        gdb.events.exited.connect(lambda _: self.uncalled.clear())

    def invoke(self, argument: str, from_tty: bool) -> None:
        if not gdb.selected_inferior().pid:
            raise gdb.GdbError("The program is not being run.")
        stepper = Stepper(self.uncalled)
        gdb.events.stop.connect(stepper.note_stop)
        try:
            with plain_errors(), setting("suppress-cli-notifications", "on"):
                stepper.run()
        finally:
            gdb.events.stop.disconnect(stepper.note_stop)
            stepper.hooks.remove()
        if stepper.interruption:
            print(stepper.interruption)
        if gdb.selected_inferior().pid:
            gdb.execute("frame")
        else:
            print("The program has ended.")


# gdb runs this file again each time that the library is loaded.
if not any(getattr(it, "__name__", "") == "find_objc_printer" for it in gdb.pretty_printers):
    gdb.pretty_printers.append(find_objc_printer)
    PrintObject()
    PrintSelector()
    DeleteMethodBreakpoint(BreakOnMethod())
    StepIntoSend()
