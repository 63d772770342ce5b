"""From a roster to the students' files."""

import json
import re

import nbformat
import openpyxl
import pytest
from homework.classroom import PROBLEMS, ROSTER, contents, filled, make, run

from patrec_helpers.homework.folder import Homework
from patrec_helpers.homework.roster import read_roster
from tools import refresh_notebooks

CLASS = {"007": "Zoë Ng", "012": "José Ruiz"}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ID,Name\n007,Zoë Ng\n012,José Ruiz\n", "utf-8-sig"),
        ("Student list by name and ID\n\nStudent No.;Surname;Forename\n007;Ng;Zoë\n012;Ruiz;José\n;;\n", "cp1252"),
        ("First name\tLast name\tEmail address\tID number\nZoë\tNg\tz\t007\nJosé\tRuiz\tj\t012\n", "utf-16"),
        ("Student,ID,SIS User ID,Group\nZoë Ng,1,007,a\n José  Ruiz ,2, 012,a\nZoë Ng,1,007,b\n", "utf-8"),
        ("No.,Student Number,Surname,Given Names\n1,007,Ng,Zoë\n2,012,Ruiz,José\nTotal: 2,,,\n", "utf-8"),
        ("Last Name,First Name,Username,Student ID\nNg,Zoë,007,\nRuiz,José,012,\n", "utf-8"),
        ("ID,Name,Surname\n007,Zoë,Ng\n012,José,Ruiz\n", "utf-8"),
    ],
)
def test_rosters_as_universities_export_them(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_text(text, encoding=encoding)
    assert read_roster(tmp_path / "roster.csv").names == CLASS


def test_the_lines_of_a_canvas_export_that_are_nobodys_are_left_out_and_listed(tmp_path, capsys):
    lines = ["Student,ID,SIS User ID,Quiz", ",,,Manual Posting", "  Points Possible,,,10", '"Ng, Zoë",41,007,']
    sheets = make(tmp_path, "\n".join([*lines, '"Student, Test",49,,']))
    assert [sheet.owner for sheet in sheets] == ["Ng, Zoë (007)"]
    assert re.findall(r"left out: roster.csv: line (\d)", capsys.readouterr().out) == ["2", "3", "5"]


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Kurs"], ["Matrikel", "Wer"], [7, "Zoë Ng"], ["012", "José Ruiz"]:
        book.active.append(row)
    book.active["A3"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx", "matrikel", ["Wer"]).names == CLASS


@pytest.mark.parametrize(
    ("roster", "options", "message"),
    [
        ("Nr,Name\n1,A\n", PROBLEMS, "Say with --id which column holds the IDs. The columns are 'Nr', 'Name'."),
        ("ID,Wer\n1,A\n", PROBLEMS, "Say with --name"),
        ("ID,Name\n1,A\n,B\n", PROBLEMS, "line 3 has no ID for 'B'"),
        ("ID,Name\n1,A\n1,B\n", PROBLEMS, "line 3 gives 'B' the ID '1', which 'A' has too"),
        ("ID,Name\n1.23457E+11,A\n", PROBLEMS, "a spreadsheet has rounded"),
        ("ID,Name\n1,A\n2,\n", PROBLEMS, "line 3 has no name for '2'"),
        ("ID,Name\n,Points Possible\n", PROBLEMS, "lists no students"),
        ("ID,Name\n", PROBLEMS, "no records"),
        ("", PROBLEMS, "empty"),
        (ROSTER, ("--lessons", "09"), "lessons 01 to 08, but not for 09"),
        (ROSTER, (), "--lessons 04 06"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(tmp_path, capsys, roster, options, message):
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    assert run("make", tmp_path / "roster.csv", "--out", tmp_path / "week5", *options) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "week5").exists()


def test_each_student_has_their_own_numbers_and_nothing_that_gives_them_away(tmp_path):
    sheets = make(tmp_path)
    homework = Homework.open(tmp_path / "week5")
    assert len(contents(homework.folder / "students")) == 2 * len(sheets) == 6
    assert len({sheet.problems[1].statement for sheet in sheets}) == 3
    for sheet in sheets:
        notebook = nbformat.read(homework.folder / "students" / f"{sheet.stem}.ipynb", 4)
        nbformat.validate(notebook)
        page = (homework.folder / "students" / f"{sheet.stem}.html").read_text(encoding="utf-8")
        text = "\n".join(cell.source for cell in notebook.cells)
        assert sheet.name in text
        assert sheet.name.replace("'", "&#x27;") in page
        assert all(problem.statement in text for problem in sheet.problems)
        assert set(re.findall(r"[0-9a-f]{12,}", text + page + json.dumps(notebook.metadata))) == {sheet.code}
        assert sheet.code not in homework.secret + homework._digest("seed", sheet.student)
        assert "Solution" not in text + page
        assert "Solution" in (homework.folder / "keys" / f"{sheet.stem}.html").read_text(encoding="utf-8")
    (tmp_path / "again").mkdir()
    assert make(tmp_path / "again")[0].problems[1].statement != sheets[0].problems[1].statement


def test_running_again_adds_late_students_and_changes_no_file(tmp_path, capsys):
    first, *_ = make(tmp_path)
    folder = tmp_path / "week5"
    (folder / "students" / f"{first.stem}.html").write_text("The instructor's own edit.")
    before = contents(folder)
    sheets = make(tmp_path, "Name,Student ID\nLate Comer,003\nZoë Ng-Li,007\n王芳,1e5\n")
    assert [sheet.student for sheet in sheets] == ["007", "012", "1e5", "003"]
    assert before.items() < contents(folder).items()
    said = capsys.readouterr().out
    assert "kept, but not on this roster: 012" in said
    assert "no new sheet for Zoë Ng-Li: the ID 007 has one already, under the name Zoë Ng" in said
    (folder / "students" / f"{first.stem}.ipynb").unlink()
    assert run("make", tmp_path / "roster.csv", "--out", folder) == 0
    assert before.items() < contents(folder).items()


@pytest.mark.parametrize(
    ("roster", "options", "message"),
    [
        (ROSTER.replace("007", "7"), (), "has a sheet under the ID '007', but this roster has '7'"),
        (ROSTER.replace("1e5", "1e5,Late Comer\n2e5"), (), "under the ID '1e5', but this roster has '2e5'"),
        (ROSTER, ("--lessons", "01"), "already has other problems"),
    ],
)
def test_a_second_run_that_would_contradict_the_first_is_refused(tmp_path, capsys, roster, options, message):
    make(tmp_path)
    before = contents(tmp_path / "week5")
    (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
    assert run("make", tmp_path / "roster.csv", "--out", tmp_path / "week5", *options) == 1
    assert message in capsys.readouterr().err
    assert contents(tmp_path / "week5") == before


def test_names_stay_text_and_inside_the_folder(tmp_path):
    sheets = make(tmp_path, "ID,Name\n../a,<i>$x$</i>\n..-A,<i>$x$</i>\n")
    files = contents(tmp_path / "week5" / "students")
    assert len({str(path).casefold() for path in files}) == 4
    assert all(len(path.parts) == 1 for path in files)
    assert "<i>" not in (tmp_path / "week5" / "students" / f"{sheets[0].stem}.html").read_text(encoding="utf-8")


def test_in_a_kernel_a_notebook_checks_the_form_of_its_answers(tmp_path):
    sheet, *_ = make(tmp_path)
    notebook = nbformat.reads(filled(tmp_path / "week5", sheet, threshold="1,200", AUC="...", case1="a"), 4)
    refresh_notebooks.run(notebook, tmp_path)
    cards = [output.data["text/plain"] for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [card.partition(":")[0] for card in cards] == [
        "✗ Cannot be read",
        "○ Not attempted yet",
        *["☑ Can be read"] * 2,
    ]
    assert "1,200  ✗ Write numbers with a point" in cards[0]
