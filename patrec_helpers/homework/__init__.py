"""From a roster to a gradebook: the ``patrec-homework`` command. docs/homework.md is the manual."""

from .form_check import expect_answers

__all__ = ["expect_answers"]
