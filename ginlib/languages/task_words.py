"""What there is to translate in the Python tasks."""

from babel.messages.catalog import Message

from ginlib.course.python_track.tasks import TASKS
from ginlib.languages.sources import key


def with_tasks(files: dict[str, list[Message]]) -> dict[str, list[Message]]:
    """These .po files, and one for each task. A sentence that the catalogue has is not repeated."""
    known = {key(e) for name, each in files.items() if not name.startswith("book/") for e in each}
    more: dict[str, list[Message]] = {}
    for task in TASKS.values():
        for sentence in task.sentences:
            entry = Message(sentence.message, locations=[(task.file, 0)])
            entry.flags = set()
            if key(entry) not in known:
                known.add(key(entry))
                more.setdefault(f"tasks/{task.id}", []).append(entry)
    return files | more
