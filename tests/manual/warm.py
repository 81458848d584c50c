"""Serves `racecraft` commands from forks of one process, which has the kernels loaded already.

Each connection brings a command's arguments, environment, folder and standard streams, and gets its
exit code. `stand_in.py` is the other end.
"""

import atexit
import gc
import json
import os
import socket
import socketserver
import sys
import traceback
from importlib import import_module
from pathlib import Path

from racecraft import cli
from simulation.registry import discipline_names, get_discipline
from simulation.seats.trusted import TrustedSeat
from simulation.warmup import warm_up


class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    pass


class Command(socketserver.BaseRequestHandler):
    def handle(self):
        _, streams, *_ = socket.recv_fds(self.request, 1, 3)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        sys.argv, environment, folder = json.loads(self.request.makefile().readline())
        os.environ.clear()
        os.environ.update(environment)
        os.chdir(folder)
        Path(self.server.server_address).with_name("pid").write_text(str(os.getpid()))
        try:
            cli.main()
        except SystemExit as ending:
            code = int(ending.code or 0)
        except BaseException:
            traceback.print_exc()
            code = 70
        atexit._run_exitfuncs()
        sys.stdout.flush()
        self.request.send(bytes([code]))


if __name__ == "__main__":
    gc.set_threshold(50_000)
    for name in discipline_names():
        for task in get_discipline(name).tasks().values():
            warm_up(task, TrustedSeat)
    for name in ("django.db.migrations", "django.forms", "celery.app.base", "uvicorn"):
        import_module(name)
    for name in cli.racecraft.list_commands(None):
        cli.racecraft.get_command(None, name)
    with Server(sys.argv[1], Command) as server:
        gc.freeze()
        server.serve_forever()
