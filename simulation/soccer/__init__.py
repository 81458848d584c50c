"""MiroSot robot soccer, three a side."""
