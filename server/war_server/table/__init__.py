"""One table, as a machine: `Table.handle` takes a command and the time, and returns effects.

Read `commands`, `effects` and `table` first, then `handlers` and `settle`. The other modules each hold one part of a
table's state, and alone write it.
"""
