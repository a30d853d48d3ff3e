"""Runs programs for the tests of the examples: to their end, or while reading their lines."""

import contextlib
import os
import queue
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
# Only a test that is going to fail waits this long.
PATIENCE_SECONDS = 60


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


def complaint_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done
    return done.stderr


class Running(contextlib.AbstractContextManager):
    """A program whose output and errors are read as one series of lines."""

    def __init__(self, *command, **options):
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
            errors="replace", start_new_session=True, **options)
        self.seen = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def _next_line(self, deadline, wanted):
        with contextlib.suppress(queue.Empty):
            if time.monotonic() < deadline:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
                self.seen += [] if line is None else [line]
                return line
        raise AssertionError(self.report(f"gave up waiting for {wanted}"))

    def report(self, problem):
        return "\n".join([f"{self.process.args}: {problem}, after:", *self.seen[-30:]])

    def expect(self, pattern, where=lambda match: True):
        """Skips to the next line that matches, and returns the match."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (line := self._next_line(deadline, pattern)) is not None:
            if (match := re.search(pattern, line)) and where(match):
                return match
        raise AssertionError(self.report(f"ended without {pattern}"))

    def expect_to_stop(self, sentence):
        self.expect(re.escape(sentence) + "$")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._next_line(deadline, "the end") is not None:
            pass
        assert self.process.wait(PATIENCE_SECONDS) == 1, self.report("ended with another status")

    def __exit__(self, *error):
        # The group holds only this program and its children.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()
