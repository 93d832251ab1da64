"""From a roster to the gradebook, with the submissions that a real class sends."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pytest
from test_marking import student as by_hand

import betahat as bh
from betahat import limits
from betahat.cli import commands
from betahat.display.fields import fields
from betahat.homework import Homework, grading
from betahat.homework.assigning import assign
from betahat.homework.assignment import read_assignment, shipped
from betahat.homework.hand_in import MIME_TYPE
from betahat.homework.roster import read_roster
from betahat.practice.problems import chain_of

WITH_NUMBERS = [name for name in shipped() if name != "programming"]  # see test_functions.py


class Course:
    def __init__(self, root, roster, source="by-hand"):
        self.root, self.folder, self.inbox, self.out = root, root / "hw", root / "in", root / "out"
        self.inbox.mkdir(parents=True, exist_ok=True)
        (root / "roster.csv").write_text(roster, "utf-8")
        assign(read_assignment(source), read_roster(root / "roster.csv"), self.folder, "")

    def key(self, stem, **changes):
        hand_in = json.loads((self.folder / "key" / f"{stem}.json").read_text())
        hand_in["answers"]["1"] |= changes
        return hand_in

    def data(self, student):
        return json.loads((self.folder / "assignment.json").read_text())["students"][student][
            "problems"
        ][0]["data"]

    def notebook(self, stem, hand_in=None):
        notebook = nbformat.read(self.folder / "students" / f"{stem}.ipynb", 4)
        if hand_in:
            notebook.cells[3].outputs = [
                nbformat.v4.new_output("display_data", {MIME_TYPE: hand_in})
            ]
        return notebook

    def send(self, name, content):
        (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (self.inbox / name).write_text(
            content if isinstance(content, str) else json.dumps(content), "utf-8"
        )

    def zipped(self, files):
        with zipfile.ZipFile(self.root / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(
                    name, content if isinstance(content, str | bytes) else json.dumps(content)
                )
        return self.root / "download.zip"

    def table(self, name="grades.csv", **dialect):
        return list(
            csv.DictReader(io.StringIO((self.out / name).read_text("utf-8-sig")), **dialect)
        )

    def grade(self, source=None, **options):
        grading.grade(self.folder, source or self.inbox, self.out, **options)
        return {row["id"]: (row["status"], row["score"]) for row in self.table()}

    def page(self, name):
        return (self.out / name).read_text("utf-8")


def plain(*ids):
    return "id,name\n" + "".join(f"{each},Student {each}\n" for each in ids)


def test_an_awkward_class_gets_the_marks_of_a_fair_lecturer(tmp_path):
    expected = {
        **dict.fromkeys(
            [
                "renamed",
                "notebook",
                "cells",
                "cleared",
                "rounded",
                "commas",
                "Иванова",
                "김민준",
                "王芳",
                "zipped",
                "store",
            ],
            ("marked", "16"),
        ),
        "slip": ("marked", "15"),
        "half": ("marked", "5"),
        "claims": ("marked", "0"),
        "twice": ("duplicate", "16"),
        "copier": ("other_variant", ""),
        "borrower": ("other_variant", ""),
        "last-week": ("wrong_assignment", ""),
        "cut-off": ("damaged", ""),
        "unsaved": ("empty", ""),
        "scan": ("unrecognised", ""),
        "absent": ("missing", ""),
    }
    course = Course(tmp_path, plain(*expected))
    for name in ("Иванова", "김민준", "王芳", "cleared"):
        course.send(f"{name}.json", course.key(name))
    course.send("final version (2).txt", course.key("renamed"))
    course.send("a.ipynb", course.notebook("notebook", course.key("notebook")))
    edited = course.notebook("cells", course.key("cells"))
    edited.cells = [edited.cells[3], edited.cells[3], nbformat.v4.new_code_cell("raise SystemExit")]
    course.send("b.ipynb", edited)
    course.send("c.ipynb", course.notebook("cleared"))
    for name, options in {"rounded": {}, "slip": {"slip": "det", "decimals": 6}}.items():
        data = course.data(name)
        sheet = {
            step: v for step, v in by_hand(data["x"], data["y"], **options).items() if step != "R2"
        }
        decision = int(float(sheet["F"]) > bh.F_critical(1, 3))
        course.send(f"{name}.json", course.key(name, **sheet, F_decision=str(decision)))
    fit = bh.regress("y ~ x", course.data("commas"))
    course.send(
        "commas.json",
        course.key(
            "commas", F=f"{fit.F:.3f}".replace(".", ","), MSE=f"{fit.MSE:.3f}".replace(".", ",")
        ),
    )
    half = course.key("half")
    course.send(
        "half.json", half | {"answers": {"1": dict(list(half["answers"]["1"].items())[:5])}}
    )
    course.send(
        "claims.json",
        course.key("claims") | {"score": 16, "answers": {"1": {"F": "-1", "score": 16}}},
    )
    course.send("first.json", course.key("twice", F="1") | {"saved": 1})
    course.send("again.json", course.key("twice") | {"saved": 2})
    course.send("copier.json", course.key("renamed") | {"student": "copier"})
    course.send("borrower.json", course.key("王芳"))
    course.send(
        "old.json", Course(tmp_path / "earlier", plain("last-week"), "matrices").key("last-week")
    )
    course.send("x.json", json.dumps(course.key("cut-off"))[:260])
    course.send("d.ipynb", course.notebook("unsaved"))
    course.send("scan.pdf", "%PDF-1.4")
    course.send("deep.json", "[" * 200_000)
    shutil.move(course.zipped({"work/mine.json": course.key("zipped")}), course.inbox / "work.zip")
    own = course.key("store")
    task = {
        f"homework/{own['assignment']}/{own['variant']}/1": {
            "typed": own["answers"]["1"],
            "saved": 5.0,
        }
    }
    course.send("betahat-answers.json", {"format": "betahat-answers", "version": 1, "tasks": task})
    assert course.grade() == expected
    assert list(course.table()[0]) == ["id", "name", "status", "score", "max_score", "q1"]
    assert "follows from an earlier wrong answer" in course.page("feedback/slip.html")
    assert "Solution" not in course.page("feedback/absent.html") and "deep.json" in course.page(
        "report.html"
    )


def test_a_mistake_is_named_in_feedback_and_report(tmp_path):
    course = Course(tmp_path, plain("a"))
    course.send("a.json", course.key("a", df_error="4"))
    course.grade()
    assert all(
        "n − 1 as the error df" in course.page(name) for name in ("feedback/a.html", "report.html")
    )


@pytest.mark.parametrize("name", WITH_NUMBERS)
def test_each_shipped_key_earns_full_marks(tmp_path, name):
    course = Course(tmp_path, plain("a", "b"), name)
    course.grade(course.folder / "key")
    assert all(row["score"] == row["max_score"] for row in course.table())
    assert course.key("a")["answers"] != course.key("b")["answers"]
    nbformat.validate(course.notebook("a"))


def test_a_late_student_changes_nobody_and_a_notebook_holds_no_answer(tmp_path):
    course = Course(tmp_path, plain(*range(40)))
    before = {path: path.read_bytes() for path in course.folder.glob("*/*")}
    Course(tmp_path, plain("late", *range(40)))
    assert all(path.read_bytes() == content for path, content in before.items())
    assert len({str(course.key(i)["answers"]) for i in ("late", *range(40))}) == 41
    assert (
        json.dumps(course.key(0)["answers"]["1"]["Xty"][1])[1:-1]
        not in course.notebook(0).cells[1].source.split()
    )
    with pytest.raises(bh.BetahatError, match="different assignment"):
        Course(tmp_path, plain("a"), "matrices")


def test_users_text_stays_text(tmp_path):
    course = Course(tmp_path, "id,name\n../x,=1+1\nCON,<script>alert(1)</script>\n=2,@SUM(A1)\n")
    for stem in ("%2E.%2Fx", "%43ON", "%3D2"):
        course.send(
            f"{stem}.json",
            course.key(stem, F="<script>", det="=1+1", XtX=[["<img src=x>"], "\ud800"]),
        )
    course.grade()
    assert [(row["id"], row["name"][:5]) for row in course.table()] == [
        ("../x", "'=1+1"),
        ("CON", "<scri"),
        ("'=2", "'@SUM"),
    ]
    assert not any(
        tag in path.read_text("utf-8")
        for path in course.out.rglob("*.html")
        for tag in ("<script", "<img")
    )
    assert len(list((course.out / "feedback").iterdir())) == 3 and not list(tmp_path.glob("*/x.*"))


MOODLE = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 4711,Erika Beispiel,e@example.org,Submitted,,8.00,-\nParticipant 12,김_민준,k@example.org,Submitted,,8.00,-\n",
    "de": 'ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in4711,Erika Beispiel,e@example.org,Abgegeben,,"8,00",-\nTeilnehmer/in12,김_민준,k@example.org,Abgegeben,,"8,00",-\n',
}


@pytest.mark.parametrize(
    ("lang", "column", "score"), [("en", "Grade", "7.5"), ("de", "Bewertung", "7,5")]
)
@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(tmp_path, lang, column, score, joint):
    course = Course(tmp_path, MOODLE[lang])
    own = course.key("4711", F_decision="")
    names = ("Erika Beispiel_4711", "김 민준_12")
    download = course.zipped({f"{name}_assignsubmission_file{joint}hw.json": own for name in names})
    assert course.grade(download, gradebook=tmp_path / "roster.csv") == {
        "4711": ("marked", "15"),
        "12": ("other_variant", ""),
    }
    original = list(csv.DictReader(io.StringIO(MOODLE[lang])))
    assert course.table("moodle-grades.csv") == [original[0] | {column: score}, original[1]]
    assert zipfile.ZipFile(course.out / "moodle-feedback.zip").namelist() == [
        f"{name}_assignsubmission_file/feedback.html" for name in names
    ]


def test_canvas(tmp_path):
    book = 'Student,ID,SIS User ID,Section,HW1 (9001),Current Score\n    Points Possible,,,,32,(read only)\n"Beispiel, Erika",321,s55,A,,\n"Li, Wei",322,s56,A,3,\n'
    course = Course(tmp_path, book)
    download = course.zipped(
        {
            "beispielerika_LATE_321_88002_hw-1.json": course.key("321"),
            "liwei_322_88003_hw.json": "{",
        }
    )
    assert course.grade(download, gradebook=tmp_path / "roster.csv", column="HW1") == {
        "321": ("marked", "16"),
        "322": ("damaged", ""),
    }
    assert [row["HW1 (9001)"] for row in course.table("canvas-grades.csv")] == ["32", "32", "3"]
    course.grade(download, gradebook=tmp_path / "roster.csv")
    assert [row["A regression by hand"] for row in course.table("canvas-grades.csv")] == [
        "16",
        "16",
        "",
    ]


def test_ilias_and_unsafe_archives(tmp_path, monkeypatch):
    course = Course(tmp_path, "id;name\nebei;Erika Beispiel\nm_m;Max Müller\nz;Zed\n")
    files = {
        "HW/Abgaben/Beispiel_Erika_ebei_77/hw.json": course.key("ebei"),
        "HW/Abgaben/Mueller_Max_m_m_78/hw.json": "",
        "../z.json": course.key("z"),
    }
    assert course.grade(course.zipped(files)) == {
        "ebei": ("marked", "16"),
        "m_m": ("damaged", ""),
        "z": ("damaged", ""),
    }
    assert "../z.json was not opened" in course.page("report.html")
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10**6)
    with pytest.raises(bh.BetahatError, match="unpacks to more than"):
        course.grade(course.zipped({"big": b"0" * 10**7}))


def test_corrections_survive_and_an_interrupted_run_changes_nothing(tmp_path):
    course = Course(tmp_path, plain("a", "b"))
    (course.folder / "corrections.csv").write_text(
        "id;question;score;comment\nb;q1;7,5;Handed in on paper\n"
    )
    course.send("a.json", course.key("a"))
    assert course.grade() == course.grade() == {"a": ("marked", "16"), "b": ("corrected", "7.5")}
    assert "Handed in on paper" in course.page("feedback/b.html")
    before = {path: path.read_bytes() for path in course.out.rglob("*.*")}

    def interrupted(students):
        yield students[0]
        raise KeyboardInterrupt

    course.send("a.json", course.key("a", F="0"))
    with pytest.raises(KeyboardInterrupt):
        course.grade(track=interrupted)
    assert {path: path.read_bytes() for path in course.out.rglob("*.*")} == before
    for line in ("c,1,2,", "a,1,17,", "a,2,1,", "a,1,7,5"):
        (course.folder / "corrections.csv").write_text(f"id,question,score,comment\n{line}\n")
        with pytest.raises(bh.BetahatError, match="Line 2"):
            course.grade()
    with pytest.raises(bh.BetahatError, match="own key"):
        (course.folder / "corrections.csv").unlink()
        course.grade(tmp_path)


def test_the_lecturers_own_data(tmp_path):
    (tmp_path / "cars.csv").write_text(
        "speed;dist\n" + "".join(f"{i},5;{i * i % 17}\n" for i in range(30))
    )
    (file := tmp_path / "own.toml").write_text(
        'title = "Brakes"\nfollow_credit = 0.5\n[[problem]]\ndata = "cars.csv"\nformula = "dist ~ speed"\nrows = 8\nask = ["SSE", "MSE"]\npoints = 4\ntext = "Be careful."'
    )
    course = Course(tmp_path, plain("a"), str(file))
    (tmp_path / "cars.csv").unlink()
    data = course.data("a")
    SSE = np.polyfit(data["speed"], data["dist"], 1, full=True)[1][0]
    assert float(
        bh.practice.reading.read_number(course.key("a")["answers"]["1"]["SSE"])[0]
    ) == pytest.approx(SSE)
    course.send("a.json", course.key("a", SSE="6000", MSE="1000"))
    assert course.grade() == {"a": ("marked", "1")} and "Be careful." in course.page(
        "feedback/a.html"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[problem]\n", "not valid TOML"),
        ("title = 'x'", "no problem"),
        ("[[problem]]\nkind = 'betta'", "problem 1.*beta"),
        ("[[problem]]\nkind = 'beta'\npionts = 2", "points"),
        ("[[problem]]\nkind = 'beta'\npoints = '2'", "without quotation marks"),
        ("follow_credit = 50\n[[problem]]\nkind = 'beta'", "from 0 to 1"),
        ("[[problem]]\ndata = 'gala'", "needs either kind"),
        (
            "[[problem]]\ndata = 'gala'\nformula = 'Species ~ Aera'\nask = ['F']",
            "Did you mean Area",
        ),
        ("[[problem]]\ndata = 'gala'\nformula = 'Species ~ Area'\nask = ['H']", "more than 200"),
        (
            "[[problem]]\ndata = 'gala'\nformula = 'Species ~ Area'\nask = ['se_new']",
            "argument new",
        ),
    ],
)
def test_faults_in_an_assignment_file_are_named(tmp_path, text, message):
    (tmp_path / "hw.toml").write_text(text)
    with pytest.raises(bh.BetahatError, match=message):
        read_assignment(str(tmp_path / "hw.toml"))


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("id,name\na,A\nA,B\n", "repeats"),
        ("id,name\n,A\n", "id is missing"),
        ("who,what\na,b\n", "needs the columns"),
        ("id,name\na,Li, Wei\n", "3 cells"),
    ],
)
def test_faults_in_a_roster_are_named(tmp_path, roster, message):
    with pytest.raises(bh.BetahatError, match=message):
        Course(tmp_path, roster)


def own_data(folder, rows):
    (folder / "flats.csv").write_text("kind,area,rent\n" + rows)
    (folder / "hw.toml").write_text(
        "[[problem]]\ndata = 'flats.csv'\nformula = 'rent ~ area + kind'\nask = ['SSE']\nrows = 6"
    )
    return str(folder / "hw.toml")


FLATS = "".join(f"{('flat', 'loft')[i % 2]},{30 + i},{500 + i * i}\n" for i in range(40))


@pytest.mark.parametrize(
    ("last_row", "message"),
    [("Loft,80,900\n", "both “loft” and “Loft”"), ("loft,8o,900\n", "“8o”.*line 42 of flats.csv")],
)
def test_a_slip_in_the_lecturers_data_is_named_whoever_would_draw_it(tmp_path, last_row, message):
    with pytest.raises(bh.BetahatError, match=f"problem 1.*{message}"):
        read_assignment(own_data(tmp_path, FLATS + last_row))


def test_data_that_are_handed_out_already_still_serve_a_late_student(tmp_path, capsys):
    source = own_data(tmp_path, FLATS + "Loft,80,900\nflat,,700\n")
    (tmp_path / "roster.csv").write_text(plain("a"))
    assign(read_assignment(source, True), read_roster(tmp_path / "roster.csv"), tmp_path / "hw")
    (tmp_path / "roster.csv").write_text(plain("a", "b"))
    commands.assign(source, tmp_path / "roster.csv", tmp_path / "hw")
    said = capsys.readouterr().out
    assert "1 student added" in said and "1 row was left out because a value is missing: 42" in said


def test_a_student_cannot_make_the_key_again(tmp_path):
    (tmp_path / "roster.csv").write_text(plain("a", "b", "c"))

    def keys(folder, seed=None):
        commands.assign("by-hand", tmp_path / "roster.csv", tmp_path / folder, seed)
        return [path.read_text() for path in sorted((tmp_path / folder / "key").iterdir())]

    first = keys("hw")
    seed = json.loads((tmp_path / "hw" / "assignment.json").read_text())["seed"]
    assert first != keys("students own") and first == keys("again", seed)
    assert seed not in (tmp_path / "hw" / "students" / "a.ipynb").read_text("utf-8")


def test_ids_survive_the_loss_of_their_leading_zeros(tmp_path):
    Course(tmp_path, "id,name\n0412,Ann\n")
    course = Course(tmp_path, "id,name\n412,Ann\n")
    (course.folder / "corrections.csv").write_text("id,question,score\n412,1,7")
    assert course.grade() == {"0412": ("corrected", "7")}


def test_namesakes_in_a_gradebook_are_told_apart_by_their_id_numbers(tmp_path):
    course = Course(tmp_path, "id,name\n71,Ann Lee\n72,Ann Lee\n")
    course.send("71.json", course.key("71"))
    course.send("72.json", course.key("72", F_decision=""))
    (tmp_path / "book.csv").write_text(
        "Identifier,Full name,ID number,Grade,Maximum grade\n"
        "Participant 5,Ann Lee,72,,16.00\nParticipant 6,Ann Lee,71,,16.00\n"
    )
    course.grade(gradebook=tmp_path / "book.csv")
    assert [row["Grade"] for row in course.table("moodle-grades.csv")] == ["15", "16"]


def test_an_ambiguous_data_file_is_settled_in_the_problem(tmp_path):
    (tmp_path / "d.csv").write_text("x;y\n1;1.200\n2;1.500\n4;1.900\n")
    problem = "[[problem]]\ndata = 'd.csv'\nformula = 'y ~ x'\nask = ['SSE']\ndecimal = ','"
    (tmp_path / "hw.toml").write_text(problem)
    assert read_assignment(str(tmp_path / "hw.toml")).problems[0]["data"]["y"] == [1200, 1500, 1900]


def test_a_moved_notebook_brings_its_answers(tmp_path, monkeypatch):
    course = Course(tmp_path, plain("a"))
    course.send("hw.ipynb", notebook := course.notebook("a", course.key("a")))
    monkeypatch.chdir(course.inbox)
    exec(notebook.cells[1].source, names := {})
    assert isinstance(names["homework"], Homework)
    assert names["homework"].current().answers == course.key("a")["answers"]


def test_files_of_format_version_one_still_open(tmp_path):
    stored = Path(__file__).parent / "stored" / "v1"
    marks = grading.grade(stored / "assignment", stored / "handed-in", tmp_path)
    assert [(m.id, m.score) for m in marks] == [("file", 16), ("notebook", 15), ("saved", 16)]


@pytest.mark.parametrize(
    ("roster", "name"),
    [
        ("Nr.;Matrikelnummer;Nachname;Vorname\n1;4711;Weiß;Anna\n2;4712;Groß;Max", "Weiß Anna"),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,4711,a@b\nBo,Li,4712,c@d",
            "Ann Lee",
        ),
        (
            "Группа 101\n\n№;ФИО;Номер зачётной книжки\n1;Иванов Иван;4711\n2;Ким Ян;4712",
            "Иванов Иван",
        ),
        ("id,name,First name\n4711,Ann Lee,Ann\n4712,Bo Li,Bo", "Ann Lee"),
        ("학번,성명,학과\n4711,김민수,통계\n4712,이서연,수학", "김민수"),
        ("序号,学号,姓名\n1,4711,王芳\n2,4712,李伟", "王芳"),
    ],
)
def test_a_registry_list_serves_as_a_roster(tmp_path, roster, name):
    (tmp_path / "list.csv").write_text(roster, "utf-8")
    first, second = read_roster(tmp_path / "list.csv").students
    assert (first.id, first.name, second.id) == ("4711", name, "4712")


@pytest.mark.parametrize("name", WITH_NUMBERS)
def test_no_two_boxes_of_a_question_have_the_same_label(name):
    for spec in read_assignment(name).variant("a", set()):
        labels = [field.label for field in fields(chain_of(spec))]
        assert len(set(labels)) == len(labels), labels
