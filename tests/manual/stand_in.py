"""The `racecraft` on a reader's PATH. It hands its command to `warm.py`."""

import json
import os
import socket
import sys

if __name__ == "__main__":
    address, *arguments = sys.argv[1:]
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(address)
        socket.send_fds(line, [b"."], [0, 1, 2])
        command = [["racecraft", *arguments], dict(os.environ), os.path.realpath(".")]
        line.sendall(json.dumps(command).encode() + b"\n")
        sys.exit((line.recv(1) or b"\x47")[0])
