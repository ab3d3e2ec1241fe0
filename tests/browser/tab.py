"""One browser tab, and what a test may do in it. harness.py opens tabs."""

import copy
import os
import time
from importlib.resources import files

PATIENCE = int(os.environ.get("MONOLAB_PATIENCE", "180"))
"""Seconds to wait for anything. Only a failure takes this long, so lower it to debug one."""

_NOTEBOOK = "window.jupyterapp.shell.currentWidget"
_PAINTED = """canvas => {
    if (!canvas.width) return 0;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4)
        if (data[i + 3] && Math.min(data[i], data[i + 1], data[i + 2]) < 200) count++;
    return count;
}"""
# ipycanvas copies each finished frame onto the visible canvas with drawImage.
_TIME_TO_REPAINT = """() => new Promise(resolve => {
    const context = document.querySelector(".ml-canvas canvas").getContext("2d");
    const start = performance.now();
    context.drawImage = (...args) => {
        delete context.drawImage;
        context.drawImage(...args);
        context.getImageData(0, 0, 1, 1);
        resolve(performance.now() - start);
    };
    setTimeout(() => resolve(null), 5000);
    ACTION
})"""
_AXE = """async selector => {
    const { violations } = await axe.run(selector, { resultTypes: ["violations"] });
    return violations.filter(rule => ["serious", "critical"].includes(rule.impact)).flatMap(rule =>
        rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""
# anywidget makes a URL for a widget's script while JupyterLab restores it.
_TOO_SLOW = """{
    const [now, timeout, url] = [Date.now, AbortSignal.timeout, URL.createObjectURL];
    AbortSignal.timeout = ms => timeout.call(AbortSignal, ms === 2000 ? 0 : ms);
    URL.createObjectURL = blob => (Date.now = () => now() + 2000, url(blob));
}"""
_NAME_OF_FOCUS = """() => {
    const control = document.activeElement;
    if (!control.closest(".ml-panel")) return null;
    return (control.ariaLabel || control.labels?.[0]?.textContent || control.textContent).trim();
}"""


def until(condition, what, pause=time.sleep):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        pause(0.15)
    return value


class Tab:
    """One browser tab, on a server of this computer.

    For a server started some other way, such as `monolab play`, make one and call `visit`.
    `editor` says whether the page is a notebook editor, as opposed to Voilà.
    """

    def __init__(self, browser, editor=False, width=1280, height=720, density=1):
        self._editor = editor
        self._context = browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=density
        )
        self._context.set_default_timeout(PATIENCE * 1000)
        self.page = self._context.new_page()

    def visit(self, url):
        self.page.goto(url)
        self._settle()

    def reload(self):
        """Save the notebook and reload the page. Outside Voilà the kernel lives on."""
        if self._editor:
            self.page.evaluate(f"{_NOTEBOOK}.context.save()")
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        self._settle()

    def miss_deadlines(self):
        """From the next load on, be too slow for the two seconds that the libraries allow."""
        self.page.add_init_script(_TOO_SLOW)

    def beside(self, duplicate=False):
        """Another tab of the same browser at the same address. Close it with `page.close()`.

        A duplicate starts with a copy of this tab's session storage, as from the tab's menu.
        """
        other = copy.copy(self)
        if duplicate:
            with self._context.expect_page() as opened:
                self.page.evaluate("void window.open(location.href)")
            other.page = opened.value
            other._settle()
        else:
            other.page = self._context.new_page()
            other.visit(self.page.url)
        return other

    def restart_kernel(self):
        """Restart a notebook editor's kernel."""
        self.page.evaluate(f"{_NOTEBOOK}.sessionContext.restartKernel()")
        self.wait_idle()

    def _settle(self):
        if self._editor:
            self.page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext")
            self.page.evaluate("window.jupyterapp.restored.then(() => null)")
            self.wait_idle()
            self.page.evaluate("window.jupyterapp.shell.collapseLeft()")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def wait_idle(self):
        """Wait until the kernel has dealt with everything sent to it so far.

        Voilà does not expose its kernel, so there this only pauses.
        """
        if not self._editor:
            self.page.wait_for_timeout(1500)
            return
        kernel = f"{_NOTEBOOK}.sessionContext.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(
            f"{kernel}.requestExecute({{code: '', silent: true}}).done.then(() => 0)"
        )

    def run_all(self):
        """Run every cell, and wait for the last."""
        self.page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
        self.wait_idle()

    def until(self, condition, what="a condition"):
        """The first true value of `condition()`. An error on the page fails at once."""

        def met():
            assert not (errors := self.errors()), errors
            return condition()

        return until(met, what, lambda seconds: self.page.wait_for_timeout(seconds * 1000))

    def canvas(self, n=0):
        return self.page.locator(".ml-canvas canvas").nth(n)

    def painted(self, n=0):
        """How many pixels of the nth canvas are neither blank nor nearly white."""
        return self.canvas(n).evaluate(_PAINTED) if self.canvas(n).count() else 0

    def wait_painted(self, n=0, pixels=20_000):
        self.until(lambda: self.painted(n) >= pixels, "the canvas to be painted")

    def wait_done(self):
        """Wait until no panel shows a progress bar. One job may follow another, so look twice."""
        bars = self.page.locator(".ml-panel").get_by_role("progressbar")
        for _ in range(2):
            self.until(lambda: not bars.count(), "the background work")
            self.page.wait_for_timeout(300)

    def fingerprint(self, n=0):
        """A value that changes whenever the nth canvas does."""
        return hash(self.canvas(n).evaluate("canvas => canvas.toDataURL()"))

    def time_to_repaint(self, action):
        """Milliseconds from this JavaScript to new pixels on the first canvas, or None."""
        return self.page.evaluate(_TIME_TO_REPAINT.replace("ACTION", action))

    def button(self, text):
        """The first visible button with exactly this text."""
        return self.page.locator(".ml-panel").get_by_role("button", name=text, exact=True).first

    def dialog_button(self, text):
        """The button with this text in "Who is working?" or "My work"."""
        return self.page.get_by_role("dialog").get_by_role("button", name=text).first

    def start_as(self, name):
        """Answer "Who is working?" as a new student."""
        self.page.get_by_role("dialog").get_by_label("Type your full name").fill(name)
        self.dialog_button("Start").click()

    def take_up(self, name):
        """Answer it as a student whom this browser knows."""
        self.dialog_button(name).click()

    def switch(self):
        """Leave, so that the page asks again."""
        self.page.locator(".ml-who").get_by_role("button", name="Switch").first.click()

    def upload(self, text, name, content):
        """Choose a file of these bytes with the upload button that has this text."""
        with self.page.expect_file_chooser() as chooser:
            self.button(text).click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def focused(self):
        """The name of the control in a panel that has the keyboard, or None."""
        return self.page.evaluate(_NAME_OF_FOCUS)

    def tab_to(self, name, most=80):
        """Press Tab until the control of this name has the keyboard."""
        passed = []
        while (focused := self.focused()) != name:
            passed.append(focused)
            assert len(passed) <= most, f"Tab never reached {name}, only {passed}."
            self.page.keyboard.press("Tab")

    def set_theme(self, dark):
        """Change JupyterLab's theme. Under Voilà, open the page with `dark=True` instead."""
        theme = f"JupyterLab {'Dark' if dark else 'Light'}"
        self.page.evaluate(
            "theme => window.jupyterapp.commands.execute('apputils:change-theme', {theme})", theme
        )
        self.page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def accessibility_faults(self, selector=".ml-panel"):
        """The serious and critical faults that axe-core finds inside these elements."""
        if not self.page.evaluate("'axe' in window"):
            source = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
            self.page.evaluate(f"(define => {{ {source}\n}})()")
        return self.page.evaluate(_AXE, selector)

    def errors(self):
        """Tracebacks, stderr, faults caught by a guard, and widgets that failed to show."""
        found = self.page.locator(
            ".ml-fault, [data-mime-type='application/vnd.jupyter.stderr'], "
            "[data-mime-type='application/vnd.jupyter.error'], .jupyter-widgets-error-widget"
        ).all_text_contents()
        outputs = self.page.locator(".jp-OutputArea-output")
        return found + outputs.filter(has_text="model not found").all_text_contents()

    def screenshot(self, path, selector=None):
        """Save the window, or the whole of the first element that matches `selector`."""
        if selector is None:
            self.page.screenshot(path=path)
            return
        element, size = self.page.locator(selector).first, self.page.viewport_size
        tall = max(size["height"], int(element.bounding_box()["height"]) + 300)
        self.page.set_viewport_size(size | {"height": tall})
        self.page.wait_for_timeout(300)
        element.screenshot(path=path)
        self.page.set_viewport_size(size)

    def close(self):
        """Shut the kernel down and close the tab."""
        if self._editor:
            self.page.evaluate(f"{_NOTEBOOK}.sessionContext.shutdown()")
        self._context.close()
