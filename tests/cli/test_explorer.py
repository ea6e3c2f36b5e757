"""The explorer, driven in headless Chromium. Any error on its console fails the test."""

import re
import signal
import time

from browser import DOWN, ENTER, RIGHT, TAB, PageCase, emulate, needs_browser, start_chromium
from support import main, neighbours, read, table, unsanitized

PANELS = "#status", "#impossible", "#chance-text", "#curve", "#best"

# Holds back the answer for the first click until after that for the second.
SLOW_FIRST_SAMPLE = """
const plainFetch = fetch;
window.fetch = async (url, options) => {
  if (url.includes("click=1,1")) await new Promise((resolve) => { window.release = resolve; });
  return plainFetch(url, options).finally(() => { window.isAnswered = url.includes("click=1,1"); });
};"""


# Lets a test end each timeout at once.
TIMEOUTS_BY_HAND = """
const plainSetTimeout = setTimeout;
window.timeouts = [];
window.setTimeout = (action, ms) => (ms < 5000 ? plainSetTimeout(action, ms) : -timeouts.push(action));"""

# Records how many cells are yet to be uncovered after each change of the board, and the most animations at any.
WATCH_THE_BOARD = """
window.unreached = [];
window.animations = 0;
new MutationObserver(() => {
  unreached.push(grid.querySelectorAll(".unreached").length);
  animations = Math.max(animations, grid.getAnimations({ subtree: true }).length);
}).observe(grid, { subtree: true, attributeFilter: ["class"] });"""


