"""The few settings that the book's publisher chooses in `_config.yml`."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlsplit

import yaml

from ginlib.storage.decoding import decode
from ginlib.text.catalogue import Phrase
from ginlib.text.content import content_root, is_brought
from ginlib.text.errors import GinError


class BookError(GinError):
    """The book cannot be read or published. This is said to its publisher, in English."""

    def __init__(self, message: str) -> None:
        super().__init__(Phrase("{message}", {"message": message}))


@dataclass(frozen=True)
class Repository:
    """Where the course's sources are kept, as in Jupyter Book's `repository` setting."""

    url: str
    """Such as https://github.com/NAME/COURSE, with no slash at the end."""
    branch: str = "main"
    path_to_book: str = ""
    """The course's folder within the repository."""

    def edit_url(self, file: str) -> str:
        """Where to suggest a change to a file of the course, on GitHub or on a GitLab.

        >>> Repository("https://github.com/ana/gin").edit_url("book/melds.md")
        'https://github.com/ana/gin/edit/main/book/melds.md'
        """
        edit = "-/edit" if "gitlab" in urlsplit(self.url).netloc else "edit"
        return (
            f"{self.url}/{edit}/{quote(str(PurePosixPath(self.branch, self.path_to_book, file)))}"
        )


@dataclass(frozen=True)
class Settings:
    title: str
    author: str
    url: str
    """The public address of the site, ending in a slash; empty until it is published."""
    languages: tuple[str, ...] = ()
    """The editions to publish beside the English one."""
    logo: Path | None = None
    """A picture that exists, in the course's folder."""
    repository: Repository | None = None


def read_text(path: Path) -> str:
    """An author's file, however their editor saved it."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise BookError(f"Cannot read {path}: {error.strerror}.") from None
    except GinError as error:
        raise BookError(f"{path}: {error}") from None


def read_yaml(path: Path) -> dict[str, Any]:
    if path.name == "_toc.yml" and is_brought(path.parent):
        raise BookError(
            f"The notebooks in {path.parent.parent} came without their book. Run this in the "
            "course's own folder, or in any other folder for ginlib's book."
        )
    try:
        data = yaml.safe_load(read_text(path).replace("\xa0", " "))  # as pasted from a web page
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise BookError(
            f"{path}:{mark.line + 1 if mark else 1} is not valid YAML: "
            f"{getattr(error, 'problem', error)}. Indent with spaces, and put quotes around "
            "a value that holds a colon."
        ) from None
    if not isinstance(data, dict):
        raise BookError(f"{path} must hold `name: value` lines.")
    return data


def settings(root: Path | None = None) -> Settings:
    path = (root or content_root()) / "_config.yml"
    config = read_yaml(path)
    title = str(config.get("title") or "").strip()
    if not title:
        raise BookError(f"{path} needs a title, such as `title: Learn Gin Rummy`.")
    author = str(config.get("author") or "").strip()
    html = config.get("html")
    url = str(html.get("baseurl") or "").strip() if isinstance(html, dict) else ""
    if url and not _is_web_folder(url):
        raise BookError(
            f"{path}: html.baseurl must be a whole address, such as https://example.org/gin/, "
            f'not "{url}".'
        )
    url = url and url.removesuffix("index.html").rstrip("/") + "/"
    return Settings(
        title,
        author,
        url,
        _languages(config.get("languages"), path),
        _logo(config.get("logo"), path),
        _repository(config.get("repository"), path),
    )


def _logo(named: object, path: Path) -> Path | None:
    if not named:
        return None
    # Jupyter Book looks beside _config.yml, and an author may well think of book/.
    for folder in (path.parent, path.parent / "book"):
        if (logo := folder / str(named).strip()).is_file():
            return logo
    raise BookError(
        f'{path}: the logo "{named}" is not a file in {path.parent}. '
        "Put the picture there and name it, as in `logo: book/logo.png`."
    )


def _repository(given: object, path: Path) -> Repository | None:
    fields = given if isinstance(given, dict) else {"url": given}
    url, branch, within = (
        str(fields.get(name) or "").strip().strip("/") for name in ("url", "branch", "path_to_book")
    )
    if not url:
        return None
    if not _is_web_folder(url):
        raise BookError(
            f"{path}: repository.url must be a whole address, such as "
            f'https://github.com/NAME/COURSE, not "{url}".'
        )
    return Repository(url.removesuffix(".git"), branch or "main", within)


def _languages(listed: object, path: Path) -> tuple[str, ...]:
    codes = listed.replace(",", " ").split() if isinstance(listed, str) else listed or []
    if not (isinstance(codes, list) and all(isinstance(code, str) for code in codes)):
        raise BookError(f"{path}: write `languages: [sr]`, or `languages: []` for English alone.")
    return tuple(codes)


def _is_web_folder(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and not set(url) & set("?# ")
