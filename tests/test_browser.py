"""What a student and a lecturer do, in real JupyterLab under Chromium."""

import json
import shutil

import lab
import nbformat
import pytest
from playwright.sync_api import expect
from test_homework import Course

import betahat as bh

pytestmark = [pytest.mark.browser, lab.needs_chromium]


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with lab.server(folder) as address:
        yield folder, address


@pytest.fixture
def page():
    with lab.browser_page() as page:
        yield page


def run_cells(page, jupyter, name, *cells):
    folder, address = jupyter
    cells = ("import betahat as bh\nfrom betahat.course import Lesson", *cells)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / name)
    lab.open_notebook(page, address(name))
    lab.run_all(page)


def test_type_check_take_a_hint_and_restart(page, jupyter):
    run_cells(page, jupyter, "form.ipynb", 'Lesson(4).task("right_side")')
    form = page.locator(".betahat-form")
    form.locator("input").first.press_sequentially("2,5")
    page.keyboard.press("Tab")
    page.keyboard.type("1/2")
    expect(form.locator("small")).to_have_text(["= 2.5", "= 0.5"])
    page.keyboard.press("Enter")
    expect(form.locator(".mark")).to_have_text(["✗", "✗"])
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(form).to_contain_text("The first entry is the ones times y")
    lab.restart(page)
    form.locator("input").last.fill("3/4")
    expect(form.get_by_role("alert")).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs').then(() => null)")
    expect(form).to_have_count(0)
    lab.run_all(page)
    expect(form.locator("input").first).to_have_value("2,5")
    expect(form.locator("input").last).to_have_value("3/4")
    form.locator("input").first.fill("40")
    form.locator("input").last.fill("142")
    form.get_by_role("button", name="Check").click()
    expect(form.locator(".mark")).to_have_text(["✓", "✓"])


def test_drag_a_point_and_move_a_slider(page, jupyter):
    run_cells(page, jupyter, "explorers.ipynb", 'bh.explore("sums")', 'bh.explore("rounding")')
    explorers = page.locator(".betahat-explorer")
    expect(explorers).to_have_count(2)

    def changes(explorer, action):
        picture, numbers = explorer.locator("img"), explorer.get_by_role("status").last
        before = picture.get_attribute("src"), numbers.text_content()
        action()
        expect(picture).not_to_have_attribute("src", before[0])
        expect(numbers).not_to_have_text(before[1])

    def drag():
        (picture := explorers.first.locator("img")).hover()
        box, (x, y) = picture.bounding_box(), bh.explore("sums").frame["handles"][1]
        start = box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(start[0], start[1] - 90, steps=20)
        page.mouse.up()

    changes(explorers.first, drag)
    changes(explorers.first, lambda: explorers.first.locator("img").press("ArrowDown"))
    changes(explorers.last, lambda: explorers.last.locator("input[type=range]").first.press("End"))


def test_the_definition_of_a_step_and_names_that_look_like_markup(page, jupyter):
    fit = 'fit = bh.regress("`$y$` ~ .", {"$y$": [1, 3, 2, 5], "<b>x</b>": [1, 2, 3, 4]})'
    markdown = 'from IPython.display import Markdown\nMarkdown(fit.explain("y").markdown())'
    run_cells(page, jupyter, "names.ipynb", fit, "fit.beta??", 'fit.explain("beta")', markdown)
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.first).to_contain_text("return XtX_inv @ Xty")
    expect(outputs.last.locator("mjx-container").first).to_be_visible()
    expect(outputs.last).to_contain_text("values of $y$")
    expect(outputs.nth(1)).to_contain_text(
        "<b>x</b>: one unit more goes with a change of 1.1 in the fitted $y$"
    )


def test_a_whole_round_of_homework(page, jupyter, tmp_path):
    folder, address = jupyter
    course = Course(tmp_path, "id,name\ns1,Ann\n")
    shutil.copy(course.folder / "students" / "s1.ipynb", folder)
    lab.open_notebook(page, address("s1.ipynb"))
    lab.run_all(page)
    answers = course.key("s1")["answers"]["1"]
    page.locator('input[name="F"]').wait_for()
    for box in page.locator(".betahat-form input[type=text]").all():
        step, *index = box.get_attribute("name").split("/")
        value = answers[step]
        for i in index:
            value = value[int(i)]
        box.fill(value)
    box.press("Enter")
    page.get_by_role("button", name="Make the file").click()
    expect(page.locator(".betahat-form").last).to_contain_text(
        "Still empty in question 1: Decision"
    )
    page.locator(f'input[type=radio][value="{answers["F_decision"]}"]').check()
    expect(page.get_by_text("16 of 16")).to_have_count(2)
    expect(page.locator(".betahat-form").first).not_to_contain_text("✓")
    page.get_by_role("button", name="Make the file").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="by-hand-s1.json").click()
    download.value.save_as(course.inbox / "hand-in.json")
    assert json.loads((course.inbox / "hand-in.json").read_text())["version"] == 1
    assert course.grade() == {"s1": ("marked", "16")}

    box.press("ControlOrMeta+s")
    page.wait_for_function(f"!{lab.PANEL}.context.model.dirty")
    (course.inbox / "hand-in.json").unlink()
    shutil.copy(folder / "s1.ipynb", course.inbox)
    assert course.grade() == {"s1": ("marked", "16")}
    page.goto((course.out / "feedback" / "s1.html").as_uri())
    expect(page.locator("body")).to_contain_text("Ann (s1): 16 of 16 points")


def test_a_function_is_written_handed_in_and_marked(page, jupyter, tmp_path):
    folder, address = jupyter
    course = Course(tmp_path, "id,name\ns2,Bo\n", "programming")
    shutil.copy(course.folder / "students" / "s2.ipynb", folder)
    lab.open_notebook(page, address("s2.ipynb"))
    for number in ("1", "2"):
        source = f"%%homework {number}\n" + course.key("s2")["answers"][number]["answer"]
        page.locator(".cm-content", has_text=f"%%homework {number}").fill(source)
    lab.run_all(page)
    expect(page.get_by_text("it returned [-1, 2].")).to_be_visible()
    page.get_by_role("button", name="Make the file").click()
    expect(page.locator(".betahat-form").last).to_contain_text("question 3: compute_se")
    with page.expect_download() as download:
        page.get_by_role("link", name="programming-s2.json").click()
    download.value.save_as(course.inbox / "hand-in.json")
    page.evaluate(f"{lab.PANEL}.context.save()")
    shutil.copy(folder / "s2.ipynb", course.inbox)
    assert course.grade(without_sandbox=True) == {"s2": ("marked", "7")}
