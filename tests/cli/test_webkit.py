"""A short pass over the explorer in WebKitGTK, for what WebKit does differently."""

from browser import DOWN, ENTER, RIGHT, PageCase, needs_browser, start_webkit
from support import main, unsanitized


@unsanitized
@needs_browser("WebKitWebDriver", "Xvfb")
class WebKit(PageCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_webkit(cls.addClassCleanup)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_window_size(1280, 900)

    def test_after_a_click_the_arrow_keys_move_a_cursor_that_shows(self):
        self.visit()
        self.press_cell(5, 5)
        self.won_from(5, 5)
        self.browser.switch_to.active_element.send_keys(DOWN)
        self.until(lambda: self.run_script("document.activeElement.ariaLabel").startswith("Row 6, column 5"))
        self.assertEqual(self.run_script("getComputedStyle(document.activeElement).outlineStyle"), "solid")
        self.browser.switch_to.active_element.send_keys(ENTER)
        self.won_from(6, 5)
        self.see("#chance", "1 in 64,431")
        self.see("#best", "1 in 84,536")

    def test_a_long_run_of_steps_is_one_entry_in_the_history(self):
        self.visit("rows=4&cols=40&mines=0")
        self.find("[name=mines][type=range]").send_keys(RIGHT * 120)
        self.see_url("mines=120")
        self.see("#chance", "of 120 mines")
        self.browser.back()
        self.until(lambda: self.values() == ["4", "40", "0"])


main()
