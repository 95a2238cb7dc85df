"""A small repository that needs a review, and stand-ins for the judges."""

import json
import shlex
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.validator.check import Request
from stilltrue.validator.review.review import Review

STOCK = '''\
def is_low(count, floor):
    """True when fewer items are left than the floor."""
    return count < floor


def crates(count):
    """A part load takes a whole crate."""
    return -(-count // 12)
'''
FLIP = {"stock.py": [["count < floor", "count > floor"]]}
BOTH = {"stock.py": [["count < floor", "count > floor"], ["-(-count // 12)", "count // 12"]]}
ANSWER = {
    "verdict": "contradicted",
    "quote": "return count > floor",
    "why": "The comparison is reversed.",
    "rewrite": "True when more items are left than the floor.",
}


def changed(folder, before=None, change=FLIP):
    repo = Repo(folder / "repo")
    repo.written = repo.commit("2025-01-10", before or {"stock.py": STOCK})
    repo.broken = repo.commit("2025-02-10", change)
    return repo


@contextmanager
def reviewed(repo, limit=40, **request):
    """In this process, which spares a start of the command for each case."""
    with Repository.open(str(repo.path)) as opened:
        yield Review(opened, Request(**request), limit)


def questions(repo, limit=40, **request):
    with reviewed(repo, limit, **request) as review:
        return review.questions


def stand_in(folder, code):
    """A command that reads the prompt into a variable of that name, and then runs `code`."""
    script = folder / "judge.py"
    script.write_text(f"import json, os, sys, time\nprompt = sys.stdin.read()\n{code}\n")
    return shlex.join([sys.executable, "-IS", str(script)])


def completion(content, ending="stop", **more):
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": ending}]}


ENDLESS = 200, None


@contextmanager
def endpoint(*replies):
    """Gives its URL and its requests. The last reply, a status and a body, is repeated."""
    requests, turns = [], count()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply = replies[min(next(turns), len(replies) - 1)]
            key = ", ".join(self.headers.get_all("Authorization", []))
            requests.append(body | {"path": self.path, "key": key, "headers": str(self.headers)})
            if reply is None:
                self.keep_alive()
                return
            data = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(data)

        def keep_alive(self):
            self.send_response(200)
            self.end_headers()
            with suppress(OSError):
                while self.wfile.write(b"\n"):
                    time.sleep(0.01)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", requests
        server.shutdown()
