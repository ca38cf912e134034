"""The course in real Chromium, at the width of a phone: offline with only what Safari 15.0 has, and served."""

import json
from dataclasses import asdict
from functools import cache
from random import Random

import pytest
from playwright.sync_api import expect
from support.browsing import LIKE_SAFARI_15, PHONE, REFUSING_HISTORY, serious_faults
from support.helpers import ROOT
from support.learning import PASSED_OVER, choice_of
from support.phones import button, double_tap, is_fit_for_a_phone, phones, shows, tap
from support.serving import Seats, Server, stack_the_deck

from referee.events import End
from referee.study.course.own_game import best_puzzles
from referee.study.course.progress import Answer, Progress
from referee.study.course.progress_file import open_progress
from referee.study.course.steps import Step, the_course
from referee.web.learn import page as pages
from referee.web.single_file import bundle

COURSE = the_course()
ASK = COURSE.steps[0]
SAMPLE = ROOT / "tests" / "samples" / "progress" / "format-1.jsonl"
NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError"); }})"""
)

made = Step.puzzle


@cache
def only_puzzle(name):
    """Each step has just one here, and it is not the warm-up, which takes longer to find."""
    return made(next(step for step in COURSE.steps if step.name == name), 1)


@pytest.fixture(scope="module")
def course_file(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "PUZZLES_A_STEP", 1)
        patch.setattr(Step, "puzzle", lambda step, *_: only_puzzle(step.name))
        pages.course_page().save(path := tmp_path_factory.mktemp("course") / "course.html")
    return path


@pytest.fixture
def visit(browser, course_file):
    """Opens a file on a phone with no network. Any script error, or request for another file, fails the test."""
    problems = []
    context = browser.new_context(viewport=PHONE, has_touch=True, offline=True, reduced_motion="reduce")

    def visit(*scripts):
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on(
            "request", lambda sent: sent.url.startswith((course_file.as_uri(), "blob:")) or problems.append(sent.url)
        )
        page.add_init_script(";".join([LIKE_SAFARI_15, REFUSING_HISTORY, *scripts]))
        page.goto(course_file.as_uri())
        return page

    yield visit
    context.close()
    assert problems == []


def follow(page, name):
    double_tap(page.get_by_role("link", name=name, exact=True))


def start(page, name="Mia"):
    page.get_by_label("What is your name?").fill(name)
    page.keyboard.press("Enter")


def answer(page, puzzle, right=True):
    double_tap(page.locator(".choice").nth(choice_of(puzzle, right)))


def has_stars(page, number):
    expect(page.locator(".top .stars")).to_have_attribute("aria-label", f"{number} of 3 stars")


def marked_lines(page):
    return {int(move.get_attribute("data-line")) for move in page.locator(".move.clue").all()}


def test_a_step_by_touch_with_a_miss_and_a_hint(visit):
    page, puzzle = visit(), only_puzzle("ask")
    start(page, "<b>Mia</b>")
    shows(page, "Hello, <b>Mia</b>!")
    follow(page, "Start step 1")
    follow(page, "Show me how")
    tap(page, "Next")
    assert page.locator(".mark").all_inner_texts() == ["✓", "", "", "", "", ""]
    assert serious_faults(page) == []
    page.evaluate("location.hash = 'solve/ask'")

    answer(page, puzzle, right=False)
    wrong = puzzle.options[choice_of(puzzle, right=False)]
    shows(page, wrong.reply)
    shows(page, puzzle.steps[-1].text)
    assert marked_lines(page) == {step.line for step in (*puzzle.steps, *wrong.steps)} - {None}
    is_fit_for_a_phone(page)

    tap(page, "Next puzzle", "Give me a hint")
    expect(page.locator(".hint")).to_have_text(f"Hint: {puzzle.hint.text}")
    assert marked_lines(page) == {puzzle.hint.line}
    answer(page, puzzle)
    has_stars(page, 0)
    tap(page, "Next puzzle")
    answer(page, puzzle)
    page.reload()
    has_stars(page, 1)


