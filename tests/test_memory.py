import pytest

from subwords import memory


@pytest.fixture
def machine(tmp_path, monkeypatch):
    def lay_out(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)

    monkeypatch.setattr(memory, "_ROOT", tmp_path)
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": 5000}))
    return lay_out


def test_without_a_limit(machine):
    assert memory.free_memory() == 5000


def test_a_limit_on_a_parent_in_version_2(machine):
    machine({"proc/self/cgroup": "0::/pod/job\n"})
    for folder, limit in ("pod", "1000\n"), ("pod/job", "max\n"):
        files = {"max": limit, "current": "700\n", "stat": "anon 400\nactive_file 100\ninactive_file 200\n"}
        machine({f"sys/fs/cgroup/{folder}/memory.{name}": content for name, content in files.items()})
    assert memory.free_memory() == 600


def test_a_container_that_sees_its_group_at_the_top_in_version_1(machine):
    machine({"proc/self/cgroup": "5:cpu:/docker/a\n4:memory:/docker/a\n"})
    files = {
        "limit_in_bytes": "900\n",
        "usage_in_bytes": "700\n",
        "stat": "total_active_file 1\ntotal_inactive_file 2\n",
    }
    machine({f"sys/fs/cgroup/memory/memory.{name}": content for name, content in files.items()})
    assert memory.free_memory() == 203
