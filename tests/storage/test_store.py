import pytest

from ginlib.storage.store import FolderStore


def test_what_one_notebook_writes_another_reads(tmp_path):
    one, other = FolderStore(tmp_path / "progress"), FolderStore(tmp_path / "progress")
    assert other.keys() == []
    one.write("a.json", "Đorđe")
    one.write("b.json", "2")
    one.delete("b.json")
    assert (other.keys(), other.read("a.json"), other.read("b.json")) == (["a.json"], "Đorđe", None)
    assert one.trouble is other.trouble is None


def test_work_that_cannot_be_written_stays_in_memory_and_the_store_says_so(tmp_path):
    (tmp_path / "progress").write_text("a file, not a folder")
    store = FolderStore(tmp_path / "progress")
    store.write("a.json", "1")
    assert (store.keys(), store.read("a.json")) == (["a.json"], "1")
    assert "save a backup" in str(store.trouble)
    assert (tmp_path / "progress").read_text() == "a file, not a folder"


def test_a_key_cannot_leave_the_folder(tmp_path):
    with pytest.raises(KeyError):
        FolderStore(tmp_path).write("../a", "1")