def press(page, name):
    """Tab to the control, and press Enter."""
    control = page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True))
    control.wait_for()
    for _ in range(20):
        if control.evaluate("(control) => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    return pytest.fail(f"{name} is out of the keyboard's reach")


def test_a_puzzle_by_keyboard_in_the_dark(visit):
    page, puzzle = visit(), only_puzzle("ask")
    page.emulate_media(color_scheme="dark")
    page.keyboard.press("Tab")
    page.keyboard.type("Mia\n")
    for name in ("Start step 1", "Skip to the puzzles"):
        press(page, name)
    expect(page.locator("h1")).to_be_focused()
    press(page, puzzle.options[choice_of(puzzle)].label)
    expect(page.locator(".reply h2")).to_be_focused()
    assert serious_faults(page) == []
    cited = next(step.line for step in puzzle.steps if step.line)
    press(page, f"Move {cited - 1}")
    expect(page.locator(f'.move[data-line="{cited}"]')).to_be_focused()
    press(page, "Next puzzle")
    has_stars(page, 1)


def test_the_moves_are_stepped_through_and_the_notepad_keeps_its_marks(visit):
    page, puzzle = visit(), only_puzzle("claim")
    start(page)
    page.goto(f"{page.url}#solve/claim")
    tap(page, "One move at a time", "Next move")
    assert page.locator(".told").all_inner_texts() == [move.text for move in puzzle.moves[:2]]
    tap(page, "Show all")
    expect(page.locator(".move")).to_have_count(len(puzzle.moves))
    double_tap(page.get_by_text("My notepad"))
    square, tabs = page.locator("button.mark").first, page.locator(".jotter .actions button")
    for control, sign in ((square, "✗"), (tabs.last, ""), (tabs.first, "✗"), (square, "✓")):
        control.dispatch_event("click")
        expect(square).to_have_text(sign)
    is_fit_for_a_phone(page)


WHOLE_COURSE = """async (rightChoices) => {
    const asked = [];
    for (let taps = 0; taps < 500 && !document.querySelector("main").textContent.includes("are a card"); taps++) {
        const choices = document.querySelectorAll(".choice:enabled");
        const title = document.querySelector(".whence")?.textContent ?? document.title;
        const [name, right] = Object.entries(rightChoices).find(([name]) => title.endsWith(name)) ?? [];
        if (document.documentElement.scrollWidth > innerWidth) return `too wide: ${title}`;
        const isFirstCheat = name === "Catch a cheat" && !asked.includes(name);
        if (choices.length > 0) asked.push(name);
        (choices[isFirstCheat ? Number(!right) : right] ?? document.querySelector(".primary")).click();
        await new Promise((resolve) => setTimeout(resolve));
    }
    return asked;
}"""


def test_the_whole_course_is_taken_by_its_leading_buttons_and_a_miss_comes_back(visit):
    page = visit()
    start(page)
    asked = page.evaluate(WHOLE_COURSE, {step.title: choice_of(only_puzzle(step.name)) for step in COURSE.steps})
    expected = [step.title for step in COURSE.steps for _ in range(3)]
    expected.insert(18, "Catch a cheat")
    expected.insert(26, "Catch a cheat")
    assert asked == expected
    is_fit_for_a_phone(page)
    follow(page, "Mixed practice")
    shows(page, ASK.title)


def test_python_and_the_page_agree_on_what_comes_next(visit):
    random, learners, expected = Random(0), [], []
    for _ in range(40):
        steps, progress, answers = random.sample(COURSE.steps, random.randint(1, 5)), Progress(COURSE), []
        for _ in range(50):
            step = progress.next_step(random.choice([*steps, None]))
            answers.append(Answer(step.name, random.choice(["right"] * 4 + ["hinted", "wrong"])))
            progress.add(answers[-1])
            nexts = [progress.next_step(working_on).name for working_on in (None, *COURSE.steps)]
            expected.append([progress.first_open().name, nexts, asdict(progress.records[step.name])])
        learners.append([answer.to_dict() for answer in answers])
    script = """([course, learners]) => {
        BUNDLE
        return JSON.stringify(learners.flatMap((answers) => {
            const progress = new $modules["learn/progress.js"].Progress(course);
            return answers.map((answer) => {
                progress.add(answer);
                const nexts = [null, ...course.steps].map((workingOn) => progress.nextStep(workingOn).name);
                return [progress.firstOpen().name, nexts, {...progress.records[answer.step]}];
            });
        }));
    }""".replace("BUNDLE", bundle("learn/progress.js"))
    assert json.loads(visit().evaluate(script, [COURSE.to_dict(), learners])) == expected


def test_progress_outlasts_a_reload_where_storage_throws(visit):
    page = visit(NO_STORAGE)
    start(page)
    shows(page, "will forget your progress when you close the tab")
    page.goto(f"{page.url}#solve/ask")
    answer(page, only_puzzle("ask"))
    page.reload()
    has_stars(page, 1)


def load(page, content):
    page.goto(f"{page.url.partition('#')[0]}#who")
    page.locator("[type=file]").set_input_files({"name": "p.jsonl", "mimeType": "text/plain", "buffer": content})


def test_a_file_goes_between_the_prompt_and_the_page_and_replaces_nothing(visit, tmp_path):
    page, sample = visit(), SAMPLE.read_bytes()
    load(page, b"game: authors\n")
    shows(page, "p.jsonl is not a progress file")
    load(page, b"\xef\xbb\xbf" + sample.replace(b"\n", b"\r\n") + b'{"step": "a')
    shows(page, "1 saved answer could not be read")
    follow(page, "Go on with step 2")
    answer(page, only_puzzle("three-clues"))

    load(page, sample)
    shows(page, "You have won 2 of 10 cards.")
    with page.expect_download() as saving:
        tap(page, "Save my progress to a file")
    saving.value.save_as(path := tmp_path / "saved.jsonl")
    with open_progress(path, COURSE, "") as file:
        assert (file.learner, file.progress.first_open().name, len(file.faults)) == ("Zoë", "follow", 1)

    load(page, sample + b'{"step": "count", "result": "wrong"}\n')
    follow(page, "Change learner")
    expect(page.locator(".learner span")).to_have_count(2)
    assert sorted(page.locator(".learner span").all_inner_texts()) == ["1 of 10 cards", "2 of 10 cards"]


def test_stored_progress_that_cannot_be_read_is_kept(visit):
    page, key, newer = visit(), "referee-course:learner:Mia", '{"referee":"progress","format":2,"learner":"Mia"}\n'
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, newer])
    page.reload()
    shows(page, "from a newer course")
    start(page)
    shows(page, "Hello, Mia!")
    assert page.evaluate("(key) => localStorage.getItem(key)", key) == newer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve") / "tables"
    stack_the_deck(folder, "over", PASSED_OVER.extended(End()))
    with Server(folder) as server:
        yield server


