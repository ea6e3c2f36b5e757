"""Runs `minebase serve` on a free port of loopback, for the length of a test."""

import contextlib
import http.client
import json
import pathlib
import re
import select
import signal
import socket
import struct
import subprocess
import tempfile
import time

from support import Case, needs

LOOKUP = "/lookup?rows=1&cols=3&mines=1"
ANSWER = b'{"rows":1,"cols":3,"mines":1,"solvable":true,"board":"c.*"}\n'


def of(case):
    return "rows={}&cols={}&mines={}".format(*case)


def get(path, more=""):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\n{more}\r\n".encode()


def post(path, body, length=None, more=""):
    return f"POST {path} HTTP/1.1\r\nHost: x\r\n{more}Content-Length: {length or len(body)}\r\n\r\n".encode() + body


def status_of(client):
    return int(client.recv(12, socket.MSG_WAITALL)[9:])


def status_if_any(client):
    """None if the server closed the connection without a reply."""
    with contextlib.suppress(ConnectionResetError, ValueError):
        return status_of(client)


def answered(clients, seconds=0):
    return select.select(clients, [], [], seconds)[0]


def vanish(client):
    """Closes with a reset, as a crashed client's machine would."""
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.close()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Server:
    def __init__(self, path, *options, before=(), command=None, **how):
        """`before` is a command that runs the program, and `how` goes to Popen. `url` is empty if it did not start."""
        self.errors = tempfile.NamedTemporaryFile()
        how.setdefault("stderr", self.errors)
        command = command or [*before, "minebase", "serve", "--port", "0", "--db", path, *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how)
        self.url = self.process.stdout.readline().strip()
        self.address = self.url and ("127.0.0.1", int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)", self.url)[1]))

    def log(self):
        """Its lines without their times. A sanitizer's report, a leak included, fails the test here."""
        said = pathlib.Path(self.errors.name).read_text()
        lines = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ ([ -~]+)", line) for line in said.split("\n")[:-1]]
        assert all(lines), said
        return [line[1] for line in lines]

    def stop(self, how=signal.SIGTERM):
        """Returns the whole log."""
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.process.communicate(timeout=60)
        log = self.log()
        assert self.process.returncode == 0, f"exit {self.process.returncode}\n{log}"
        return log

    def reload(self):
        """Returns what the log says of it."""
        def outcomes():
            return [line for line in self.log() if re.match("(not )?reloaded", line)]

        before = len(outcomes())
        self.process.send_signal(signal.SIGHUP)
        wait_until(lambda: len(outcomes()) > before)
        return outcomes()[-1]

    def connect(self):
        return http.client.HTTPConnection(*self.address, timeout=120)

    def raw(self, sent=b""):
        connection = socket.create_connection(self.address, timeout=120)
        connection.sendall(sent)
        return connection

    def ask(self, path, body=None, method=None, headers=None):
        """The response, with its bytes as `body`. A list or dict is sent as JSON."""
        connection = self.connect()
        try:
            connection.request(method or ("GET" if body is None else "POST"), path,
                               json.dumps(body) if isinstance(body, (list, dict)) else body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def megabytes(self, kind="VmRSS"):
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s*(\d+)", status)[1]) * 1024 / 1e6

    def processor_ticks(self):
        """Its user and system time so far, which other programs on the machine do not add to."""
        fields = pathlib.Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])


@needs("minebase-server")
class ServerCase(Case):
    def serve(self, path, *options, **how):
        self.server = Server(path, *options, **how)
        self.addCleanup(self.server.errors.close)
        self.addCleanup(self.server.stop)
        return self.server

    def open(self, sent=b""):
        client = self.server.raw(sent)
        self.addCleanup(client.close)
        return client

    def assert_error(self, status, code, cause, path, body=None, **options):
        response = self.server.ask(path, body, **options)
        self.assertEqual((response.status, response.getheader("Content-Type")), (status, "application/json"), path)
        said = json.loads(response.body)
        self.assertEqual((list(said), said["code"]), (["error", "code"], code))
        self.assertIn(cause, said["error"])
        self.assertNotRegex(said["error"], "script|/tmp|\\.db")
        return response
