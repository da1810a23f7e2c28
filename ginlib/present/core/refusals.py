"""Puts a refusal where the learner is looking: by the form or the field that caused it."""

from ginlib.text.markup import Node, walk


def beside_its_cause(view: Node, action: str) -> Node:
    """The view, with its status at the end of the form that has this action, or after the field."""
    status = next((node for node in walk(view) if node.attributes.get("role") == "status"), None)
    holders = (node for node in walk(view) if node.tag in ("form", "label"))
    cause = next((holder for holder in holders if _offers(holder, action)), None)
    if status is None or cause is None:
        return view
    if cause.tag == "label":  # a field may share a row with buttons, so go below that
        rows = (node for node in walk(view) if "gin-buttons" in node.attributes.get("class", ""))
        cause = next((row for row in rows if _offers(row, action)), cause)

    def moved(node: Node | str) -> tuple[Node | str, ...]:
        if isinstance(node, str):
            return (node,)
        if node is status:
            return ()
        children = tuple(each for child in node.children for each in moved(child))
        if node is not cause:
            return (node._replace(children=children),)
        if node.tag == "form":
            return (node._replace(children=(*children, status)),)
        return node._replace(children=children), status

    return view._replace(children=tuple(each for child in view.children for each in moved(child)))


def _offers(holder: Node, action: str) -> bool:
    return any(node.attributes.get("data-do") == action for node in walk(holder))
