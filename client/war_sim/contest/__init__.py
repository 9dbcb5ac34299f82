"""The classroom's contest: every entry meets every other, each in a process of its own."""
