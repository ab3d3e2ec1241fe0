"""Using a site in a browser."""

from tests.browser.harness import Tab

_KERNEL = "window.jupyterapp.shell.currentWidget.sessionContext.session.kernel"


class SiteTab(Tab):
    """A tab that can reach a host and nothing else. `outside` lists what else it asked for."""

    def __init__(self, browser, host, width=1366, height=650, watched=True):
        super().__init__(browser, host.origin, width=width, height=height)
        self.host, self.outside = host, []
        if watched:
            self._context.on("request", self._note)
        else:  # Passing each request through Playwright would slow a benchmark's page down.
            self._context.unroute_all()

    def _note(self, request):
        # JupyterLite's service worker answers its heartbeat itself, and browsers look for an icon.
        at_root = ("api/service-worker-heartbeat", "favicon.ico")
        inside = (self.host.url, *(f"{self.host.origin}/{path}" for path in at_root))
        if request.url.startswith("http") and not request.url.startswith(inside):
            self.outside.append(request.url)

    def open(self, address):
        """Go to this address within the site, and wait for it to start."""
        self.visit(self.host.url + address)

    def _settle(self):
        """Wait for the page's own progress to end, in success."""

        def started():
            assert not self.page.locator("#ml-status [role=alert]").count(), self.status()
            if "/notebooks/" in self.page.url:
                return self.page.evaluate("window.monolabStatus.hasStarted()")
            return not self.page.locator("#ml-splash").count()

        self.until(started, "the page to start")

    def status(self):
        return self.page.locator("#ml-status").text_content()

    def wait_idle(self):
        self.page.evaluate(
            f"{_KERNEL}.requestExecute({{code: '', silent: true}}).done.then(() => 0)"
        )

    def come_back(self):
        """Close the tab, and open its address in a new one."""
        address, old = self.page.url, self.page
        self.page = self._context.new_page()
        old.close()
        self.visit(address)
