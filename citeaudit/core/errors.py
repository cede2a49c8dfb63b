"""Errors that are the user's to fix. The command prints them without a traceback."""


class UserError(Exception):
    """Names the cause and the fix."""


class DatabaseLockedError(UserError):
    """Another process holds the study's database."""
