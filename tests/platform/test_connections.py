"""How clients that keep their connections are shared among the API's processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Event

from tests.harness import Service, until

CLIENTS = 8


def holders(service):
    """The number of open client connections of each process that has any."""
    counts = {
        process: sum(
            each.status == "ESTABLISHED" and each.laddr.port == service.port for each in process.net_connections()
        )
        for process in service.family()
    }
    return {process: count for process, count in counts.items() if count}


def connect(service):
    return ask(HTTPConnection("127.0.0.1", service.port, timeout=60))


def ask(connection):
    connection.request("GET", "/healthz")
    reply = connection.getresponse()
    assert (reply.status, bool(reply.read())) == (200, True)
    return connection


def test_busy_clients_move_to_a_process_that_came_late(tmp_path):
    done = Event()

    def keep_asking(connection):
        with closing(connection):
            while not done.is_set():
                ask(connection)

    with Service(tmp_path, api_processes=2) as service, ThreadPoolExecutor(CLIENTS) as pool:
        until(lambda: not holders(service))
        with closing(connect(service)):
            (late,) = holders(service)
        until(lambda: not holders(service))
        late.suspend()
        try:
            connections = [connect(service) for _ in range(CLIENTS)]
            assert late not in holders(service)
        finally:
            late.resume()
        clients = [pool.submit(keep_asking, connection) for connection in connections]
        try:
            until(lambda: holders(service).get(late, 0) >= CLIENTS // 2 - 1, seconds=30)
        finally:
            done.set()
        assert [client.exception() for client in clients] == [None] * CLIENTS
