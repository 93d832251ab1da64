"""Files as people save them give the same fit as a clean one, or a message that names the cause."""

import csv
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import betahat as bh
from betahat.data import bulk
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
        ("id,x,y\na,1,2\nb,2,3\nc,4,4\n,7,9\n", "Line 5.*adds up"),
        ("x,y\n1,2\n2,3\n4,4\n5,9\n7,8\n19,26\n", "Line 7.*adds up"),
        ("Title\n\nx,y\n1,2\n\n2,3\n3,l2\n", "row 3 of the data.*line 7 of data.csv"),
        ("x,y\nюг,1\nсевер,2\nЮг,4\nсевер,3\n", "both “юг” and “Юг”"),
        ("x,y\n90일,1\n30일,2\n45일,4\n60일,3\n30일,3\n", "Remove “일”"),
        ("x,y\n10 кв.м,1\n20 кв.м,2\n10 кв.м,4\n20,3\n30 кв.м,3\n", "Remove “кв.м”"),
        ("x;y\n11.2020;2,5\n12.2020;5,1\n01.2021;6,2\n", "holds dates"),
        ("id,x,y\na,1,2\nb,2,3\nc,4,4\nd,5,9\n,12,18\n,3,4.5", "Line 6.*adds up"),
        ("id,x,y\na,1,2\nb,2,3\nc,4,4\nd,5,9\n,3,4.5", "Line 6.*averages"),
        ("id,x,y\na,1,2\nb,2,3\nc,4,4\nTotal,7,9\nStand:,2024,", "Line 6.*after a row of totals"),
        ("x,y\nloft,1\nflat,2\nｌｏｆｔ.,4\nflat,3\n", "both “loft” and"),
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
    totals = delimiter.join(["", *(str(round(sum(row[j] for row in rows))) for j in (1, 2))])
    assert fit_of("\n".join([*lines, f"Sum{totals}", delimiter.join("N11")])).n == 9000
    assert fit_of("\n".join([*lines[:2], f"Total{totals}", *lines[2:]])).n == 9000
    for last, message in [(totals, "adds up"), (delimiter.join("a123"), "4 cells")]:
        with pytest.raises(bh.BetahatError, match=message):
            fit_of("\n".join([*lines, last]))


FOUR = "id,x,y\na,1,2\nb,2,3\nc,4,4\nd,5,9\n"


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (FOUR + "Total,12,18", "6"),
        (FOUR + "Итого:,,18", "6"),
        (FOUR + "합계,12,18\n평균,3,4.5\n표준편차,1.83,3.11\nSource: my own notes", "6, 7, 8"),
        (FOUR + "Min,1,2\nMax,5,9\nMean,3,5\nN,4,4", "6, 7, 8, 9"),
        (FOUR + "Ø,3,4.5", "6"),
        ("x,y\n1,2\n2,3\n4,4\n5,9\nSumme,18", "6"),
        (FOUR.replace("a,", "Total,12,18\na,"), "2"),
        (
            FOUR.replace("c,", "A Ergebnis,3,5\nc,") + "B Ergebnis,9,13\nGesamtergebnis,12,18",
            "4, 7, 8",
        ),
        (FOUR.replace("d,", "Max,") + "Total,12,18", "6"),
    ],
)
def test_labelled_summaries_are_set_aside(fit_of, content, lines):
    fit = fit_of(content)
    assert fit.y.tolist() == [2, 3, 4, 9] and f"as data: {lines}." in " ".join(str(fit).split())


def test_an_observation_with_such_a_label_stays(fit_of):
    for last in ("Total,30,7", "Max,3,4.5", "Sumatra,12,7", "e,3,4.5"):
        assert fit_of(FOUR + last).n == 5
    assert fit_of("g,x,y\nmean,1,2\nkind,2,3\nkind,4,4\nkind,5,9\nmean,3,4.5\n").n == 5


