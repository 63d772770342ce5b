"""What the checker says, and how it looks in a notebook."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Literal

import mistune

Status = Literal["correct", "not attempted", "almost", "wrong", "readable", "unreadable"]
Details = tuple[tuple[str, str], ...]

# The tints are translucent and the text keeps the page's colour, so that a card suits light and dark themes.
LOOKS = {
    "correct": ("✓ Correct", "46, 160, 67"),
    "not attempted": ("○ Not attempted yet", "140, 140, 140"),
    "almost": ("≈ Almost", "210, 153, 34"),
    "wrong": ("✗ Not right yet", "218, 70, 90"),
    # Homework is checked only for its form.
    "readable": ("☑ Can be read", "25, 118, 210"),
    "unreadable": ("✗ Cannot be read", "218, 70, 90"),
}

to_html = mistune.create_markdown(escape=True, plugins=["math", "table"])


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check.

    `message` is Markdown and holds only our own words. Whatever came from the student is in `details`,
    as (label, text) pairs that are shown literally. `mistake` is the diagnosis, if a mistake was named.
    """

    title: str
    status: Status
    message: str
    details: Details = ()
    mistake: str | None = None

    def __repr__(self) -> str:
        lines = [f"{LOOKS[self.status][0]}: {self.title}", self.message]
        return "\n".join(lines + [f"  {label}: {text}" for label, text in self.details])

    @property
    def html(self) -> str:
        """The card, for a page that typesets its own mathematics."""
        return self._card(str(to_html(self.message)).replace("<p>", '<p style="margin: 0.3em 0">'), escape)

    # VS Code and Colab typeset mathematics only in Markdown, and show the HTML if there is any. So offer one of them.
    def _repr_html_(self) -> str | None:
        return None if "$" in self.message else self.html

    def _repr_markdown_(self) -> str | None:
        return self._card(f"\n\n{self.message}\n\n", _inert) if "$" in self.message else None

    def _card(self, message: str, literal: Callable[[str], str]) -> str:
        heading, colour = LOOKS[self.status]
        rows = "".join(
            f'<span>{literal(label)}</span><code style="white-space: pre-wrap; overflow-wrap: anywhere; '
            f'background: none; color: inherit; padding: 0">{literal(text)}</code>'
            for label, text in self.details
        )
        return (
            f'<div role="status" style="border-left: 4px solid rgb({colour}); background: rgba({colour}, 0.12); '
            f'padding: 0.5em 0.9em; max-width: 52em"><strong>{heading}:</strong> {literal(self.title)}{message}'
            '<div style="display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 0.1em 1em; '
            f'align-items: baseline">{rows}</div></div>'
        )


def _inert(text: str) -> str:
    """HTML for `text` in which Markdown finds nothing: no tag, formula, backtick or empty line."""
    return re.sub(r"[^A-Za-z0-9 ]", lambda found: f"&#{ord(found[0])};", text)


@dataclass(frozen=True, repr=False)
class Note:
    """Markdown that also reads as plain text."""

    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self.markdown