def test_the_end_of_a_dealt_game_offers_a_seat_its_puzzles(browser, server):
    with phones(browser, server) as phone:
        page = phone(Seats(server, "over").link("Cat"))
        puzzles = page.frame_locator("[title=Puzzles]")
        tap(page, "Puzzles")
        expect(puzzles.locator("h1")).to_have_text("1 of 2 Puzzles from Cat's game")
        for puzzle, right in zip(best_puzzles(PASSED_OVER, "Cat"), (True, False), strict=True):
            puzzles.locator(".choice").nth(choice_of(puzzle, right)).dispatch_event("click")
            puzzles.locator(".primary").dispatch_event("click")
        expect(puzzles.locator("h2")).to_have_text("You solved 1 of 2 puzzles.")


def test_learn_on_the_server_s_home_page(browser, server):
    with phones(browser, server) as phone:
        page = phone(server.link)
        # A link to another page gets a single tap: Chromium may never acknowledge a touch on a page that is going.
        page.get_by_role("link", name="Learn").tap()
        start(page)
        page.evaluate("location.hash = 'solve/ask'")
        answer(page, ASK.puzzle(0))
        page.context.set_offline(True)
        tap(page, "Next puzzle")
        expect(button(page, "Try again")).to_be_visible()
        page.context.set_offline(False)
        tap(page, "Try again")
        expect(page.locator(".told")).to_have_text([move.text for move in ASK.puzzle(1).moves])
        has_stars(page, 1)
        follow(page, "All the steps")
        page.get_by_role("link", name="Leave the course").tap()
        shows(page, "Keep score")
        assert "Did you mean" in server.send("POST", "/api/course/puzzle", {"step": "asc", "number": 0}).body["error"]
