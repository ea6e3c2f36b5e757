"""The server's limits, and many clients at once: good, malformed, slow and gone."""

import concurrent.futures
import contextlib
import http.client
import json
import os
import random
import resource
import signal
import socket
import threading
import time

from serving import ANSWER, LOOKUP, ServerCase, answered, get, post, status_if_any, status_of, vanish, wait_until
from support import SANITIZED, all_cases, main, read, soak, table, unsanitized

SLOW_COUNT = "/count?rows=12&cols=12&mines=60"


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


class LoadCase(ServerCase):
    def setUp(self):
        super().setUp()
        self.serve(table(50, 3), "--threads", "2")

    def assert_refused(self, status, cause, *request):
        self.assert_error(status, {413: "too_large", 503: "busy"}[status], cause, *request)
        self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)

    def open_files(self):
        return len(os.listdir(f"/proc/{self.server.process.pid}/fd"))

    def has_bytes_in_transit(self):
        port = f":{self.server.address[1]:04X}"
        sockets = [line.split() for line in read("/proc/net/tcp").decode().splitlines()[1:]]
        return any(port in near + far and queues != "00000000:00000000" for _, near, far, _, queues, *_ in sockets)

    def eventually(self, status, *request):
        wait_until(lambda: self.server.ask(*request).status == status, 15)  # less than the idle timeout


