"""The package's analysis of the stack, as the tests use it: they refuse an unexpected pointer."""

from dilithium_lowmem.stack import graph

# The library's functions that may call the user's code through a pointer.
POINTER_CALLERS = frozenset({"write_to_sink", "read_from_source"})


class CallGraph(graph.CallGraph):
    def __init__(self, elf, pointer_callers=POINTER_CALLERS, **options):
        super().__init__(elf, pointer_callers=pointer_callers, **options)

    def unwiped(self):
        """By caller of the wipe: how far its other callees can reach below what is wiped."""
        return {wipe.caller: -wipe.margin for wipe in self.wipes()}
