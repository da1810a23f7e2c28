"""What must travel beside a course's notebooks, for a pupil who has only ginlib.

A kernel that starts in the notebooks' folder, or below it, finds these files by itself.
"""

from pathlib import Path

import yaml

from ginlib.settings import read_text, settings
from ginlib.storage.files import files_in
from ginlib.text.content import BESIDE_NOTEBOOKS, SHIPPED, content_root, is_brought


def course_files(root: Path | None = None) -> dict[str, bytes]:
    """Each file by its name in the notebooks' folder. All are under `ginlib-course/`.

    There are none for ginlib's own course, which every ginlib has as `files_for_widgets(SHIPPED)`.
    They are never the learner's: replace them all each time, and delete any other that is there.
    """
    root = root or content_root()
    if root == SHIPPED:
        return {}
    return {f"{BESIDE_NOTEBOOKS}/{name}": data for name, data in files_for_widgets(root).items()}


def needs_its_own_course(notebooks: Path) -> bool:
    """Whether these notebooks came from a course that is not here.

    Then write nothing there, for ginlib's own chapters would replace the teacher's.
    """
    root = content_root()
    return is_brought(notebooks / BESIDE_NOTEBOOKS) and (root == SHIPPED or is_brought(root))


def files_for_widgets(root: Path) -> dict[str, bytes]:
    """All of a course that widgets read in a kernel, by name within the course's folder."""
    config: dict[str, object] = {}
    if (root / "_config.yml").exists():  # notebooks can be made without one
        chosen = settings(root)
        config = {
            "title": chosen.title,
            "html": {"baseurl": chosen.url},
            "languages": list(chosen.languages),
        }
    files = {"_config.yml": yaml.safe_dump(config, allow_unicode=True).encode()}
    for name, path in files_in(root / "translations"):
        if path.suffix in (".po", ".toml") and name.split("/")[1:2] != ["book"]:
            files[f"translations/{name}"] = read_text(path).encode()
    return files | exercises_and_tasks(root)


def exercises_and_tasks(root: Path) -> dict[str, bytes]:
    """In UTF-8 whatever the author's editor wrote, so that a page has nothing to detect."""
    return {
        f"{folder}/{path.name}": read_text(path).encode()
        for folder in ("exercises", "tasks")
        for name, path in files_in(root / folder)
        if name == path.name and path.suffix == ".toml"
    }
