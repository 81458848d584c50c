"""Confines a process with Landlock, seccomp and resource limits. It needs no privileges."""

# Here, since no other module of the sandbox loads on another system.
NEEDS_LINUX = "The sandbox needs Linux 5.13 or later."
