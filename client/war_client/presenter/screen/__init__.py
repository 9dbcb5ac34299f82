"""What a projector shows of the standings and a tournament."""
