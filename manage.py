#!/usr/bin/env python
"""Django's management commands, from a checkout. The same as `racecraft manage`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "platform"))
    from racecraft.cli import racecraft

    racecraft(["manage", *sys.argv[1:]], prog_name="racecraft")
