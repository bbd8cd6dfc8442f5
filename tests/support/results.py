"""Made-up results with round figures, so that a ratio can be checked by eye."""

from dilithium_lowmem.firmware import parse
from dilithium_lowmem.results.store import Conditions, Store, latest, load_runs

SIM = Conditions("stm32f4discovery", "sim", "modelled", 24_000_000, "gcc", "-O3", "abc", "default")
NAME = "ml-dsa-44-lowmem/asm"


def results(*names, scale=1):
    """Means of 1, 6 and 2 million cycles, times `scale`."""
    cycles = [
        dict(zip(parse.CYCLES, [scale * n * 10**6 for n in (1, sign, 2)], strict=True))
        for sign in (4, 8)
    ]
    hashed = dict.fromkeys(parse.HASH_CYCLES, scale * 500_000)
    records = {
        "speed": cycles,
        "hashing": [each | hashed for each in cycles],
        "stack": [dict(zip(parse.STACK, (2000, 5000, 2500), strict=True))],
        "size": [dict(zip(parse.SIZES, (12000, 0, 8, 12008), strict=True))],
    }
    return {kind: dict.fromkeys(names or [NAME], each) for kind, each in records.items()}


def save(directory, conditions=SIM, *names, scale=1):
    store = Store(directory, conditions)
    for kind, by_name in results(*names, scale=scale).items():
        for name, records in by_name.items():
            store.save(kind, name, records)


def load_latest(directory, name=""):
    conditions, runs = latest(directory, name)
    return conditions, load_runs(directory, runs)


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]
