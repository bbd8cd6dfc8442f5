"""The deepest that the stack can get, from the call graph and the frames of a linked image."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from . import code, instructions
from .code import Function, UnboundedError

WIPE = "wipe_traces"
_ENTRY_POINT = re.compile(r"dilithium_|ds2_|(\w+_)?crypto_sign")
# These end the program, so nothing would wipe their frames in any case.
_NEVER_RETURN = frozenset({"__stack_chk_fail", "__assert_func", "abort"})


class Frame(NamedTuple):
    name: str
    size: int  # 0 for a function that gives up its frame before it jumps to the next


@dataclass(frozen=True)
class Chain:
    """The deepest way down from a function."""

    frames: tuple[Frame, ...] = ()
    # Who calls through a pointer, on any way down. What they call is not counted.
    pointer_callers: frozenset[str] = frozenset()

    @property
    def depth(self) -> int:
        return sum(frame.size for frame in self.frames)


@dataclass(frozen=True)
class Wipe:
    """One function's call of the wipe."""

    caller: str
    depth: int
    chain: Chain  # the deepest among its other callees
    head_start: int  # the caller's frame, if it gives that up and jumps to the wipe

    @property
    def needs(self) -> int:
        return self.head_start + self.chain.depth

    @property
    def margin(self) -> int:
        return self.depth - self.needs


class CallGraph:
    """A call through a pointer is a leaf. If `pointer_callers` names the functions that may make
    one, any other is an error. Calls to the functions in `without` are taken never to happen."""

    def __init__(
        self,
        elf: Path,
        *,
        pointer_callers: Collection[str] | None = None,
        without: Collection[str] = (),
        objdump: str | None = None,
    ) -> None:
        image = code.load(elf, objdump)
        is_arm = image.machine == code.ARM
        self._branches = instructions.arm_branches if is_arm else instructions.riscv_branches
        self._added_up = instructions.arm_frame if is_arm else instructions.riscv_frame
        self._functions = image.functions
        self._starts = [function.start for function in image.functions]
        self._by_name = {function.name: function for function in image.functions}
        self._pointer_callers, self._without = pointer_callers, _NEVER_RETURN.union(without)
        self._chains: dict[Function, Chain] = {}
        self.addresses = {name: function.start for name, function in self._by_name.items()}

    def chain(self, name: str) -> Chain:
        return self._chain(self._by_name[name], ())

    def depth(self, name: str) -> int:
        return self.chain(name).depth

    def entry_points(self) -> list[str]:
        """The functions of our APIs. The kernels have the same prefixes, but call nothing."""
        ours = [x for x in self._functions if x.is_global and _ENTRY_POINT.match(x.name)]
        return sorted(x.name for x in ours if any(self._calls(x)))

    def wipes(self) -> list[Wipe]:
        found = []
        for caller in self._functions:
            calls = [(callee, kept) for callee, kept in self._calls(caller) if callee]
            wipes = [(callee, kept) for callee, kept in calls if _plain(callee) == WIPE]
            if wipes:
                depth = min(self._frame(wipe) for wipe, _ in wipes)
                head_start = 0 if all(kept for _, kept in wipes) else self._frame(caller)
                others = [self._chain(x, ()) for x, _ in calls if _plain(x) != WIPE]
                found.append(Wipe(caller.name, depth, self._deepest(caller, others), head_start))
        return found

    def _frame(self, function: Function) -> int:
        if not function.code:
            raise UnboundedError(f"objdump shows no code for {function.name}")
        # The C library's assembly may have an empty description.
        return function.described_frame or self._added_up(function)

    def _calls(self, function: Function) -> Iterator[tuple[Function | None, bool]]:
        """Where it can go, and whether its frame is still there. None stands for a pointer."""
        veneer = re.fullmatch(r"__(.+)_veneer", function.name)  # the linker's long jump
        if veneer and veneer[1] in self._by_name:
            yield self._by_name[veneer[1]], False
            return
        for target, is_call in self._branches(function):
            if target is None:
                yield None, is_call
            elif not function.start + is_call <= target < function.end:
                callee = self._functions[bisect_right(self._starts, target) - 1]
                if not callee.start <= target < callee.end:
                    yield None, is_call  # outside the image, as in a ROM: just as unknown
                elif callee.name not in self._without:
                    yield callee, is_call or target != callee.start

    def _chain(self, function: Function, above: tuple[Function, ...]) -> Chain:
        if function in above:
            raise UnboundedError(f"{function.name} is recursive")
        if function not in self._chains:
            size = self._frame(function)
            ways = [Chain((Frame(function.name, size),))]
            for callee, kept in dict.fromkeys(self._calls(function)):
                if callee:
                    below = self._chain(callee, (*above, function))
                    frames = Frame(function.name, size * kept), *below.frames
                    ways.append(Chain(frames, below.pointer_callers))
            self._chains[function] = self._deepest(function, ways)
        return self._chains[function]

    def _deepest(self, function: Function, ways: list[Chain]) -> Chain:
        callers = frozenset[str]().union(*(way.pointer_callers for way in ways))
        if any(callee is None for callee, _ in self._calls(function)):
            if self._pointer_callers is not None and _plain(function) not in self._pointer_callers:
                raise UnboundedError(f"{function.name} calls through a pointer")
            callers |= {_plain(function)}
        return Chain(max(ways, key=lambda way: way.depth, default=Chain()).frames, callers)


def _plain(function: Function) -> str:
    """Its name in the source, without a suffix such as .lto_priv.0 or .constprop.0."""
    return function.name.partition(".")[0]
