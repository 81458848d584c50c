import re

import pytest

from simulation.errors import BadInput
from simulation.sandbox.tree.toolchains import toolchains
from simulation.seats.base import Verdict
from tests.programs.rig import Shelf, drive, program, seat

MB = 2**20
CLIENT = "python3 -S client.py"


def built(build, run=CLIENT, files=None, **limits):
    return drive(seat(program(run, build, files=files), **limits))


def test_a_build_runs_once():
    entry, shelf = program(f"cat stamp; {CLIENT}", "date +%N > stamp"), Shelf()
    first, second = (drive(seat(entry, shelf)).lines for _ in range(2))
    assert first == second != drive(seat(entry)).lines


def test_the_entrant_reads_the_compilers_errors_and_nothing_is_kept():
    shelf = Shelf()
    entry = program("./a.out", "g++ a.cpp", files={"a.cpp": b"int main() {\n  return speed;\n}"})
    result = drive(seat(entry, shelf))
    assert (result.verdict, shelf.image) == (Verdict.FAILED_TO_BUILD, None)
    assert "a.cpp:2:10: error:" in result.explanation
    assert "return speed;" in result.report.output


def test_make_rebuilds_a_binary_that_was_packed_by_accident():
    files = {"Makefile": b"z: a\n\tcp a z\n", "a": b"fresh\n", "z": b"stale\0"}
    assert built("make", f"cat z; {CLIENT}", files).lines == ["fresh"]


def test_links_stay_links_and_special_files_and_daemons_are_dropped(tmp_path):
    (secret := tmp_path / "secret").write_text("hush")
    shelf = Shelf()
    build = f"""
        echo own > real; ln -s real near; ln -s {secret} far; ln -s . loop
        mkdir empty; mkfifo pipe; sleep 30 &
    """
    result = drive(seat(program(f"cat near; ls -m; cat far; {CLIENT}", build), shelf))
    assert result.lines[:2] == ["own", "client.py, empty, entry.toml, far, loop, near, real"]
    assert "No such file" in result.lines[2]


@pytest.mark.parametrize(
    ("build", "limits", "cause"),
    [
        ("sleep 30", {"build_seconds": 0.1}, "had not ended after 0.3 s"),
        (
            "timeout 30 sha256sum /dev/zero",
            {"build_seconds": 0.1},
            "(computed for 0.1|after 0.3) s",
        ),
        ("head -c 3M /dev/zero > big", {"build_bytes": MB}, "allowance is 1 MB"),
        ("truncate -s 3M sparse", {"build_bytes": MB}, "left over 1 MB"),
        (
            "python3 -c \"import time; held = b'x' * 10**8; time.sleep(5)\"",
            {"build_memory_bytes": 50 * MB},
            "The limit is 50 MB",
        ),
        ("for n in $(seq 40); do sleep 5 & done", {"build_tasks": 10}, "limit is 10 processes"),
        ("head -c 3M /dev/zero", {"output_bytes": MB}, "the output reached 1 MB"),
    ],
    ids=["sleep", "time", "size", "holes", "memory", "processes", "output"],
)
def test_a_build_has_limits(build, limits, cause):
    result = built(build, **limits)
    assert result.verdict == Verdict.FAILED_TO_BUILD
    assert re.search(cause, result.explanation)


def test_a_jvm_with_its_defaults_collects_garbage_within_the_limit():
    source = b"""
        public class Churn {
            static byte[][] kept = new byte[400][];
            public static void main(String[] arguments) throws Exception {
                for (int n = 0; n < 10_000; n++) kept[n % 400] = new byte[100_000];
                java.net.NetworkInterface.getByName("lo").getMTU();
                System.out.println(java.net.InetAddress.getLocalHost().getHostAddress());
                System.out.println(java.net.InetAddress.getByName("localhost").getHostAddress());
            }
        }
    """
    result = built("javac Churn.java", f"java Churn && {CLIENT}", {"Churn.java": source})
    assert result.lines == ["127.0.0.1"] * 2


@pytest.mark.parametrize(("run", "build"), [("./a", "cd . && cobolc a"), (["cobolc"], None)])
def test_a_missing_toolchain_is_named_beside_those_that_exist(run, build):
    with pytest.raises(BadInput, match=r"needs 'cobolc'.*g\+\+ \d+\.\d+"):
        seat(program(run, build))


def test_racing_what_is_built_needs_no_compiler():
    shelf = Shelf()
    drive(seat(program(CLIENT, "true"), shelf))
    assert drive(seat(program(CLIENT, "cobolc a"), shelf)).actions == [0]


def test_the_listed_versions_are_those_that_an_entry_gets():
    result = drive(seat(program(f"python3 --version; javac -version; {CLIENT}")))
    assert result.lines == [f"Python {toolchains()['python3']}", f"javac {toolchains()['javac']}"]
