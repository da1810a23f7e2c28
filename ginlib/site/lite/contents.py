"""The notebooks that JupyterLite lists, in a folder for each language."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Container, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from ginlib.languages.language import Language
from ginlib.settings import BookError
from ginlib.text.content import BESIDE_NOTEBOOKS

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
"""Under any other name, each notebook would ask which kernel to use."""

_IMPORT = re.compile(r"^(?:import|from) (\w+)", re.MULTILINE)


def write(top: Path, languages: Iterable[Language], modules: Container[str]) -> None:
    """Warns of each notebook that imports anything but `modules`."""
    print("Making the notebooks…", file=sys.stderr)
    with ThreadPoolExecutor() as pool:
        list(pool.map(partial(_edition, top), languages))
    for path in sorted(top.rglob("*.ipynb")):
        name, notebook = path.relative_to(top).as_posix(), json.loads(path.read_bytes())
        _adapt(notebook, name)
        path.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")
        if lacking := [module for module in _imports(notebook) if module not in modules]:
            warning = f"JupyterLite has no {', '.join(lacking)}, so {name} will stop there."
            print(f"Warning: {warning}", file=sys.stderr)


def _edition(top: Path, language: Language) -> None:
    """In a process of its own, so that no cache carries words between languages."""
    folder = top / language.folder
    command = [sys.executable, "-m", "ginlib", "notebooks", str(folder)]
    done = subprocess.run(
        [*command, "--language", language.code], capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise BookError(done.stderr.strip())
    shutil.rmtree(folder / BESIDE_NOTEBOOKS, ignore_errors=True)  # the kernel has these already


def _adapt(notebook: dict[str, Any], name: str) -> None:
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "markdown":  # in a browser, nothing interrupts an endless loop
            cell["source"] = cell["source"].replace("Interrupt Kernel", "Restart Kernel")
    # By this, page.js tells a copy that was only run from one that was edited.
    issued = {"path": name, "sources": [cell["source"] for cell in notebook["cells"]]}
    notebook["metadata"] |= {"kernelspec": KERNEL, "ginlib_issued": issued}


def _imports(notebook: dict[str, Any]) -> list[str]:
    code = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    return sorted(set(_IMPORT.findall("\n".join(code))))
