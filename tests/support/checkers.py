"""Runs a host program under Valgrind, or under libFuzzer with its sanitisers."""

from tests.support import compiler, tools
from tests.support.commands import attempt


def valgrind(source, family, flags, arguments, fault=None):
    tools.need("valgrind")  # its header is needed to compile
    # Valgrind 3.19 cannot read Clang's DWARF 5.
    lines = "-gdwarf-4", "-g1"
    program = compiler.host_program(source, *lines, *flags, compiler=family, fault=fault)
    options = "-q", "--error-exitcode=1", "--exit-on-first-error=yes"
    return attempt("valgrind", *options, program, *arguments)


def fuzz(source, flags, corpus, *limits, fault=None):
    """An input that fails is left beside the directory `corpus`."""
    program = compiler.fuzzer(source, *flags, fault=fault)
    # libFuzzer would count the peak memory of the worker that starts it, so it limits only malloc.
    memory = "-rss_limit_mb=0", "-malloc_limit_mb=64"
    # It would also run its corpus again each second, which makes the runs depend on the clock.
    return attempt(program, corpus, *memory, "-reload=0", *limits, cwd=corpus.parent, timeout=3600)
