"""From what was handed in to the gradebook."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from homework.classroom import contents, filled, grades, make, run, typed

from patrec_helpers.homework import submissions
from patrec_helpers.homework.folder import VERSION


@pytest.fixture
def sheets(tmp_path):
    (tmp_path / "returned").mkdir()
    return make(tmp_path)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "week5"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member)
    return content.getvalue()


def mark(folder, files):
    for name, content in files.items():
        path = folder.with_name("returned") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    assert run("mark", folder, folder.with_name("returned")) == 0
    return grades(folder)


def feedback(folder, sheet):
    return (folder / "feedback" / f"{sheet.stem}.html").read_text(encoding="utf-8")


def test_right_answers_to_every_kind_of_problem_earn_all_the_points(tmp_path, folder):
    roster = "ID,Name\n" + "".join(f"{n},Student {n}\n" for n in range(12))
    sheets = make(tmp_path, roster, "--lessons", *range(1, 9))
    rows = mark(folder, {f"{n}.ipynb": filled(folder, sheet) for n, sheet in enumerate(sheets)})
    assert [(row["points"], row["status"]) for row in rows.values()] == [(str(sheets[0].points), "marked")] * 12
    assert run("mark", folder, folder / "students" / f"{sheets[0].stem}.ipynb") == 0
    assert grades(folder)["0"]["notes"] == "No answer is filled in. The notebook may not have been saved."


def test_points_go_part_by_part_with_the_checkers_diagnosis(folder, sheets):
    sheet = sheets[0]
    (threshold, *_), (fpr, _, auc) = sheet.problems[0].answer, sheet.problems[1].answer
    changes = {"threshold": 1 - threshold, "decision": "...", "risk": "<u>x</u>", "AUC": 100 * auc}
    row = mark(folder, {"a.ipynb": filled(folder, sheet, FPR=typed([*fpr[::-1], 0]), **changes)})["007"]
    assert [row[name] for name in row if name.startswith("1.")] == ["0", "0", "?", "3"]
    lost = 2 + 1 + 2 + sheet.problems[1].questions[2].points
    assert (row["points"], row["status"], row["close"]) == (str(sheet.points - lost), "check by hand", "part 2.3")
    assert "1.3 cannot be read" in row["notes"]
    page = feedback(folder, sheet)
    for said in "The costs are transposed", "Not answered", "&lt;u&gt;x&lt;/u&gt;", "looks like a percentage":
        assert said in page
    assert "Solution" not in page


def test_an_answer_that_rounding_may_have_spoilt_is_listed_as_close(folder, sheets, capsys):
    a, b, _ = sheets
    risks = {"a": filled(folder, a, risk=1.019 * a.problems[0].answer[2]), "b": filled(folder, b, risk="1000")}
    rows = mark(folder, risks)
    assert [(rows[one]["1.3 Conditional risk"], rows[one]["close"]) for one in ("007", "012")] == [
        ("0", "part 1.3"),
        ("0", ""),
    ]
    assert "close, but earned nothing: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Conditional risk: a number", "# Conditional risk: 98.76"),
        ("risk = ...", "risk = #98.76"),
        ("risk = ...", "Risk = 98.76\\nrisk = ..."),
        ("of that decision?", "of that decision? 98.76"),
        ('"%%answers', '"risk = 98.76\\n%%answers'),
        ("and runs nothing.", "and runs nothing.\\nrisk = 98.76"),
        ('"cells": [', '"cells": [{"source": "risk = 98.76"}, '),
        ("", ""),
    ],
)
def test_a_blank_is_flagged_if_its_answer_may_be_elsewhere(folder, sheets, old, new):
    a, b, _ = sheets
    texts = {"a": filled(folder, a, risk="..."), "b": filled(folder, b)}
    working = '"cells": [{"source": "2 + 2"}, '
    rows = mark(folder, {"a": texts["a"].replace(old, new, 1), "b": texts["b"].replace('"cells": [', working)})
    assert rows["007"]["status"] == ("check by hand" if new else "marked")
    assert ("Left blank: 1.3." in rows["007"]["notes"] and "98.76" in rows["007"]["notes"]) == bool(new)
    assert rows["012"]["status"] == "marked"


def test_a_file_with_only_the_name_of_a_sheet_is_not_taken_for_missing(folder, sheets):
    rows = mark(folder, {f"ng_41_{sheets[0].stem}-1.pdf": "%PDF", f"{sheets[1].stem}.ipynb": ""})
    assert [row["status"] for row in rows.values()] == ["check by hand", "check by hand", "missing"]


def test_files_are_matched_by_what_is_inside(folder, sheets):
    a, b, c = (filled(folder, sheet) for sheet in sheets)
    inner = zipped({"hw/x.ipynb": b, "__MACOSX/._x.ipynb": "?", ".ipynb_checkpoints/x.ipynb": b[:-9]})
    files = {
        f"Ng_1234_assignsubmission_file_/{sheets[1].stem}.txt": a.encode("utf-16"),
        "all.ZIP": zipped({"one/own.zip": inner, "two/late (1).ipynb": c.replace('"code"', '"markdown"')}),
    }
    rows = mark(folder, files)
    assert [(row["points"], row["status"]) for row in rows.values()] == [(str(sheets[0].points), "marked")] * 3
    assert rows["012"]["file"].endswith("all.ZIP/one/own.zip/hw/x.ipynb")


def test_no_code_of_a_student_runs(folder, sheets):
    trace = folder.with_name("ran")
    code = f"open({str(trace)!r}, 'w')"
    notebook = json.loads(filled(folder, sheets[0], risk=code))
    notebook["cells"].append({"cell_type": "code", "source": code})
    assert mark(folder, {"a.ipynb": json.dumps(notebook)})["007"]["1.3 Conditional risk"] == "?"
    assert not trace.exists()


def test_bad_files_are_listed_and_stop_nothing(folder, sheets, capsys, monkeypatch):
    monkeypatch.setattr(submissions, "LARGEST", 50_000)
    good, other = filled(folder, sheets[0]), filled(folder, sheets[1])
    strays = {
        "empty.ipynb": ("", "is empty"),
        "deep.ipynb": ("[" * 40_000, "is not a notebook"),
        "odd.ipynb": ('{"cells": [{"source": 5}]}', "is not a notebook"),
        "lesson.ipynb": ('{"cells": []}', "is not a sheet of this homework"),
        "scan.pdf": (b"%PDF\xff", "is not a notebook"),
        "cut.zip": (zipped({"a": good})[:-30], "cannot be opened"),
        "big.zip": (zipped({"big.ipynb": " " * 60_000}), "/big.ipynb is larger than"),
    }
    rows = mark(folder, {"good": good, "cut.ipynb": other[:-500]} | {name: one[0] for name, one in strays.items()})
    assert [(row["points"], row["status"]) for row in rows.values()] == [
        (str(sheets[0].points), "marked"),
        ("", "check by hand"),
        ("", "missing"),
    ]
    assert "cut.ipynb is not a notebook, or is damaged" in rows["012"]["notes"]
    lines = capsys.readouterr().out.splitlines()
    for name, (_, said) in strays.items():
        assert any(name in line and said in line for line in lines), name


def test_among_files_that_differ_the_instructor_chooses(folder, sheets):
    a, b, c = sheets
    files = {
        "a1": filled(folder, a),
        "a2": filled(folder, a, risk="-1"),
        "b1": (folder / "students" / f"{b.stem}.ipynb").read_bytes(),
        "b2": filled(folder, b),
        "b3": filled(folder, b),
        "c": (folder / "students" / f"{c.stem}.ipynb").read_bytes(),
    }
    rows = list(mark(folder, files).values())
    assert [row["points"] for row in rows] == ["", str(b.points), "0"]
    assert {row["status"] for row in rows} == {"check by hand"}
    assert f"a1 ({a.points} points)" in rows[0]["notes"]
    assert f"a2 ({a.points - 2} points)" in rows[0]["notes"]
    assert "may not have been saved" in rows[2]["notes"]


def test_a_lost_cell_or_a_cell_from_another_sheet_is_flagged(folder, sheets):
    a, b, c = (json.loads(filled(folder, sheet)) for sheet in sheets)
    a["cells"].pop()
    b["cells"][-1] = c["cells"][-1]
    rows = mark(folder, {"a": json.dumps(a), "b": json.dumps(b)})
    assert rows["007"]["notes"] == "Problem 4 has no answer cell."
    assert {points for name, points in rows["007"].items() if name.startswith("4.")} == {"?"}
    assert rows["012"]["points"] == ""
    assert "holds cells from the sheets of" in rows["012"]["notes"]


def test_a_spreadsheet_gets_ids_and_names_as_text(tmp_path, folder):
    sheets = make(tmp_path, "ID,Name\n007,=1+1\n12345678901234567890,Zoë\n")
    rows = mark(folder, {"a": filled(folder, sheets[0], risk="\x01\ud800")})
    assert [(row["ID"], row["name"]) for row in rows.values()] == [("007", "'=1+1"), ("12345678901234567890", "Zoë")]
    assert (folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    table = openpyxl.load_workbook(folder / "grades.xlsx").active
    assert [(cell.value, cell.data_type) for cell in table[2][:3]] == [
        ("007", "s"),
        ("=1+1", "s"),
        (sheets[0].points - 2, "n"),
    ]


def test_marking_again_loses_no_correction_made_by_hand(folder, sheets):
    mark(folder, {"a": filled(folder, sheets[0])})
    (folder / "grades.csv").write_text("corrected")
    assert mark(folder, {"b": filled(folder, sheets[1])})["012"]["status"] == "marked"
    assert (folder / "earlier/1/grades.csv").read_text() == "corrected"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda keys: shutil.rmtree(keys), "has no keys/homework.json"),
        (lambda keys: (keys / "homework.json").write_text("{"), "homework.json is damaged"),
        (lambda keys: (keys / "homework.json").write_text('{"version": 2}'), "a later release"),
        (lambda keys: shutil.rmtree(keys.parents[1] / "returned"), "There is no file or folder"),
        (lambda keys: None, "None of these files is a sheet of week5"),
    ],
)
def test_what_cannot_be_marked_is_explained_and_writes_nothing(folder, sheets, capsys, damage, message):
    damage(folder / "keys")
    before = contents(folder)
    assert run("mark", folder, folder.with_name("returned")) == 1
    assert message in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_folder_of_every_version_gets_the_marks_that_it_got_then(tmp_path, version, monkeypatch):
    """Never make these folders again. Their notebooks end in .txt, so that no tool runs or formats them."""

    def marks(folder):
        return [row | {"notes": "", "file": ""} for row in grades(Path(folder)).values()]  # Wording may change.

    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name(f"version_{version}"), tmp_path / "copy"))
    assert run("mark", "week5", "returned") == 0
    assert marks("week5") == marks("week5/earlier/1")
    Path("roster.csv").write_text("ID,Name\nlate,Late Student\n")
    assert run("make", "roster.csv", "--out", "week5") == 0
    assert len(list(Path("week5/students").glob("late_*"))) == 2
