"""The package's analysis of the stack, as the tests use it: they refuse an unexpected pointer."""

from functools import partial

from dilithium_lowmem.stack import graph

# The library's functions that may call the user's code through a pointer.
POINTER_CALLERS = frozenset({"write_to_sink", "read_from_source"})

CallGraph = partial(graph.CallGraph, pointer_callers=POINTER_CALLERS)
