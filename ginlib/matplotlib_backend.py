"""Collects the figures that a chapter's cell draws, as a notebook would show them.

Only a chapter that imports matplotlib loads this, so matplotlib is no dependency of ginlib.
"""

import io

from matplotlib._pylab_helpers import Gcf  # where every backend finds the open figures
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

FigureCanvas = FigureCanvasAgg
DPI = 144

_shown: list[Figure] = []


def show(**_options: object) -> None:
    """What `pyplot.show` does here: the open figures are finished, and no window opens."""
    _shown.extend(manager.canvas.figure for manager in Gcf.get_all_fig_managers())
    Gcf.destroy_all()


def take(value: object) -> list[tuple[bytes, str]]:
    """The PNG and the description of each figure drawn since the last call, or given as `value`."""
    show()
    figures = dict.fromkeys([*_shown, value] if isinstance(value, Figure) else _shown)
    _shown.clear()
    return [(_png(figure), _description(figure)) for figure in figures if figure.axes]


def _png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=DPI, bbox_inches="tight", metadata={"Software": None})
    return file.getvalue()


def _description(figure: Figure) -> str:
    words = [figure.get_suptitle()]
    for axes in figure.axes:
        words += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return "; ".join(" ".join(each.split()) for each in words if each)
