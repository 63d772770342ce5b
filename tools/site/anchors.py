"""Lessons link to one another's headings as Jupyter names them. MyST turns those names into the page's own."""


def as_in_jupyter(heading: str) -> str:
    return heading.replace(" ", "-")
