"""The manners that all the commands share: arguments, exit statuses, the event loop, standard input and addresses."""


class Failure(Exception):
    """The call was right and the work failed. The message names the cause and what to do."""
