from pathlib import Path

from ginlib.settings import settings
from ginlib.site.course_files import course_files, needs_its_own_course
from ginlib.storage.files import write_whole

TRAVELLING = [
    "exercises/melds.toml",
    "tasks/hearts.toml",
    "translations/de/language.toml",
    "translations/de/exercises/melds.po",
    "translations/de/library/core.po",
]
STAYING = ["book/index.md", "translations/de/book/index.po", "exercises/marks.xlsx"]


def test_ginlibs_own_course_needs_nothing():
    assert course_files() == {}


def test_a_course_sends_what_widgets_read_and_no_more(tmp_path, monkeypatch):
    for name in TRAVELLING + STAYING:
        write_whole(tmp_path / name, "# Đorđe\n".encode("utf-16"))
    config = "title: Naš kurs\nlanguages: de\nhtml:\n  baseurl: https://example.org/gin"
    (tmp_path / "_config.yml").write_text(config, "utf-8")
    files = course_files(tmp_path)
    assert set(files) == {f"ginlib-course/{name}" for name in ["_config.yml", *TRAVELLING]}
    assert files["ginlib-course/tasks/hearts.toml"].decode() == "# Đorđe\n"

    assert not needs_its_own_course(Path())
    for name, data in files.items():
        write_whole(Path(name), data)
    assert settings() == settings(tmp_path)
    assert needs_its_own_course(Path())
    monkeypatch.setenv("GINLIB_CONTENT", str(tmp_path))
    assert not needs_its_own_course(Path())
