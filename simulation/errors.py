"""The two ways a job can be refused. A controller's own failure is a result, not one of these."""


class BadInput(ValueError):
    """Something the user gave is wrong. The message names the cause and is safe to show."""


class PlatformFault(RuntimeError):
    """We could not do our part. It is never an entrant's status."""


class SandboxUnavailable(PlatformFault):
    """This machine cannot enforce the sandbox, so untrusted code must wait."""
