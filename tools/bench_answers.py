"""Writes dilithium-py's answers to the default inputs of the benchmarks."""

import json

from dilithium_lowmem.base.algorithms import KNOWN
from dilithium_lowmem.bench import answers, inputs


def main() -> None:
    rows = []
    for name, algorithm in KNOWN.items():
        fixed = inputs.load(inputs.DEFAULT_INPUTS, name)
        rows.append(f' "{name}": {json.dumps([answers.digests(algorithm, x) for x in fixed])}')
    answers.RECORDED.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