class Limits(LoadCase):
    def test_a_body(self):
        self.assertEqual(self.server.ask("/lookup", b"[]".ljust(4_000_000)).body, b"[]\n")
        self.assert_refused(413, "over 4 MB", "/lookup", b"[]".ljust(4_000_001))
        self.assert_refused(413, "over 4 MB", "/judge", iter([b" " * 100_000] * 50))  # in chunks, of no stated length
        self.assertEqual(status_of(self.open(post("/lookup", b"", 10**10))), 413)
        self.assertEqual(status_of(self.open(post("/lookup", b"", 5 * 10**6, "Expect: 100-continue\r\n"))), 413)

    def test_a_batch_and_its_answer(self):
        verdicts = self.server.ask("/lookup?format=verdicts", [[50, 50, 1]] * 65536).body
        self.assertEqual(json.loads(verdicts), [True] * 65536)
        self.assert_refused(413, "65,536 cases", "/lookup?format=verdicts", [[1, 1, 0]] * 65537)
        self.assert_refused(413, "too many values", "/judge", {"x": [0] * 300000})
        self.assert_refused(413, "100 MB", "/lookup", [[50, 50, 1]] * 40000)
        self.assertEqual(len(json.loads(self.server.ask("/lookup", [[50, 50, 1]] * 10000).body)), 10000)

    def test_impossible_cases_count_only_their_own_bytes(self):
        self.assertEqual(len(json.loads(self.server.ask("/lookup", [[50, 50, 2497]] * 40000).body)), 40000)

    def test_an_endless_body_is_cut_off(self):
        self.serve(table(3), "--cors", "http://a")
        client = self.open(b"POST /lookup HTTP/1.1\r\nHost: x\r\nOrigin: http://a\r\n"
                           b"Transfer-Encoding: chunked\r\n\r\n")
        with self.assertRaises(ConnectionError):
            for _ in range(640):
                client.sendall(b"186A0\r\n" + b" " * 100_000 + b"\r\n")
        response = http.client.HTTPResponse(client)
        response.begin()
        self.assertEqual((response.status, json.loads(response.read())["code"]), (413, "too_large"))
        self.assertEqual(response.getheader("Access-Control-Allow-Origin"), "http://a")

    def test_a_url(self):
        self.assertEqual(self.server.ask("/health").status, 200)
        files = self.open_files()
        for length in 0, 16200, 19000, 30000:
            for parameters in 51, 200, 201, 400, 8000:
                self.assert_error(414, "url_too_long", "over 16 kB", "/info?" + "x" * length + "&" * (parameters - 1))
        self.assert_error(414, "url_too_long", "over 16 kB", "/" + "x" * 16200)
        wait_until(lambda: self.open_files() <= files, 15)

    def test_it_stops_cleanly_while_it_refuses_requests_that_overflow_a_connection(self):
        def flood(server, sent, is_flowing):
            while server.process.returncode is None:
                with contextlib.suppress(OSError), server.raw(sent) as client:
                    client.recv(99)
                    is_flowing.set()

        with concurrent.futures.ThreadPoolExecutor(3) as pool:
            for sent in [get("/", "a:b\r\n" * 3000), get("/info?" + "&" * 8000)] * 10:
                server, is_flowing = self.serve(table(3), "--threads", "2"), threading.Event()
                for _ in range(3):
                    pool.submit(flood, server, sent, is_flowing)
                is_flowing.wait(60)
                self.assertEqual(server.stop()[-1], "stopped: SIGTERM")

    def test_headers_of_any_size_get_a_reply(self):
        for cookies in [*range(1, 200, 3), 300, 450, 600]:
            sent = get("/", "Cookie: " + "; ".join(f"c{i:03}={'v' * 95}" for i in range(cookies)) + "\r\n")
            with self.server.raw(sent) as client:
                self.assertEqual(status_of(client), 200 if len(sent) <= 16000 else 431, cookies)
        self.assert_error(431, "headers_too_large", "over 16 kB", "/", headers={"Note": "x" * 16000})

    def test_cancelled_uploads_give_up_their_memory_and_sockets(self):
        self.assertEqual(self.server.ask("/health").status, 200)
        files = self.open_files()
        for _ in range(40):
            self.server.raw(post("/lookup", b" " * 960_000, 960_001)).close()
        wait_until(lambda: not self.has_bytes_in_transit() and self.open_files() <= files, 15)
        self.assertEqual(self.server.ask("/lookup", b"[]".ljust(4_000_000)).status, 200)

    def test_a_refused_body_makes_room_for_the_others(self):
        clients = [self.open(post("/lookup", b"", 3_200_002)) for _ in range(4)]
        for piece in [b" " * 100_000] * 32 + [b"[]"]:
            wait_until(lambda: not self.has_bytes_in_transit())
            for client in clients:
                client.sendall(piece)
        self.assertEqual(sorted(map(status_of, clients)), [200, 200, 200, 503])

    @unsanitized
    def test_a_limit_on_address_space_is_no_failure(self):
        self.serve(table(50, 3), "--threads", "16", preexec_fn=limit(resource.RLIMIT_AS, 2**30))
        for _ in range(20):
            self.assertEqual(self.server.ask("/lookup?format=verdicts", [[1, 1, 0]]).body, b"[true]\n")
            self.assertEqual(self.server.ask("/judge", ANSWER).status, 200)

    def test_with_few_files_further_clients_wait_and_nothing_spins(self):
        self.serve(table(50, 3), "--threads", "2", preexec_fn=limit(resource.RLIMIT_NOFILE, 64))
        self.assertEqual(self.server.ask("/health").status, 200)
        idle = [self.open() for _ in range(100)]
        late = self.open(get(LOOKUP))
        before = self.server.processor_ticks()
        self.assertEqual(answered([late], 1), [])
        self.assertLess(self.server.processor_ticks() - before, 10)
        self.assertRegex(self.server.reload(), "^reloaded")
        for client in idle:
            client.close()
        self.assertIn(status_of(late), (200, 503))
        self.eventually(200, LOOKUP)
        self.assertRegex(self.server.log()[0], r"leaves room for only \d\d connections")

    def test_stalled_large_bodies_shut_out_only_other_large_ones(self):
        stalled = [self.open(post("/lookup", b" " * 3_900_000, 4_000_000)) for _ in range(3)]
        large = "/lookup", b"[]".ljust(2_000_000)
        wait_until(lambda: not self.has_bytes_in_transit())
        self.assert_refused(503, "busy", *large)
        self.assertEqual(self.server.ask("/lookup?format=verdicts", [[1, 1, 0]] * 10000).status, 200)
        vanish(stalled[0])
        self.eventually(200, *large)

    def test_connections(self):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        clients = []
        for _ in range(1000):
            clients.append(self.open(get(LOOKUP)))
            self.assertEqual(status_of(clients[-1]), 200)
        self.assertEqual(self.server.ask(LOOKUP).status, 503)
        clients[0].recv(999)
        clients[0].sendall(get(LOOKUP))
        self.assertEqual(status_of(clients[0]), 200)
        for client in clients[:10]:
            client.close()
        self.eventually(200, LOOKUP)

    @unsanitized
    @soak
    def test_an_idle_connection_is_closed(self):
        for client in [self.open(), self.open(b"GET /look"), self.open(post("/judge", b"{", 99))]:
            self.assertEqual(client.recv(99), b"")


