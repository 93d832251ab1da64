"""Files as people save them give the same fit as a clean one, or a message that names the cause."""

import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import betahat as bh
from betahat.language import available

X, Y = [1.5, 2.25, 1234.5, -4.0], [2.0, 3.5, 9.0, 1.125]
CLEAN = "x,y\n1.5,2\n2.25,3.5\n1234.5,9\n-4,1.125\n"


@pytest.fixture
def fit_of(tmp_path):
    def fit(content, formula="y ~ x", **options):
        (tmp_path / "data.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return bh.regress(formula, tmp_path / "data.csv", **options)

    return fit


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "   "),
        "sep=;\nx;y\n1,5;2\n2,25;3,5\n1.234,5;9\n-4;1,125",
        "x;y\n1,5;2\n2,25;3,5\n1\u00a0234,5;9\n−4;1,125\n",
        'x,y\n"1,5",2\n"2,25","3,5"\n"1234,5",9\n-4,"1,125"\n',
        'x,y\n1.5,2\n2.25,3.5\n"1,234.5",9\n-4,1.125\n',
        "Plants, 2020\n\n,,\n, x , y ,\n,1.5 , 2,\n,,,\n,2.25,3.5,\n,1234.5,9,\n,-4,1.125,\n\n",
        '"","x","y"\n"a",1.5,2\n"b",2.25,3.5\n"c",1234.5,9\n"d",-4,1.125\n"e",NA,1\n',
        '"x" "y"\n"1" 1.5 2\n"2" 2.25 3.5\n"3" 1234.5 9\n"4" -4 1.125\n',
        "x,y\n１．５,200%\n2.25,350%\n1.2345e3,900%\n-4,112.5%\nSource: my own notes\n",
    ],
)
def test_variants_of_one_file(fit_of, content):
    for formula in ("y ~ x", "y ~ ."):
        fit = fit_of(content, formula)
        assert (fit.X[:, 1:].ravel().tolist(), fit.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("lang", "encoding", "x", "y"),
    [
        ("en", "cp1252", "café", "µg"),
        ("de", "cp1252", "Größe", "Maß"),
        ("ru", "cp1251", "рост", "вес"),
        ("ko", "cp949", "키", "몸무게"),
        ("zh", "gb18030", "身高", "体重"),
    ],
)
def test_windows_code_pages(fit_of, lang, encoding, x, y):
    text = CLEAN.replace("x", x).replace("y", y)
    assert fit_of(text.encode(encoding), f"{y} ~ {x}", encoding=encoding).y.tolist() == Y
    if lang in available():
        bh.set_language(lang)
        for saved_as in (encoding, "utf-8", "utf-16"):
            assert fit_of(text.encode(saved_as), f"{y} ~ {x}").y.tolist() == Y


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            'x,y\n"1,234",1\n"2,500",2\n987,4\n',
            "line 2.*“1,234” in column “x” could have decimals or thousands",
        ),
        ("x;y\n1.234;1\n2.500;2\n987;4\n", "decimals or thousands"),
        ("x,y\n1,2\n2,5,3\n3,4\n", "Line 3 of data.csv has 3 cells"),
        ("x,y\n1,5,2\n2,5,3\n4,5,4\n", "Line 2 of data.csv has 3 cells"),
        ("x,y\n1,2\n2,3\n3,l2\n", "“y” holds numbers, but row 3 of the data has “l2”"),
        ("id,x,y\na,1,2\nb,2,3\nc,4,4\nTotal,7,9\n", "Line 5.*adds up"),
        ("x,x,y\n1,2,3\n", "More than one column"),
        ("1,2\n3,4\n", "should name the columns"),
        ("\n\n", "empty"),
        ("x,y\n", "No row"),
        (b"PK\x03\x04 cut off", "cannot be read"),
    ],
)
def test_doubtful_files_are_refused(fit_of, content, message):
    with pytest.raises(bh.BetahatError, match=message):
        fit_of(content)


def test_an_option_settles_a_doubt(fit_of):
    content = "x;y\n1.234;1\n2.500;2\n987;4\n"
    assert [fit_of(content, decimal=mark).X[0, 1] for mark in ".,"] == [1.234, 1234]


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Daten")
    for row in (
        ["Messung"],
        [],
        [None, "x", "y"],
        *([None, x, y] for x, y in zip(X, Y, strict=True)),
    ):
        sheet.append(row)
    sheet["B4"] = "1,5"
    book.save(path := tmp_path / "data.xlsx")
    fit = bh.regress("y ~ x", path)
    assert (fit.X[:, 1].tolist(), fit.y.tolist()) == (X, Y)
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(bh.BetahatError, match="which sheet"):
        bh.regress("y ~ x", path)
    assert bh.read(path, sheet="Daten").to_dict("list") == {"x": X, "y": Y}


cents = st.integers(-(10**9), 10**9).map(lambda whole: whole / 100)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(cents, cents), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([".", ".,", ",", ",.", ", ", ".'"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_locale_round_trips(fit_of, rows, delimiter, marks, encoding):
    style, text = str.maketrans({".": marks[0], ",": marks[1:]}), io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [("x", "y"), *([f"{v:,.2f}".translate(style) for v in row] for row in rows)]
    )
    fit = fit_of(text.getvalue().encode(encoding))
    assert list(zip(fit.X[:, 1], fit.y, strict=True)) == rows


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "."), (";", ","), ("\t", ".")])
def test_a_long_file_is_read_as_a_short_one_is(fit_of, delimiter, mark):
    rows = [("ab"[i % 2], i / 8, i * i % 97 / 4) for i in range(9000)]
    lines = [
        "Title",
        *(delimiter.join(map(str, row)).replace(".", mark) for row in [("g", "x", "y"), *rows]),
    ]
    fit = fit_of("\r\n".join(lines), "y ~ g + x")
    assert (fit.X[:, 1:].tolist(), fit.y.tolist()) == (
        [[g == "b", x] for g, x, _ in rows],
        [row[2] for row in rows],
    )
    assert fit_of("\n".join([*lines, f"a{delimiter}NA{delimiter}1"])).dropped_rows == [9001]
    totals = delimiter.join(["Sum", *(str(round(sum(row[j] for row in rows))) for j in (1, 2))])
    for last, message in [(totals, "adds up"), (delimiter.join("a123"), "4 cells")]:
        with pytest.raises(bh.BetahatError, match=message):
            fit_of("\n".join([*lines, last]))
