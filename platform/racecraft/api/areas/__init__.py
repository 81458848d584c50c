"""The calls, a module per area. A field that a module's schemas do not list cannot leave."""
