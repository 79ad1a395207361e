"""How much memory this process may still take."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_ROOT = Path("/")
# Linux's control groups, versions 2 and 1: the mount, the files of the limit and the use, and the totals' prefix.
_CGROUPS = {
    "": ("sys/fs/cgroup", "memory.max", "memory.current", ""),
    "memory": ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
}


def free_memory() -> int:
    """The bytes that are free in the machine, or under a container's limit if that leaves fewer."""
    import psutil

    return min([psutil.virtual_memory().available, *_room_under_limits()])


def _room_under_limits() -> Iterator[int]:
    with suppress(OSError):
        for line in (_ROOT / "proc/self/cgroup").read_text().splitlines():
            _, controller, name = line.split(":", 2)
            if controller in _CGROUPS:
                mount, *files = _CGROUPS[controller]
                group = PurePosixPath(name.lstrip("/"))
                # Any ancestor may hold the limit, and a container sees its own group at the top.
                for folder in group, *group.parents:
                    with suppress(OSError, ValueError, KeyError):  # "max" stands for no limit.
                        yield _room(_ROOT / mount / folder, *files)


def _room(folder: Path, limit: str, use: str, prefix: str) -> int:
    statistics = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
    # Cached files count as used, but give way when the memory is needed.
    cache = int(statistics[f"{prefix}active_file"]) + int(statistics[f"{prefix}inactive_file"])
    return int((folder / limit).read_text()) - int((folder / use).read_text()) + cache
