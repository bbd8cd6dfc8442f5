"""Builds, runs and measures the firmware: select -> build -> run -> parse -> store -> report.

The packages are layers. Each imports only from those below it in this list:

    commands  the command lines, and what joins the other layers for them
    export    the export to a pqm4 tree
    report    tables, documents and plots
    results   stored figures: ours, a baseline's and the peers'
    bench     measurements, and the inputs that they sign
    stack     worst-case stack, computed from a linked image
    keys      key files, signatures and tables of A
    vectors   comparison with known answers
    run       runners: a board, QEMU or the simulator
    sim       the simulated boards
    firmware  the platforms, finding and building implementations, and reading what they print
    base      errors, files, paths, the algorithms' sizes and parallel work
"""
