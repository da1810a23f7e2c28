import json

import pytest

from ginlib.settings import BookError
from ginlib.site import output
from ginlib.site.output import MANIFEST, is_current, publish


def contents(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and p.name != MANIFEST)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in files}


def test_a_rebuild_replaces_its_own_files_and_keeps_all_others(tmp_path):
    publish({"index.html": b"1", "old/a.js": b"a", "shared/b.js": b"b"}, tmp_path, "one")
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "shared/notes").write_bytes(b"mine")
    publish({"index.html": b"2"}, tmp_path, "two")
    assert contents(tmp_path) == {"index.html": b"2", "CNAME": b"mine", "shared/notes": b"mine"}
    assert not (tmp_path / "old").exists()


def test_a_publishers_own_404_page_stays_in_the_place_of_ours(tmp_path):
    (tmp_path / "404.html").write_bytes(b"mine")
    for source in ("one", "two"):
        publish({"404.html": b"ours", "sitemap.xml": source.encode()}, tmp_path, source)
    assert contents(tmp_path) == {"404.html": b"mine", "sitemap.xml": b"two"}
    assert is_current(tmp_path, "two")


@pytest.mark.parametrize("in_the_way", ["index.html", "index.html/notes", "assets"])
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, in_the_way):
    (tmp_path / in_the_way).parent.mkdir(exist_ok=True)
    (tmp_path / in_the_way).write_bytes(b"mine")
    with pytest.raises(BookError, match="did not write"):
        publish({"a.html": b"a", "index.html": b"1", "assets/a.js": b"a"}, tmp_path, "one")
    assert contents(tmp_path) == {in_the_way: b"mine"}


def test_a_file_edited_after_the_build_is_neither_replaced_nor_deleted(tmp_path):
    publish({"index.html": b"1"}, tmp_path, "one")
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(BookError, match=r"index\.html"):
        publish({"index.html": b"2"}, tmp_path, "two")
    publish({"other.html": b"2"}, tmp_path, "two")
    assert (tmp_path / "index.html").read_bytes() == b"edited"


def test_an_identical_file_that_was_there_first_stays_its_owners(tmp_path):
    (tmp_path / ".nojekyll").touch()
    publish({".nojekyll": b""}, tmp_path, "one")
    publish({}, tmp_path, "two")
    assert (tmp_path / ".nojekyll").exists()


def test_nothing_outside_the_folder_is_touched(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    outside.mkdir()
    out.mkdir()
    (outside / "kept").write_bytes(b"mine")
    (out / "linked").symlink_to(outside)
    names = ["../outside/kept", str(outside / "kept"), "linked/kept"]
    files = {name: [output.digest(b"mine"), ""] for name in names}
    (out / MANIFEST).write_text(json.dumps({"version": 1, "source": "", "files": files}))
    with pytest.raises(BookError, match="linked/new"):
        publish({"linked/new": b"1"}, out, "one")
    publish({"index.html": b"1"}, out, "one")
    assert contents(outside) == {"kept": b"mine"}


def test_an_interrupted_build_can_be_run_again(tmp_path, monkeypatch):
    publish({"a": b"1", "b": b"1"}, tmp_path, "one")
    write = output.write_whole

    def stop_at_b(path, data):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(output, "write_whole", stop_at_b)
        publish({"a": b"2", "b": b"2"}, tmp_path, "two")
    assert not is_current(tmp_path, "two")
    publish({"a": b"3", "b": b"3"}, tmp_path, "three")
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


def test_a_site_is_stale_once_its_source_or_its_files_change(tmp_path):
    publish({"index.html": b"1"}, tmp_path, "one")
    assert is_current(tmp_path, "one")
    assert not is_current(tmp_path, "two")
    (tmp_path / "index.html").unlink()
    assert not is_current(tmp_path, "one")


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2, "source": "", "files": {}}'])
def test_an_unreadable_manifest_stops_the_build(tmp_path, text):
    (tmp_path / MANIFEST).write_text(text)
    with pytest.raises(BookError, match="empty folder"):
        publish({"index.html": b"1"}, tmp_path, "one")
    assert contents(tmp_path) == {}
