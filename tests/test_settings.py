from pathlib import Path

import pytest

from ginlib.settings import BookError, settings


def chosen(lines):
    Path("_config.yml").write_text(f"title: Ours\n{lines}\n")
    return settings(Path.cwd())


@pytest.mark.parametrize("lines", ["", 'logo: ""\nrepository:\n  url: ""\n  branch: main'])
def test_a_logo_and_a_repository_are_optional(lines):
    assert (chosen(lines).logo, chosen(lines).repository) == (None, None)


@pytest.mark.parametrize("name", ["book/logo.png", "logo.png"])
def test_the_logo_is_found_from_the_top_or_from_the_book(name):
    Path("book").mkdir()
    Path("book/logo.png").touch()
    assert chosen(f"logo: {name}").logo == Path("book/logo.png").resolve()


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("https://github.com/a/b.git", "https://github.com/a/b/edit/main/book/my%20page.md"),
        (
            "{url: 'https://gitlab.com/a/b/', branch: 2027, path_to_book: ./gin/}",
            "https://gitlab.com/a/b/-/edit/2027/gin/book/my%20page.md",
        ),
    ],
)
def test_where_a_page_is_edited(given, address):
    assert chosen(f"repository: {given}").repository.edit_url("book/my page.md") == address


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("logo: gone.png", '"gone.png" is not a file'), ("repository: a/b", "a whole address")],
)
def test_a_setting_that_cannot_work_is_named(lines, cause):
    with pytest.raises(BookError, match=cause):
        chosen(lines)