@unsanitized
@needs_browser("chromium", "chromedriver")
class ChromiumCase(PageCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        emulate(self.browser, 1280, 800)

    def tearDown(self):
        super().tearDown()
        self.assertEqual(self.console_errors(), [])

    def console_errors(self):
        return [entry["message"] for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"]

    def is_waiting(self):
        return self.run_script("Boolean(document.querySelector('.waiting'))")

    def settle(self):
        self.until(lambda: not self.is_waiting())

    def assert_only_requests_failed(self):
        self.settle()
        self.assertEqual({"Failed to load resource" in message for message in self.console_errors()}, {True})

    def style(self, selector, name):
        return self.find(selector).value_of_css_property(name)


class Playing(ChromiumCase):
    def test_a_click_gets_a_board_that_it_wins_with_its_numbers(self):
        self.visit()
        self.assertEqual(self.rows(9), ["?" * 9] * 9)
        self.press_cell(5, 5)
        rows = self.won_from(5, 5)
        for cell, (_, shown) in enumerate(self.cells()):
            mines = [rows[r][c] for r, c in neighbours(rows, *divmod(cell, 9))].count("*")
            self.assertEqual(shown, "" if rows[cell // 9][cell % 9] == "*" else str(mines or ""))

        self.press("Another board")
        self.assertNotEqual(self.won_from(5, 5), rows)
        self.press("own board")
        self.assertEqual(self.won_from(1, 1), self.minebase("solve 9 9 10").out.split())
        self.press_cell(2, 7)
        self.won_from(2, 7)
        loaded = self.run_script("performance.getEntriesByType('resource').map((entry) => entry.name)")
        self.assertEqual({name.startswith(self.server.url) for name in loaded}, {True})

    def test_a_large_board_opens_in_a_few_steps_and_its_cells_share_one_computed_size(self):
        self.visit("rows=50&cols=50&mines=300")
        self.assertRegex(self.run_script("getComputedStyle(grid).getPropertyValue('--cell')"), r"^[\d.]+px$")
        self.browser.execute_script(WATCH_THE_BOARD)
        self.press_cell(5, 5)
        self.see("#status", "Won")
        self.assertEqual(self.run_script("animations"), 0)
        self.until(lambda: self.run_script("unreached.at(-1)") == 0)
        steps = sorted(set(self.run_script("unreached")) - {0})
        self.assertEqual((len(steps), steps[-1]), (8, 50 * 50 - 1))
        self.assertGreaterEqual(steps[0], 300)  # the mines come last

    def test_a_link_a_reload_and_back(self):
        self.visit("rows=5&cols=9&mines=8&click=3,5&seed=1", "Won")
        done = self.minebase("sample --grown --count 1 --rows 5 --cols 9 --mines 8 --click 3,5 --format text")
        first = done.out.split()
        self.assertEqual(self.rows(9), first)
        self.press_cell(1, 2)
        second = self.won_from(1, 2, (5, 9, 8))
        self.assertIn("click=1,2", self.browser.current_url)
        self.browser.refresh()
        self.see("#status", "Won")
        self.assertEqual(self.rows(9), second)
        self.browser.back()
        self.until(lambda: self.rows(9) == first)

    def test_typing_sliding_and_presets(self):
        self.visit()
        self.type("rows", "50")
        self.find("[name=cols][type=range]").send_keys(RIGHT)
        self.until(lambda: len(self.cells()) == 50 * 10)
        self.see_url("rows=50&cols=10&mines=10")
        for name, cells, odds in (("Expert", 480, "3.65 × 10⁴⁸"), ("Intermediate", 256, "4.54 × 10¹⁸"),
                                  ("Beginner", 81, "64,431")):
            self.press(name)
            self.see("#chance", f"1 in {odds}")
            self.until(lambda: len(self.cells()) == cells)

    def test_counts_that_are_computed_and_that_are_not_to_be_had(self):
        self.visit("rows=5&cols=6&mines=4")
        self.see("#chance", self.minebase("count 5 6 4").out.split("chance")[1].strip())
        self.settle()
        self.assertEqual(len(self.find("#curve polyline").get_attribute("points").split()), 30 - 4)
        self.see("#best", "the 2 outlined cells, such as row 3, column 3. Each wins 1 in 199")
        self.assertEqual(self.run_script("document.querySelectorAll('#heat .best').length"), 2)
        for label, rule in ("Always opens", "zero"), ("Mine moves", "move"):
            best = self.minebase(f"count 5 6 4 --click all --first-click {rule}").out.splitlines()[-1]
            self.press(label)
            self.see("#best", best.split("chance of ")[1])
        for search, why in (("rows=16&cols=31&mines=99", "minutes on one thread, and gigabytes of memory"),
                            ("rows=15&cols=15&mines=30", "minebase count 15 15 30"),
                            ("rows=30&cols=16&mines=474", "84 out of"), ("rows=50&cols=50", "at most 16"),
                            ("rows=50&cols=50&mines=0", "Always"), ("rows=50&cols=50&mines=2,499", "With 2,499 mines")):
            self.visit(search)
            self.see("#chance", why)

    def test_try_it_yourself(self):
        self.visit("rows=1&cols=5&mines=1")
        self.press("Try it yourself")
        self.see("#status", "0 of 1 mine placed")
        self.press_cell(1, 4)
        self.press("Choose the click")
        self.press_cell(1, 4)
        self.see("#status", "That cell is taken")
        self.press_cell(1, 1)
        self.see("#status", "leaves 1 safe cell unrevealed")
        self.until(lambda: "click=1,1" in self.browser.current_url)
        self.browser.refresh()
        self.see("#status", "Not won")
        self.assertEqual((self.rows(5), self.cells()[4][0]), (["c..*?"], ["cell", "missed"]))
        self.press("Place mines")
        self.press_cell(1, 1)
        self.see("#status", "That cell is taken")
        self.see("#status", "Not won yet, with 1 mine placed")
        self.press_cell(1, 5)
        self.see("#status", "Won in one click, with 2 mines placed")
        self.assertNotIn("taken", self.text("#status"))

    def test_the_keyboard_alone(self):
        self.visit()
        while not self.run_script("grid.contains(document.activeElement)"):
            self.browser.switch_to.active_element.send_keys(TAB)
        for keys, click in ([RIGHT, RIGHT, DOWN, ENTER], (2, 3)), ([DOWN, " "], (3, 3)):
            for key in keys:
                self.browser.switch_to.active_element.send_keys(key)
            self.won_from(*click)


class NothingStale(ChromiumCase):
    def test_a_slow_answer_does_not_overwrite_a_newer_one(self):
        self.visit()
        self.browser.execute_script(SLOW_FIRST_SAMPLE)
        self.press_cell(1, 1)
        self.until(lambda: self.run_script("Boolean(window.release)"))
        self.press_cell(9, 9)
        newer = self.won_from(9, 9)
        self.run_script("release()")
        self.until(lambda: self.run_script("window.isAnswered"))
        time.sleep(0.2)
        self.assertEqual((self.rows(9), self.find("#problem").is_displayed()), (newer, False))

    def assert_all_panels_say(self, words):
        for panel in PANELS:
            self.see(panel, words)
        self.assertEqual(self.run_script("document.querySelectorAll('#curve svg, .heat, #marks i').length"), 0)

    def test_a_stopped_server_leaves_no_old_answer_and_the_console_is_heard(self):
        self.visit("click=1,1", "Won")
        self.settle()
        self.server.stop()
        for name, keys in ("rows", "5"), ("cols", "5"), ("mines", "23"):
            self.type(name, keys)
        self.assert_all_panels_say("No answer")
        self.see("#problem", "The server is not answering")
        self.assertEqual((self.rows(5), self.text("#api-link")), (["?????"] * 5, "openapi.json"))
        self.press("Try it yourself")
        self.press_cell(1, 2)
        self.assertEqual(self.rows(5)[0], "?*???")
        self.press("Choose the click")
        self.press_cell(5, 5)
        self.see("#status", "No answer")
        self.serve(table(50), "--port", str(self.server.address[1]))
        self.press("Try again")
        self.see("#status", "Not won yet")
        self.see("#chance", "Zero")
        self.assertFalse(self.find("#problem").is_displayed())
        self.assertTrue(self.run_script("grid.contains(document.activeElement)"))
        self.assert_only_requests_failed()

    def test_a_silent_server_gets_a_waiting_sign_and_then_one_timeout_ends_every_wait(self):
        self.visit("click=1,1", "Won")
        self.settle()
        self.browser.execute_script(TIMEOUTS_BY_HAND)
        self.server.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.server.process.send_signal, signal.SIGCONT)
        self.press("Expert")
        self.assert_all_panels_say("Asking the server")
        self.assertEqual(self.rows(30), ["?" * 30] * 16)
        self.run_script("timeouts[0]()")
        self.assert_all_panels_say("No answer")
        self.see("#problem", "The server gave no answer in")

    def test_a_restart_with_a_smaller_table(self):
        self.visit("board=table", "Won")
        self.settle()
        self.server.stop()
        self.type("rows", "8")
        self.see("#status", "No answer")
        self.serve(table(5), "--port", str(self.server.address[1]))
        self.press("Try again")
        self.see("#status", "beyond the table")
        self.see("#impossible", "not marked")
        self.press("own board")
        self.see("#status", "Can one click win?")
        self.assert_only_requests_failed()

    def test_the_map_rounds_as_the_sentence_does(self):
        self.visit("mines=45")
        self.see("#best", "3.84 × 10¹⁷")
        self.assertEqual(self.find("#heat .best").get_property("textContent"), "4×10¹⁷")


class NothingLost(ChromiumCase):
    def test_a_number_out_of_range_stays_and_gets_its_range(self):
        self.visit()
        for typed in "0", "-3", "999", "2.5", "abc":
            self.type("rows", typed + TAB)
            self.see("#rows-range", "from 1 to 50")
            self.see("#status", "No such board")
            self.assertEqual((self.values(), self.find("#grid").is_displayed()), ([typed, "9", "10"], False))
        self.visit("rows=100&cols=<b>&mines=-4&click=0,x&seed=1e99&placed=zz&mode=1&rule=constructor", "No such board")
        self.assertEqual(self.values(), ["100", "<b>", "-4"])
        self.press("Use 50×9 with 0 mines")
        self.see("#status", "Can one click win?")

    def test_each_unusable_part_of_a_link_gets_a_notice_and_the_rest_can_be_used(self):
        bad = f"seed={2 ** 64}&click=1,1.&other_click=0,1&placed=zz&width=51&mode=Try&rule=&board=tabel"
        self.visit(bad, "No such board")
        self.assertCountEqual(re.findall(r"“(\w+)” must be", self.text("#status")), re.findall(r"(\w+)=", bad))
        self.visit("mode=try&placed=1&click=1,1", "a mine under the click")
        self.visit("click=2,3&seed=5.", "“seed” must be a whole number")
        self.assertEqual(self.rows(9), ["?" * 9] * 9)
        self.press("Use the rest of the link")
        self.won_from(2, 3)
        self.see_url("click=2,3&seed=1")

    def test_mines_may_come_before_the_size_that_holds_them(self):
        self.visit()
        self.type("mines", "99")
        self.see("#mines-range", "from 0 to 80 on 9×9")
        self.type("rows", "16")
        self.type("cols", "30")
        self.see("#chance", "3.65 × 10⁴⁸")
        self.assertEqual((self.values(), self.text("#mines-range")), (["16", "30", "99"], ""))

    def test_a_click_straight_after_typing_counts(self):
        self.visit()
        self.type("cols", "12")
        self.press_cell(2, 11)
        self.won_from(2, 11, (9, 12, 10))

    def test_ones_own_board_outlasts_the_other_mode_another_size_and_a_reload(self):
        self.visit("rows=2&cols=4&mines=2&mode=try&placed=88&click=1,1", "Won")
        own = self.rows(4)
        self.press("Show me")
        self.press_cell(1, 4)
        self.won_from(1, 4, (2, 4, 2))
        self.type("cols", "3")
        self.press("Try it yourself")
        self.see("#status", "Beyond the edge of this board: 2 mines")
        self.until(lambda: "mode=try&placed=88&width=4&click=1,1&other_click=1,4" in self.browser.current_url)
        self.browser.refresh()
        self.see("#status", "Beyond the edge of this board: 2 mines")
        self.type("cols", "4")
        self.see("#status", "Won in one click, with 2 mines placed")
        self.assertEqual((self.rows(4), own), (["c..*", "...*"],) * 2)

    def test_back_undoes_one_visit_to_a_field(self):
        self.visit()
        for mines in "20", "30":
            self.type("mines", mines + TAB)
            self.see_url(f"mines={mines}")
        self.browser.back()
        self.until(lambda: self.values() == ["9", "9", "20"])

    def test_the_hint_follows_the_tool(self):
        self.visit("mode=try", "Press cells to place mines")
        self.press("Choose the click")
        self.type("rows", "5")
        self.see("#status", "Press the cell to click")


class NothingMoves(ChromiumCase):
    def scroll_to(self, selector, block="nearest"):
        self.browser.execute_script("arguments[0].scrollIntoView({ block: arguments[1] })", self.find(selector), block)

    def assert_stays_when_pressed(self, selector, across=0.5):
        """Unlike an element's click(), this press scrolls nothing itself."""
        before = self.box(selector)
        point = {"x": before["x"] + across * before["width"], "y": before["y"] + before["height"] / 2}
        for kind in "mousePressed", "mouseReleased":
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent",
                                         {"type": kind, "button": "left", "clickCount": 1, **point})
        self.settle()
        for axis in "xy":
            self.assertAlmostEqual(self.box(selector)[axis], before[axis], delta=1)

    def test_a_board_scrolls_to_the_click_of_a_link_but_not_on_a_press(self):
        self.visit("rows=12&cols=50&mines=20&mode=try&click=1,50", "Won")
        self.assertLessEqual(self.box(".click")["right"], self.box("#stage")["right"])
        cell = '[aria-label^="Row 6, column 5:"]'
        self.scroll_to(cell)
        for mines in 1, 0:
            self.assert_stays_when_pressed(cell)
            self.assertEqual("".join(self.rows(50)).count("*"), mines)

    def test_a_longer_verdict_and_the_banner_leave_the_board_where_it_is(self):
        self.visit("rows=5&cols=5&mines=21")
        self.assert_stays_when_pressed('[aria-label^="Row 3, column 3:"]')
        self.see("#status", "Impossible")
        self.server.stop()
        self.assert_stays_when_pressed('[aria-label^="Row 1, column 1:"]')
        self.assertTrue(self.find("#problem").is_displayed())
        self.assert_only_requests_failed()

    def test_the_curve_and_the_slider_stay_while_the_text_around_them_changes(self):
        for width in 1280, 340:
            emulate(self.browser, width, 700)
            self.visit("rows=5&cols=5&mines=4")
            self.settle()
            for part in "#curve svg", "[name=mines][type=range]":
                self.scroll_to(part, "center")
                for across, odds in (0.9, "Zero"), (0.4, "1 in"):
                    self.assert_stays_when_pressed(part, across)
                    self.see("#chance-text", odds)


class AdviceThatWorks(ChromiumCase):
    def test_each_offer_leads_to_a_win(self):
        self.visit("rows=5&cols=5&mines=20&click=3,3", "Impossible with 20 mines")
        self.see("#status", "leaves 5 safe cells")
        self.see("#impossible", "18, 20, 22 or 23")
        self.see("#status", "19 mines")
        self.press("21 mines")
        self.won_from(1, 1, (5, 5, 21))
        self.assertTrue(self.run_script("grid.contains(document.activeElement)"))
        self.press_cell(3, 3)
        self.see("#status", "keep this click with 16 mines or 24 mines")
        self.press("Click the corner")
        self.won_from(1, 1, (5, 5, 21))
        self.press_cell(3, 3)
        self.see("#status", "Impossible from row 3, column 3")
        self.press("16 mines")
        self.won_from(3, 3, (5, 5, 16))

    def test_another_board_is_offered_only_where_there_is_one(self):
        for search in "click=1,1", "board=table":
            self.visit(f"rows=5&cols=5&mines=21&{search}", "no other board")
            self.assertEqual(self.find("#another").get_attribute("aria-disabled"), "true")

    def test_a_refused_chart_names_a_command_that_draws_it(self):
        self.visit("rows=12&cols=12&mines=1&rule=move")
        self.see("#best", "on one thread")
        self.assertEqual(self.text("#best code"),
                         "minebase count 12 12 1 --click all --first-click move --format svg -o map.svg")
        self.visit("rows=13&cols=13&mines=2")
        self.see("#curve", "takes up to a minute on one thread")
        emulate(self.browser, 340, 700)
        self.assertLessEqual(self.find("#curve code").get_property("scrollWidth"), self.box("#curve")["width"] + 1)
        self.call(self.text("#curve code").replace("13 13", "5 5"))
        self.assertIn(b"<svg", read("curve.svg"))

    def test_it_says_why_a_blind_player_does_better_where_that_is_so(self):
        self.visit()
        self.see("#best", "1 in 84,536")
        self.see("#heat", "These odds are for a player who cannot see the mines")
        self.press("Always opens")
        self.see("#best", "1 in 31,802")
        self.see("#heat", "beats 1 in 64,431, because the rule")

    def test_a_long_thin_board_has_its_map(self):
        self.visit("rows=3&cols=49&mines=10")
        self.see("#best", "Best")

    def test_an_impossible_case_has_a_count_of_zero_at_any_size(self):
        self.visit("rows=20&cols=20&mines=398", "Impossible")
        self.see("#chance", "Zero")
        self.see("#best", "No first click wins")

    def test_the_link_in_the_footer_gives_the_board_that_is_shown(self):
        for search in "click=4,5&seed=18446744073709551615", "board=table":
            self.visit(search, "Won")
            self.assertIn("\\n".join(self.rows(9)), self.server.ask("/" + self.text("#api-link")).body.decode())


class Readable(ChromiumCase):
    def test_a_phone_in_light_and_dark(self):
        backgrounds = set()
        for scheme, search in ("light", "rows=50&cols=50"), ("dark", "rows=16&cols=30&mines=99"):
            emulate(self.browser, 340, 700, scheme)
            self.visit(search)
            self.settle()
            self.assertLessEqual(self.run_script("document.documentElement.scrollWidth"), 340)
            backgrounds.add(self.style("body", "background-color"))
        self.assertEqual(len(backgrounds), 2)

    def test_a_label_of_the_map_fits_or_is_dropped_and_a_tap_or_a_key_gives_the_odds(self):
        for width, search, labels in (1280, "", 81), (1280, "rows=1&cols=50", 0), (340, "rows=4&cols=12", 0):
            emulate(self.browser, width, 800)
            self.visit(search)
            self.see("#best", "Best")
            shown = self.run_script("""[...document.querySelectorAll('.heat span')].filter((span) => span.offsetWidth)
                .map((span) => [getComputedStyle(span).fontSize, span.scrollWidth - span.offsetWidth])""")
            self.assertEqual(shown, [["11px", 0]] * labels)
        self.browser.execute_script("document.querySelector('.heat button').scrollIntoView(false)")
        self.find(".heat button").click()
        self.see("#heat p", "Row 1, column 1: 1 in ")
        self.browser.switch_to.active_element.send_keys(DOWN)
        self.see("#heat p", "Row 2, column 1: 1 in ")
        self.assertLessEqual(self.box("#heat p")["bottom"], 800)

    def test_the_verdict_is_in_view_and_nothing_covers_a_small_board(self):
        self.visit("rows=50&cols=50&mode=try", "placed")
        self.assertGreater(self.box("#grid")["bottom"], 800)
        self.assertLessEqual(self.box("#status")["bottom"], 800)
        self.visit("rows=1&cols=3&mines=1")
        self.assertGreaterEqual(self.box("#status")["top"], self.box("#grid")["bottom"])

    def test_on_a_phone_the_rules_buttons_stay_where_they_are(self):
        emulate(self.browser, 375, 700)
        self.visit("rows=6&cols=6&mines=30")
        self.see("#best", "Best")
        self.run_script("scrollTo(0, document.body.scrollHeight)")
        top = self.box("#first-click")["top"]
        self.run_script("document.querySelector('[value=move]').click()")
        self.assertEqual(self.box("#first-click")["top"], top)
        self.settle()
        self.assertEqual(self.box("#first-click")["top"], top)

    def test_on_a_phone_the_controls_stay_where_they_are(self):
        emulate(self.browser, 375, 700)
        self.visit("mines=1")
        tops = set()
        for rows in "1", "16", "50":
            self.type("rows", rows)
            self.see("#status", "Can one click win?")
            tops.add(self.box("#rows")["top"] - self.box("body")["top"])
        self.assertEqual(len(tops), 1)

    def test_the_page_keeps_its_height_while_it_waits(self):
        self.visit()
        self.settle()
        height = self.box("body")["height"]
        self.server.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.server.process.send_signal, signal.SIGCONT)
        self.type("mines", "9")
        self.assertAlmostEqual(self.box("body")["height"], height, delta=50)

    def test_the_odds_are_asked_for_and_answered_before_the_charts(self):
        self.visit("rows=6&cols=6&mines=5")
        self.settle()
        loaded = self.run_script("performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
        asked = [entry for entry in loaded if "/count" in entry["name"]]
        self.assertEqual([re.findall(r"\w+=all", entry["name"]) for entry in asked], [[], ["mines=all"], ["click=all"]])
        self.assertLessEqual(asked[0]["responseEnd"], asked[1]["startTime"])

    def test_forced_colours_keep_mines_and_choices_apart(self):
        emulate(self.browser, 1280, 800, forced="active")
        self.visit("mode=try&placed=1", "placed")
        for one, other in (("#grid .mine", "#grid .cell:not(.mine)"),
                           ("label:has([value=try])", "label:has([value=show])"),
                           ("#presets [aria-pressed=true]", "#presets [aria-pressed=false]")):
            colours = [re.findall(r"\d+", self.style(part, "background-color"))[:3] for part in (one, other)]
            self.assertNotEqual(*colours)

    def test_a_screen_reader_is_told_the_odds_and_each_cell_of_the_map(self):
        self.visit()
        self.settle()
        self.assertEqual([self.find(part).aria_role for part in ("#status", "#chance-text", "#best")], ["status"] * 3)
        self.assertEqual(self.find(".heat .best").accessible_name, "Row 1, column 3: 1 in 84,536, the best")


main()
