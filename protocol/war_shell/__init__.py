"""What all the commands share: arguments, exit statuses, the event loop, standard input, files and addresses."""


class Failure(Exception):
    """Something that was properly asked for could not be done. The message gives the cause, and what to do."""
