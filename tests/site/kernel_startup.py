"""Each kernel that nbval starts runs this. From its first cell on, it is as limited as Pyodide."""


def _as_in_a_browser():
    import multiprocessing.process
    import os
    import subprocess
    import threading

    from IPython import get_ipython
    from zmq.utils.garbage import gc

    def no_thread(*_, **__):
        raise RuntimeError("can't start new thread")

    def no_process(*_, **__):
        raise OSError("emscripten does not support processes.")

    def limit(_):
        threading.Thread.start = no_thread
        subprocess.Popen._execute_child = multiprocessing.process.BaseProcess.start = no_process
        os.fork = os.system = no_process

    gc.start()  # The kernel's own socket would start this thread for its first large message.
    get_ipython().events.register("pre_run_cell", limit)


_as_in_a_browser()
