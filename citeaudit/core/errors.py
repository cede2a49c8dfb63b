"""Errors that are the user's to fix. The command prints them without a traceback."""


class UserError(Exception):
    """Names the cause and the fix."""


class DatabaseLockedError(UserError):
    """Another process holds the study's database."""


class EngineError(UserError):
    """Some engines, judges or reviewers could not go on. The others have finished, so later stages can run."""
