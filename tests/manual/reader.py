"""Follows a page as its reader would: block by block, in a folder of their own."""

import io
import json
import os
import re
import signal
import subprocess
import tomllib
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest import mock

import httpx
import yaml

SITES = re.compile(r"http://127\.0\.0\.1:8000|https://race\.example\.org")
# A failed controller is a result, so its command exits 0.
FAILED_SEAT = re.compile(r"^\S.*  (error|timeout|memory|invalid_action)  ", re.MULTILINE)
PARSERS = {"toml": tomllib.loads, "yaml": yaml.safe_load, "json": json.loads}


def shows(printed, shown):
    """Spacing is free, and … stands for anything."""
    pattern = r"\s+".join(map(re.escape, shown.split())).replace("…", ".*?")
    return re.search(rf"(?<!\S){pattern}(?!\S)", printed, re.DOTALL) is not None


class Reader:
    """`site` is a running `SiteProcess`, which stands for any site that a page names. `running`
    is a file with the process id of the latest `racecraft` command."""

    def __init__(self, folder, environment, site, running):
        self._folder, self._site, self._running = folder, site, running
        self._environment = environment | {"PWD": str(folder)}
        self._scope = {"__name__": "__main__"}

    def follow(self, page):
        printed = ""
        for block, after in zip(page.blocks, [*page.blocks[1:], None], strict=False):
            text = SITES.sub(self._site.url, block.text)
            if "output" in block.marks:
                assert shows(printed, text), f"{block.place} is not what was printed:\n{printed}"
                continue
            printed = self._do(block, text)
            is_meant = after and "output" in after.marks and FAILED_SEAT.search(after.text)
            assert is_meant or not FAILED_SEAT.search(printed), f"{block.place}:\n{printed}"

    def _do(self, block, text):
        if block.language in PARSERS:
            PARSERS[block.language](text)
        code = compile(text, block.place, "exec") if block.language == "python" else None
        if "file" in block.marks:
            path = Path(self._environment["PWD"], block.marks["file"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        elif "starts-site" in block.marks:
            return self._site.output
        elif "not-run" in block.marks:
            pass
        elif block.is_shell:
            return self._type(block, text)
        elif code:
            with (
                chdir(self._environment["PWD"]),
                mock.patch.dict(os.environ, self._environment),
                redirect_stdout(io.StringIO()) as output,
            ):
                exec(code, self._scope)
            return output.getvalue()
        return ""

    def _type(self, block, text):
        """In a shell that keeps its variables and its folder from block to block."""
        kept, printed = self._folder.with_name("variables"), ""
        with subprocess.Popen(
            ["bash", "-aeu", "-o", "pipefail", "-c", f"trap 'env -0 >{kept}' EXIT\n{text}"],
            cwd=self._environment["PWD"],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as shell:
            for line in shell.stdout:
                printed += line
                if line == "Press Ctrl-C to stop.\n":
                    self._look_and_stop(re.findall(r"Watch at (\S+)", printed)[-1])
        wanted = int(block.marks.get("exit", 0))
        assert shell.returncode == wanted, f"{block.place} exited {shell.returncode}:\n{printed}"
        self._environment = dict(each.split("=", 1) for each in kept.read_text().split("\0")[:-1])
        return printed

    def _look_and_stop(self, url):
        try:
            assert "data-viewer" in httpx.get(url, trust_env=False, timeout=60).text
        finally:
            os.kill(int(self._running.read_text()), signal.SIGINT)
