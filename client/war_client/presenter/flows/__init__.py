"""Which screen follows which, written as generators: `picked = yield Menu(...)`."""
