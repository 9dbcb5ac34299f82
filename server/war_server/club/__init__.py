"""The club is what outlasts any table: the players, their standings and the tournament.

Like a table, it is a machine: `Club.handle` takes a command and the time, and returns effects. Read `commands`,
`effects` and `club` first.
"""
