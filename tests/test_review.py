"""The review notebook agrees with the lessons and with the problems that it draws."""

import re

from lessons import LECTURES, REVIEW, code_cells, prose

from patrec_helpers.exercises import practice
from patrec_helpers.exercises._problems.registry import BY_LESSON
from tools.refresh_notebooks import read


def glossary():
    """Each term, with the lesson to which it links."""
    rows = re.findall(r"(?m)^\| \*\*.*", prose(REVIEW))
    return [
        re.fullmatch(r"\| \*\*(.+)\*\* \| .+\. \| \[(\d\d)\]\((\2_\w+\.ipynb)\) \|", row).group(1, 3) for row in rows
    ]


def plain_words(text):
    return " ".join(text.replace("*", "").replace("-", " ").casefold().split())


def test_each_term_is_in_the_lesson_to_which_it_links():
    texts = {lesson.name: plain_words(prose(lesson)) for lesson in LECTURES}
    assert {lesson for _, lesson in glossary()} == set(texts)
    names = [(name, lesson) for term, lesson in glossary() for name in re.findall(r"[^()]+", term)]
    assert [pair for pair in names if not re.search(rf"\b{re.escape(plain_words(pair[0]))}", texts[pair[1]])] == []


def test_the_glossary_is_in_alphabetical_order_and_has_each_term_once():
    terms = [re.sub(r"[^a-z0-9 ]", "", term.lower()) for term, _ in glossary()]
    assert terms == sorted(set(terms))


def test_the_problems_cover_every_lesson_and_each_template_fits_its_problem():
    cells, kinds = [cell for cell in code_cells(read(REVIEW)) if "problem" in cell.source], {}
    for drawing, answering in zip(cells[::2], cells[1::2], strict=True):
        name, kind, seed = re.fullmatch(r"(problem\d*) = practice\.(\w+)\(seed=(\d+)\)", drawing.source).groups()
        problem = getattr(practice, kind)(int(seed))
        kinds[name] = kind
        assert f"\n{name}.check(answer)" in answering.source
        assert problem.statement in drawing.outputs[0].data["text/markdown"], "run `make notebooks`"
        assert answering.metadata.tags == ["raises-exception"]
        assert answering.outputs[0].data["text/plain"].startswith("○ Not attempted yet")
        assert kind == "mixed" or f"# {', '.join(problem.parts)}\n" in answering.source
    assert len(kinds) == len(cells) / 2, "After Run All, each check must still find its own problem."
    assert all(set(kinds.values()) & set(own) for own in BY_LESSON.values())
