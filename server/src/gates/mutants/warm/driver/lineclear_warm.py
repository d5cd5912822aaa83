"""The driver for pytest, which loads it with `-p` before any of the project's code. It speaks ../protocol.ts.

Each go is a fork of this process, so it starts with pytest loaded and nothing else.
"""

import base64
import json
import os
import sys

import pytest

MARK = "lineclear-warm: "
REQUESTS_FD = 3
LONGEST_MESSAGE = 400


class Go:
    """Chooses the test files, and gathers the answer."""

    def __init__(self, files):
        self.files = files
        self.answer = {"passes": 0, "failures": [], "isFresh": True}

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config):
        self.name_of = config.cwd_relative_nodeid
        if self.files:
            config.args = self.files
            # The workers of xdist would each start anew, and with all files.
            vars(config.option).update(numprocesses=0, dist="no", tx=[])

    def pytest_collectreport(self, report):
        if report.failed:
            self.fail(report, "")

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.fail(report, self.name_of(report.nodeid))
        elif report.passed and report.when == "call":
            self.answer["passes"] += 1

    def fail(self, report, name):
        file = self.name_of(report.nodeid).split("::")[0]
        message = report.longreprtext.strip().rsplit("\n", 1)[-1][:LONGEST_MESSAGE]
        failure = {"file": file, "name": name, "message": message}
        self.answer["failures"].append(dict(failure, title=name) if name else failure)


def write(path, content):
    """Python knows a file by its time in whole seconds, so each version gets a later one."""
    seconds = os.stat(path).st_mtime + 2
    with open(path, "wb") as file:
        file.write(base64.b64decode(content))
    os.utime(path, (seconds, seconds))


def run_tests(request, out):
    os.close(REQUESTS_FD)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The last two words name this plugin.
    del sys.argv[-2:]
    go = Go(request.get("titles") or request.get("files"))
    pytest.main(sys.argv[1:] + ["--tb=line"] + (["-x"] if request["bails"] else []), plugins=[go])
    out.write(json.dumps(go.answer) + "\n")
    out.flush()


def answer_to(request):
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            run_tests(request, os.fdopen(writing, "w"))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as answers:
        answer = answers.readline().strip()
    os.waitpid(child, 0)
    return answer


def serve():
    for line in os.fdopen(REQUESTS_FD, closefd=False):
        request = json.loads(line)
        for path, content in request["write"].items():
            write(path, content)
        print("\n" + MARK + answer_to(request), flush=True)
    os._exit(0)


serve()
