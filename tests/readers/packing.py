"""Archives and folders, of files given by name."""

import io
import tarfile
import warnings
import zipfile


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A list of pairs may name a file twice."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content, method, compresslevel=1)
    return data.getvalue()


def zipped_with_bare_names(files, encoding):
    """As Windows and macOS write names, without saying in which encoding."""
    names = {name: name.encode(encoding) for name in files}
    stand_ins = {name: f"<{n}>".ljust(len(names[name]), "_") for n, name in enumerate(files)}
    data = zipped({stand_ins[name]: content for name, content in files.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), names[name])
    return data


def tarred(files, kind=tarfile.REGTYPE, compression="gz"):
    data = io.BytesIO()
    level = {"preset": 0} if compression == "xz" else {"compresslevel": 1}
    with tarfile.open(fileobj=data, mode=f"w:{compression}", **level) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.type = len(_bytes(content)), kind
            archive.addfile(member, io.BytesIO(_bytes(content)))
    return data.getvalue()


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_bytes(content))
    return folder


def under(folder, files):
    return {folder + name: content for name, content in files.items()}
