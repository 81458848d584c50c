"""Turns what a user brings into an entry, or refuses it with the cause and the fix."""

import os
from dataclasses import replace
from pathlib import Path, PurePosixPath

from simulation.entry.archive import stored_choice
from simulation.entry.drivers import driver_files, imported_names
from simulation.entry.manifest import manifest_of
from simulation.entry.members import MAX_CLASS_NAME, MAX_UPLOAD_BYTES, collect
from simulation.entry.model import Entry, is_manifest
from simulation.entry.respelling import respelt
from simulation.entry.source import choose_main, refuse_unless_source
from simulation.errors import BadInput
from simulation.files.archives import is_archive, is_zip, members_in, members_of
from simulation.files.paths import portable
from simulation.names import megabytes, quoted

__all__ = ["MAX_UPLOAD_BYTES", "read_path", "read_upload", "split_choice"]


def read_upload(filename: str, data: bytes, choice: str = "") -> Entry:
    """A Python file, a zip or a tar archive. The content decides which, not the name.

    `choice` names the class that drives, as CLASS or FILE:CLASS.
    """
    name = portable(filename).rpartition("/")[2]
    _check_size(name, len(data))
    if not is_archive(data):
        return replace(_lone_file(name, data), class_name=_class_name(choice))
    files = respelt(collect(members_of(data)))
    return _assemble(name, files, choice or (stored_choice(data) if is_zip(data) else ""))[0]


def split_choice(given: str) -> tuple[Path, str]:
    """PATH, PATH:CLASS or PATH:FILE:CLASS. A path that exists keeps its colons, as does a drive."""
    path = given
    while not os.path.lexists(path) and ":" in path[2:]:
        path = path.rpartition(":")[0]
    return Path(path), given[len(path) + 1 :]


def read_path(path: Path, choice: str = "") -> Entry:
    """A local folder, or any file that `read_upload` takes."""
    try:
        if is_manifest(path.name) and path.is_file():
            path = path.parent
        if path.is_dir():
            return _read_folder(path.resolve(), choice)
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except FileNotFoundError as error:
        raise BadInput(f"There is no file or folder {error.filename}.") from error
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    entry = read_upload(path.name, data, choice)
    if entry.files == {path.name: data}:
        return replace(entry, folder=path.parent.resolve())
    return entry


def _read_folder(folder: Path, choice: str) -> Entry:
    on_disk = collect(members_in(folder, takes_links=False))
    files = respelt(on_disk)
    is_as_on_disk = files == on_disk
    if any(folder.name in imported_names(files[path]) for path in driver_files(files)):
        files = {f"{folder.name}/{path}": data for path, data in files.items()}
        folder = folder.parent  # it is a package, which its own drivers import by name
    entry, wrapping = _assemble(folder.name, files, choice)
    return replace(entry, folder=folder / wrapping) if is_as_on_disk else entry


def _class_name(choice: str) -> str:
    name = choice.rpartition(":")[2]
    if choice and not (name.isidentifier() and len(name) <= MAX_CLASS_NAME):
        raise BadInput(f"{quoted(name)} is not the name of a class.")
    return name


def _check_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise BadInput(
            f"{quoted(name)} is larger than {megabytes(MAX_UPLOAD_BYTES)}. "
            "Leave out training data and logs, or store the weights as float32."
        )


def _lone_file(name: str, data: bytes) -> Entry:
    main = name if _is_plain_module(name) else "controller.py"
    files = respelt({main: data})
    refuse_unless_source(name, files[main])
    return Entry(files, main)


def _is_plain_module(name: str) -> bool:
    return name.lower().endswith(".py") and name.isprintable() and len(name.encode()) <= 255


def _assemble(name: str, files: dict[str, bytes], choice: str) -> tuple[Entry, str]:
    """The entry, and the folders that wrapped it."""
    class_name = _class_name(choice)
    main = choose_main(name, files, choice)
    if not is_manifest(main):
        refuse_unless_source(main, files[main])
    wrapping = main[: main.rfind("/") + 1]
    if class_name or main in driver_files(files):
        wrapping = _project_folder(main, files)
    inside = {
        path.removeprefix(wrapping): data
        for path, data in sorted(files.items())
        if path.startswith(wrapping)
    }
    for path in files:
        if _would_be_lost(path, wrapping):
            raise BadInput(
                f"{quoted(path)} lies outside the folder of {quoted(main)}, where the controller "
                "could not read it. Move the controller to the top, or leave that file out."
            )
    entry = Entry(inside, main.removeprefix(wrapping), class_name=class_name)
    if entry.is_program:
        manifest_of(entry)
    return entry, wrapping


def _would_be_lost(path: str, wrapping: str) -> bool:
    """A read-me beside the wrapping folder is no loss, but code or weights would be."""
    return not path.startswith(wrapping) and not path.lower().endswith((".md", ".txt", ".pdf"))


def _project_folder(main: str, files: dict[str, bytes]) -> str:
    """A driver may lie deep in a project, whose packages it imports by name."""
    home, imported, folder = PurePosixPath(main).parent, imported_names(files[main]), ""
    packages = {name for name in home.parts if f"{home}/{name}.py" not in files} & imported
    for part in home.parts:
        if part in packages or any(_would_be_lost(path, f"{folder}{part}/") for path in files):
            break
        folder += f"{part}/"
    return folder
