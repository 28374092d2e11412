"""Makes the errors that Python code raises. The C code makes its own."""

from gamenote._core import NotationError


def notation_error(reason: str, value: object, message: str) -> NotationError:
    error = NotationError(message)
    error.value, error.reason = value, reason
    return error