class WaitingCounts(LoadCase):
    def fill_the_queue(self):
        """Asks for slow counts until one is refused, and returns the clients that are still waiting."""
        waiting = []
        for _ in range(200):
            waiting.append(self.open(get(SLOW_COUNT)))
            for client in answered(waiting, 0.01):
                waiting.remove(client)
                if status_of(client) == 503:
                    return waiting
        self.fail("no count was refused")

    def test_they_hold_up_no_other_route(self):
        waiting = self.fill_the_queue()
        self.assertEqual(self.server.ask(LOOKUP).body, ANSWER)
        self.assertEqual(self.server.ask("/lookup?format=verdicts", [[1, 1, 0]]).body, b"[true]\n")
        self.assertEqual(self.server.ask("/count?rows=3&cols=9&mines=all").status, 200)
        self.assertLess(len(answered(waiting)), len(waiting) / 2)

    def test_they_end_with_their_clients_and_free_their_places(self):
        """A client that has shut down its side may get no reply, so the server's work shows that they ended."""
        self.assertEqual(self.server.ask(SLOW_COUNT).status, 200)
        one_count = self.server.processor_ticks()
        waiting = self.fill_the_queue()
        for client in waiting:
            client.shutdown(socket.SHUT_WR)
        before = self.server.processor_ticks()
        self.assertLessEqual({status_if_any(client) for client in waiting}, {200, 503, None})
        clients = [self.open(get("/count?rows=4&cols=4&mines=1")) for _ in range(16)]
        self.assertEqual([status_of(client) for client in clients], [200] * 16)
        self.assertLess(self.server.processor_ticks() - before, one_count / 2)

    def test_a_place_is_free_as_soon_as_its_client_has_gone(self):
        """Unread bytes of a second request must not hide that the client has closed."""
        self.assertEqual(self.server.ask(SLOW_COUNT).status, 200)
        one_count = self.server.processor_ticks()
        for more in b"", get(LOOKUP):
            for client in self.fill_the_queue():
                client.sendall(more)
                client.close()
            before = self.server.processor_ticks()
            self.assertEqual(self.server.ask("/count?rows=3&cols=3&mines=1&click=1,1").status, 200)
            self.assertLess(self.server.processor_ticks() - before, one_count / 2)

    def test_either_signal_stops_the_server_without_finishing_them(self):
        for how in signal.SIGINT, signal.SIGTERM:
            self.serve(table(50, 3), "--bind", "localhost")
            silent = [self.open(b"GET /look"), self.open()]
            waiting = self.fill_the_queue()
            self.server.stop(how)
            self.assertLess([status_if_any(client) for client in waiting].count(200), len(waiting) / 2)
            self.assertEqual([status_if_any(client) for client in silent], [None, None])


