"""JupyterLite: the notebooks, running in the reader's browser from the site's own files."""

from urllib.parse import quote

from ginlib.languages.language import Language

FOLDER = "lite"


def notebook_url(language: Language, notebook_name: str) -> str:
    """Where a notebook such as "03-melds.ipynb" opens, from the top of the site."""
    return f"{FOLDER}/notebooks/index.html?path={quote(language.folder + notebook_name)}"