def test_ranges_and_ordinals_are_categories(fit_of):
    for levels in (["1st", "2nd", "3rd"], ["0-2", "1-2", "18-25"], ["18+", "65+", "0+"]):
        rows = [f"{level},{i * i}" for i, level in enumerate(levels * 2)]
        assert fit_of("\n".join(["x,y", *rows])).p == 3


def test_a_cell_merged_downwards_belongs_to_each_row(tmp_path):
    book = openpyxl.Workbook()
    for row in (["g", "y"], ["a", 1], [None, 2], [None, 4], ["b", 3], [None, 7]):
        book.active.append(row)
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("A5:A6")
    book.save(path := tmp_path / "data.xlsx")
    assert bh.regress("y ~ g", path).X[:, 1].tolist() == [0, 0, 0, 1, 1]


def test_the_wrong_code_page_is_suspected(fit_of):
    with pytest.raises(bh.BetahatError, match="option encoding"):
        fit_of("Цена,Доход\n1,2\n3,5\n".encode("cp1251"), "Доход ~ Цена")


@pytest.mark.parametrize("backend", ["pyarrow", "numpy_nullable"])
def test_pandas_own_types(backend):
    text = "g,x,y,z\nb,1,2.5,true\na,2,3,false\n,4,4,true\nb,,9,true\na,7,1,false\nb,3,2,false\n"
    fit = bh.regress("y ~ .", pd.read_csv(io.StringIO(text), dtype_backend=backend))
    assert fit.X.tolist() == [[1, 1, 1, 1], [1, 0, 2, 0], [1, 0, 7, 0], [1, 1, 3, 0]]


def test_factor_settles_categories_that_look_alike(fit_of):
    assert fit_of("x,y\nAa,1\naa,2\nAa,4\naa,3\n", "y ~ factor(x)").p == 2
    in_code = bh.regress("y ~ x", {"x": ["Aa", "aa", "Aa", "aa"], "y": [1, 2, 4, 3]})
    assert "count as different categories" in str(in_code)


