"""Using a site in a browser."""

import copy

from tests.browser.harness import Tab

_KERNEL = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"


class SiteTab(Tab):
    """A tab that can reach a host and nothing else. `outside` lists what else it asked for."""

    def __init__(self, browser, host, width=1366, height=650, watched=True):
        super().__init__(browser, width=width, height=height)
        self.host, self.outside = host, []
        if watched:
            self._context.on("request", self._note)

    def _note(self, request):
        # JupyterLite's service worker answers its heartbeat itself, and browsers look for an icon.
        at_root = ("api/service-worker-heartbeat", "favicon.ico")
        inside = (self.host.url, *(f"{self.host.origin}/{path}" for path in at_root))
        if request.url.startswith("http") and not request.url.startswith(inside):
            self.outside.append(request.url)

    def open(self, address, student=None):
        """Go to this address within the site, as this new student, and wait for it to start."""
        self.page.goto(self.host.url + address)
        if student:
            self.start_as(student)
        self.wait_started()

    def button(self, text):
        """As in any tab, but a site's own bar has the buttons beside the name."""
        if text in ("My work", "Who is working?"):
            return self.page.locator("#ml-name").get_by_role("button", name=text)
        return super().button(text)

    def reload(self):
        self.page.reload()
        self.wait_started()

    def duplicate(self):
        """A copy of this tab, as from its menu. It may not have started yet."""
        other = copy.copy(self)
        with self._context.expect_page() as opened:
            self.page.evaluate("void window.open(location.href)")
        other.page = opened.value
        return other

    def wait_started(self):
        """Wait for the page's own progress to end, in success."""

        def started():
            assert not self.page.locator("#ml-status [role=alert]").count(), self.status()
            if "/notebooks/" in self.page.url:
                return self.page.evaluate("window.monolabStatus?.hasStarted()")
            return not self.page.locator("#ml-splash").count()

        self.until(started, "the page to start")

    def status(self):
        return self.page.locator("#ml-status").text_content()

    def wait_idle(self):
        self.page.evaluate(
            f"{_KERNEL}.requestExecute({{code: '', silent: true}}).done.then(() => 0)"
        )

    def come_back(self, student):
        """Close the tab, and open its address in a new one, which asks who is working."""
        address, old = self.page.url, self.page
        self.page = self._context.new_page()
        old.close()
        self.page.goto(address)
        self.take_up(student)
        self.wait_started()