class Crowd(LoadCase):
    def good(self, draw):
        with contextlib.closing(self.server.connect()) as connection:
            def ask(path, body=None):
                connection.request("POST" if body else "GET", path, body and json.dumps(body))
                return json.loads(connection.getresponse().read())

            cases = draw.sample(all_cases(9, 9), 20) + [(draw.randint(1, 50), 50, 7)]
            for record in ask("/lookup", cases)[-3:]:
                query = "?rows={rows}&cols={cols}&mines={mines}".format(**record)
                self.assertEqual([ask("/lookup" + query), ask("/solve" + query)], [record, record])
                self.assertEqual(ask("/judge", ask("/sample" + query))["fault"], "none")
            self.assertEqual([ask(f"/count?rows={side}&cols={side}&mines=1")["wins"] for side in (3, 4)], ["4", "4"])
            self.assertEqual(ask("/info")["max_rows"], 50)

    def malformed(self, draw):
        sent = bytearray(draw.choice([get(LOOKUP + "&click=1,1"), post("/lookup", b"[[1,3,1],[5,5,20]]"),
                                      post("/judge", b'{"rows":1,"cols":3,"mines":1,"board":"c.*"}')]))
        for _ in range(draw.randint(1, 4)):
            sent[draw.randrange(len(sent))] = draw.randrange(256)
        with self.server.raw(sent) as client, contextlib.suppress(OSError):
            client.settimeout(0.05)  # the server may rightly be waiting for more
            client.recv(999)

    def slow(self, draw):
        with self.server.raw() as client:
            for byte in post("/lookup", b"[[1,3,1]]"):
                client.sendall(bytes([byte]))
                time.sleep(draw.random() / 2000)
            self.assertEqual(status_of(client), 200)

    def gone(self, draw):
        sent = draw.choice([get(LOOKUP), get("/count?rows=7&cols=7&mines=all"),
                            post("/lookup", json.dumps([[50, 50, 1]] * 2000).encode())])
        client = self.server.raw(sent[:draw.choice([len(sent), draw.randrange(len(sent))])])
        time.sleep(draw.random() / 100)
        draw.choice([vanish, socket.socket.close])(client)

    def test_all_kinds_at_once(self):
        def visit(seed):
            [self.good, self.malformed, self.malformed, self.slow, self.gone][seed % 5](random.Random(seed))

        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            list(pool.map(visit, range(300 if SANITIZED else 1000)))
        self.eventually(200, "/lookup", b"[]".ljust(4_000_000))

    @unsanitized
    @soak
    def test_memory_stays_flat_over_a_million_requests(self):
        """A hundred at a time on one connection, with errors and bodies among them."""
        hundred = (get(LOOKUP) * 94 + get("/lookup?rows=x") + get("/nowhere") + get("/solve?rows=9&cols=9&mines=9")
                   + get("/sample?rows=9&cols=9&mines=9") + post("/lookup", b"[[1,3,1]]") + get("/info"))
        last = self.server.ask("/info").body
        client = self.open()
        sizes = []
        for rounds in 100, 10_000:
            for _ in range(rounds):
                client.sendall(hundred)
                received = b""
                while not received.endswith(last):
                    received += client.recv(1 << 16) or self.fail("it hung up")
                self.assertEqual(received.count(ANSWER), 94)
            sizes.append(self.server.megabytes())
        self.assertLess(sizes[1] - sizes[0], 0.5)

    @unsanitized
    @soak
    def test_the_largest_batches_at_once_stay_within_64_mb(self):
        self.serve(table(50, 3), "--threads", "16")
        body = json.dumps([[20, 50, 1]] * 65536, indent=3)
        with concurrent.futures.ThreadPoolExecutor(16) as pool:
            statuses = set(pool.map(lambda _: self.server.ask("/lookup", body).status, range(48)))
        self.assertLessEqual(statuses, {200, 503})
        self.eventually(200, "/lookup", body)
        self.assertLess(self.server.megabytes("VmHWM"), 64)


main()