ODD_CELLS = [
    "",
    "NA",
    " 7 ",
    "-",
    "1e3",
    "1.234",
    "1,234",
    "+2",
    "0x1F",
    "٣",
    "inf",
    "x",
    '"3"',
    "5%",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    st.sampled_from([",.", ";,", "\t.", "\t,", ";."]),
    st.sampled_from([0, 1, 3]),
    st.sampled_from(["", "Title\n\n", "\n\n"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.lists(
        st.tuples(st.integers(0, 59), st.integers(0, 2), st.sampled_from(ODD_CELLS)), max_size=3
    ),
)
def test_reading_in_bulk_changes_nothing(tmp_path, monkeypatch, style, places, top, end, oddities):
    delimiter, mark = style
    rows = [
        ["ab"[i % 2], *(f"{v:.{places}f}".replace(".", mark) for v in (i / 7, i * i % 97 / 3))]
        for i in range(60)
    ]
    for i, j, cell in oddities:
        rows[i][j] = cell
    text = top + "".join(delimiter.join(row) + "\n" for row in [["g", "x", "y"], *rows])
    (path := tmp_path / "data.csv").write_bytes(text.replace("\n", end).encode())

    def outcome(long):
        monkeypatch.setattr(bulk, "LONG", long)
        try:
            fit = bh.regress("y ~ g + x", path)
        except bh.BetahatError as error:
            return str(error)
        return fit.X.tolist(), fit.y.tolist(), fit.dropped_rows

    assert outcome(0) == outcome(10**9)


def test_a_heading_without_its_unit_is_suggested(fit_of):
    with pytest.raises(bh.BetahatError, match=r"Did you mean `Miete \(€\)`"):
        fit_of("Fläche (m²);Alter in Jahren;Miete (€)\n42,5;12;520\n61,3;8;790\n", "Miete ~ Fläche")


@pytest.mark.parametrize(
    ("content", "n"),
    [
        ("g,x,y\nniedrig,1,2\nmittel,2,4\nhoch,3,6\n", 3),
        ("g,x,y\nlow,1,2\nlow,2,3\naverage,3,5\nhigh,4,9\n", 4),
        ("note,x,y\nok,1,2\nok,2,3\nErgebnis unklar,3,7\nok,4,9\n", 4),
        ("id,lift,x,y\na,Y,1,2\nb,N,2,3\nc,N,4,4\nd,N,5,9\nTotal,,12,18\n", 4),
        ("zone,x,y\nS,1,2\nS,2,3\nN,4,4\nN,5,9\nTotal,12,18\n", 4),
        ("name,x,y\nAl,1,2\nBo,2,3\nMin Li,4,4\nMax Roth,5,9\nTotal,12,18\n", 4),
    ],
)
def test_words_that_merely_look_like_statistics_lose_no_row(fit_of, content, n):
    assert fit_of(content).n == n


def test_a_table_from_read_is_checked_as_its_file_is(tmp_path):
    (tmp_path / "a.csv").write_text("g,y\nloft,1\nLoft,2\nflat,4\nflat,6\nloft,3\nflat,9\n")
    with pytest.raises(bh.BetahatError, match="both “loft” and “Loft”"):
        bh.regress("y ~ g", bh.read(tmp_path / "a.csv").head(5))


SHOPS = "a,1,1\nb,2,1\nc,3,8\nd,4,7\ne,5,8\n"
REGIONS = "North,6,10\na,1,1\nb,2,1\nc,3,8\nSouth,9,15\nd,4,7\ne,5,8\n"


@pytest.mark.parametrize("copies", [1, 1000])
@pytest.mark.parametrize(
    ("top", "body", "end", "message"),
    [
        ("", SHOPS, "Итого,10,17", "labelled as a total"),
        ("Total,10,17\n", SHOPS, "", "Line 2 .* labelled as a total"),
        ("", REGIONS, "", "Line 2 .* adds up rows below"),
        ("", REGIONS, "Итого,15,25", "labelled as a total"),
        ("1,2,3\n", SHOPS, "", "Line 2 .* number the columns"),
        ("A,1,2\n", "a,10,100\nb,20,300\nc,40,200\n", "", "number the columns"),
        ("", "a,30.01,1\n" * 60 + "b,31.01,4\n", "c,01.02,2", "holds dates"),
        ("", "a,5%,1\nb,10%,4\nc,12%,2\n", "d,0.1,3", "both “10%” and “0.1”"),
        ("", "a,A,1\nb,B,4\nc,А,2\n", "d,B,3", "both Latin and Cyrillic"),
        ("", "a,Орёл,1\nb,Тула,4\nc,Орел,2\n", "d,Тула,3", "both “Орёл” and “Орел”"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_no_observation_is_not_fitted_in_silence(fit_of, top, body, end, message, copies):
    with pytest.raises(bh.BetahatError, match=message):
        fit_of(f"id,x,y\n{top}{body * copies}{end}")


def test_ordinary_rows_are_not_mistaken_for_those(fit_of):
    assert fit_of("id,x,y\n1,2,3\n2,4,5\n3,5,9\n4,7,9\n").n == 4
    assert fit_of("brand,x,y\n" + "Aral,5,7\nShell,4,8\nTotal,6,9\n" * 5).n == 15
    assert fit_of("x,y\n3,5\n1,2\n2,3\n4,9\n5,8\n6,9\n").n == 6
    assert fit_of("x,y\n12.05,1\n10.11,3\n25.01,8\n").k == 1
    assert fit_of(f"id,x,y\n{SHOPS}В среднем,3,5\nМинимум,1,1\nМаксимум,5,8").n == 5


def test_results_say_where_rows_are_counted_from(fit_of):
    assert "in line 3 of the file" in " ".join(str(fit_of(f"Shops\n\nid,x,y\n{SHOPS}")).split())
