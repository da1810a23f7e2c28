"""The SCORM 1.2 package that a teacher uploads. It holds the assignment's link, and no course."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ginlib.course.classroom.assignment import Assignment
from ginlib.course.classroom.documents import safe_file_name
from ginlib.text.catalogue import say, say_as
from ginlib.text.markup import el, to_html

_SCRIPT = Path(__file__).with_name("launcher.js")
_PAGE = "index.html"
_STYLE = (
    "html,body{height:100%;margin:0;color-scheme:light dark}"
    "iframe{display:block;width:100%;height:100%;border:0}"
    "main{max-width:36em;margin:auto;padding:1em;font:1.1em/1.5 system-ui,sans-serif}"
)
_NO_SYSTEM = say(
    "The school's system did not answer, so it cannot keep your work or your mark. Close this, "
    "and open it again from your course there."
)
WITHOUT_SCHOOL = say("Or do it on the course's site, and send your teacher the hand-in.")


def file_name(assignment: Assignment) -> str:
    return safe_file_name("scorm", assignment.title, assignment.id, ending=".zip")


def package(assignment: Assignment, link: str) -> bytes:
    title = "".join(filter(str.isprintable, assignment.title)) or assignment.id  # XML forbids some
    files = {
        "imsmanifest.xml": _manifest(assignment.id, title),
        _PAGE: _page(title, link),
        _SCRIPT.name: _SCRIPT.read_text("utf-8"),
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, text in files.items():
            member = ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, ZIP_DEFLATED)
    return packed.getvalue()


def _manifest(id: str, title: str) -> str:
    """Its names hold the assignment's id, so that a system keeps two assignments' work apart."""
    title = to_html(title)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="ginlib-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course-{id}">
    <organization identifier="course-{id}">
      <title>{title}</title>
      <item identifier="item-{id}" identifierref="work-{id}"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="work-{id}" type="webcontent" adlcp:scormtype="sco" href="{_PAGE}">
      <file href="{_PAGE}"/>
      <file href="{_SCRIPT.name}"/>
    </resource>
  </resources>
</manifest>
"""


def _page(title: str, link: str) -> str:
    instead = el("a", WITHOUT_SCHOOL, href=link, target="_blank")
    head = el("title", title), el("style", _STYLE)
    body = el(
        "body",
        el("main", el("h1", title), el("p", _NO_SYSTEM), el("p", instead), hidden=True),
        el("script", src=_SCRIPT.name),
    )
    return (
        f'<!doctype html><html lang="{say_as("language tag", "en")}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{''.join(map(to_html, (*head, body)))}</html>"
    )
