"""What a person sees and may do, as data. Nothing here does I/O or reads a clock. Start at `presenter.py`."""
