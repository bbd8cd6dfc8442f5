"""`make prove`: runs the proofs under proofs/. It needs no PyPI package."""
