import os
import subprocess
import sys

import pytest

from ginlib.storage.files import write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, permissions and /dev")


def test_a_file_with_the_longest_name_is_written_and_nothing_lies_beside_it(tmp_path):
    path = tmp_path / "new" / ("x" * 255)
    for data in (b"first and longer", b"second"):
        write_whole(path, data)
    assert [(each, each.read_bytes()) for each in path.parent.iterdir()] == [(path, b"second")]


@posix
def test_a_link_stays_a_link_and_its_file_stays_private(tmp_path):
    file, link = tmp_path / "marks.csv", tmp_path / "link.csv"
    file.write_bytes(b"old")
    file.chmod(0o600)
    link.symlink_to(file.name)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.skipif(os.name == "posix" and os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_file_is_left_alone(tmp_path):
    (file := tmp_path / "marks.csv").write_bytes(b"old")
    file.chmod(0o444)
    with pytest.raises(PermissionError):
        write_whole(file, b"new")
    assert file.read_bytes() == b"old"


@posix
def test_standard_output_is_written_to_whether_it_is_a_pipe_or_a_file(tmp_path):
    program = "from ginlib.storage.files import *; write_whole(Path('/dev/stdout'), b'a'); print(1)"
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command) == b"a1\n"
    with (tmp_path / "out").open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert (tmp_path / "out").read_bytes() == b"a1\n"


def test_a_failure_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(OSError) as raised:
        write_whole(tmp_path, b"new")
    assert raised.value.filename == str(tmp_path)
