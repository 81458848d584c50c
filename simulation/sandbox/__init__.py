"""Confines a process with Landlock, seccomp and resource limits. It needs no privileges."""
