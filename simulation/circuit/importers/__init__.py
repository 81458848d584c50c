"""Turn track files made for other programs into blueprints."""
