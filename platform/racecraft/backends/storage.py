"""Files in a folder, which are on the disk once they are saved."""

import os
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from racecraft.configuration.datafolder import sync_to_disk


class DurableStorage(FileSystemStorage):
    """A row names a file only after `save` has returned, so no reader meets half of one."""

    def _save(self, name: str, content: File) -> str:
        self._make_folder(Path(self.path(name)).parent)
        while True:
            path = Path(self.path(name))
            with suppress(FileExistsError):
                flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
                descriptor = os.open(path, flags, self.file_permissions_mode or 0o666)
                break
            name = self.get_available_name(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(content.chunks())
                file.flush()
                os.fsync(descriptor)
            sync_to_disk(path.parent)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return name

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir(self.directory_permissions_mode or 0o777, exist_ok=True)
            sync_to_disk(folder.parent)
