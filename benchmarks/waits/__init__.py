"""What people wait for, each through the command or the call that they use."""

from benchmarks.table.rows import Peer, Row
from benchmarks.waits import copies, organizing, starting, venues, watching

TEAMS = 50

ROWS = [
    Row("Install", starting.install, unit="a new .venv"),
    Row("First compile", starting.compile_kernels, unit="every kernel"),
    Row("Start-up, empty folder", starting.first_start, unit="with the demo"),
    Row("Start-up, filled folder", starting.later_start, TEAMS, "teams"),
    Row("Import a TORCS track", venues.track, 2, "km", Peer("TORCS", venues.track_in_torcs)),
    Row("Import an F1TENTH map", venues.picture, 4, "megapixels", limit_s=3),
    Row("Upload to verdict", organizing.upload, 2, "MB", limit_s=2),
    Row("Stage planning", organizing.plan, TEAMS, "teams"),
    Row(
        "Standings with intervals",
        organizing.rank,
        TEAMS,
        "teams",
        Peer("scipy.stats.bootstrap", organizing.rank_with_scipy),
    ),
    Row("Rejudge, played and applied", organizing.rejudge, 5, "teams"),
    Row("Export a spreadsheet", copies.spreadsheet, TEAMS, "teams"),
    Row("Export the archive", copies.archive, TEAMS, "teams", Peer("zip -0", copies.zip_replays)),
    Row("Verify a replay", copies.verify_replay, 10_000, "ticks of 4 cars"),
    Row("Verify an archive", copies.verify_archive, 5, "teams"),
    Row("Backup", copies.backup, TEAMS, "teams", Peer("SQLite's backup, tar", copies.tar_site)),
    Row("Restore", copies.restore, TEAMS, "teams", Peer("tar", copies.untar_site)),
    Row("Open a replay", watching.first_picture, 1500, "ticks of 20 cars", limit_s=0.5),
]
