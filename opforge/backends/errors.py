"""What a back end raises when it cannot run."""


class UnavailableError(RuntimeError):
    """A back end cannot run here."""
