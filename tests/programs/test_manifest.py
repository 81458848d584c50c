import pytest

from simulation.entry.archive import from_zip, to_zip
from simulation.entry.manifest import Manifest, manifest_of, programs_named
from simulation.entry.reading import read_path, read_upload
from simulation.errors import BadInput
from tests.readers.packing import zipped

TEXT = 'build = "make"\nrun = ["./driver", "port:3001"]\n'


def upload(files):
    return read_upload("team.zip", zipped(files))


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("entry.toml", TEXT),
        ("Entry.TOML", TEXT.replace("run", "Run")),
        ("entry.toml.txt", TEXT),
        ("team/v2/entry.toml", TEXT),
    ],
)
def test_the_file_is_read_as_people_save_it(path, data):
    folder = path[: path.rfind("/") + 1]
    entry = from_zip(to_zip(upload({path: data, f"{folder}controller.py": "helper = 1"})))
    assert entry.is_program
    assert "controller.py" in entry.files
    assert manifest_of(entry) == Manifest(("./driver", "port:3001"), "make")


def test_a_manifest_below_a_python_controller_is_only_one_of_its_files():
    assert not upload({"controller.py": "class Controller: ...", "old/entry.toml": ""}).is_program


def test_the_path_of_the_manifest_stands_for_its_folder(tmp_path):
    (tmp_path / "entry.toml").write_text(TEXT)
    (tmp_path / "Makefile").write_text("all:")
    assert set(read_path(tmp_path / "entry.toml").files) == {"entry.toml", "Makefile"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no run command"),
        ('build = "make"\nrun = " "', "no run command"),
        ('run = "./Driver port:3001"', "starts './Driver', which is not in the entry"),
        ("run = []", "no run command"),
        ("run = ./driver", "not valid TOML.*line 1"),
        ('run = "a"\nRUN = "b"', "run twice"),
        ('run = "a"\nbiuld = "b"', "'biuld'"),
        ('[entry]\nrun = "a"', r"no \[section\]"),
        ('run = ["./driver", 3001]', "run in 'entry.toml' must be a command in quotes"),
        ('run = "a\\u0000"', "must be a command"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        upload({"entry.toml": text})


def test_sources_without_a_manifest_and_two_manifests_are_explained():
    with pytest.raises(BadInput, match=r"no entry\.toml"):
        upload({"Driver.java": "class Driver {}"})
    with pytest.raises(BadInput, match=r"exactly one entry\.toml"):
        upload({"a/entry.toml": TEXT, "b/entry.toml": TEXT})
    for name in ("driver.cpp", "entry.toml"):
        with pytest.raises(BadInput, match="Zip the whole folder"):
            read_upload(name, TEXT.encode())


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (("cargo", "build"), ["cargo"]),
        ("cd src && CXX=g++ make -j2 >log 2>&1; exec ./a 'b; c'", ["make", "./a"]),
        ("javac *.java\njar cf a.jar \\\n *.class | tee log", ["javac", "jar", "tee"]),
        ("python3 -c 'import os\nprint\nmain'", ["python3"]),
        ("clang++ a.cpp || g++ a.cpp", []),
        ("find . -exec strip x \\; -print", ["find"]),
        ("$CXX a.cpp", []),
        ("for f in *.c; do tcc a; done", []),
    ],
)
def test_only_commands_that_are_sure_to_run_are_looked_for(command, named):
    assert programs_named(command) == named
