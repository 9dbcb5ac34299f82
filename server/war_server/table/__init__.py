"""One table, as a state machine: `Table.handle` takes a command and the time, and returns effects.

Read `commands`, `effects` and `table` first, then `handlers` and `settle`. Each of the other modules holds one part of
a table's state, and is the only one to change that part.
"""
