"""The process-tree profile: compilers, and entries that are programs of their own."""
