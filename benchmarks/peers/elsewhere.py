"""The peers that need a Python of their own.

F1TENTH_GYM_PYTHON names one that has f1tenth_gym 0.2.1, and RSIM_PYTHON one with rc-robosim 1.2.
"""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

F1TENTH_GYM, RSIM = "F1TENTH_GYM_PYTHON", "RSIM_PYTHON"
_SCRIPTS = {F1TENTH_GYM: "in_f1tenth_gym.py", RSIM: "in_rsim.py"}


@contextmanager
def asking(peer):
    """Gives a function that calls `answer` in the peer's script."""
    command = [os.environ[peer], Path(__file__).with_name(_SCRIPTS[peer])]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def ask(*request):
            print(json.dumps(request, default=str), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask
