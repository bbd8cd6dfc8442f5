"""What the tests share. A test imports from here, and never from another test.

    commands  runs programs
    tools     skips a test whose optional tool is missing
    cache     makes a thing once for all the workers of a run
    compiler  compiles and links through that cache
    cover     chooses the cases of a matrix that add evidence
    faults    plants a fault in a copy of the sources

The other modules hold the models, stand-ins and builds of one subject each.
"""
