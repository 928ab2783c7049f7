"""Starting the API, the workers or both under one supervisor."""

import logging
from collections.abc import Sequence

from sqlalchemy.exc import DatabaseError

from core.errors import InputError
from core.store.errors import SchemaError
from core.store.store import Store
from service.app import create_app
from service.server import Server, listen
from workers.broker import Broker
from workers.crew import Crew
from workers.logs import set_up_logs
from workers.settings import Settings
from workers.supervisor import Child, Supervisor

log = logging.getLogger(__name__)


def open_migrated(settings: Settings) -> Store:
    try:
        store = settings.open_store()
        store.database.migrate()
    except SchemaError as error:
        raise InputError(str(error)) from error
    except ImportError as error:
        raise InputError(
            f"{error}. PostgreSQL needs the `postgres` extra of verbsense, and S3 the `s3` extra."
        ) from error
    except OSError as error:
        raise InputError(f"The data folder cannot be used: {error}. Choose another with --data-dir.") from error
    except DatabaseError as error:
        raise InputError(f"The database cannot be used: {error.orig}") from error
    return store


def launch(settings: Settings, address: tuple[str, int] | None, queues: Sequence[str]) -> None:
    """Serve the API at `address`, if there is one, and work on `queues`, until a signal says to stop."""
    set_up_logs(settings)
    listener = listen(*address, settings) if address else None
    store, broker = open_migrated(settings), Broker(settings)
    supervisor = Supervisor(before_fork=store.database.disconnect)
    if listener:
        app = create_app(settings, store, broker)
        log.info("loading the default model")
        app.extensions["readiness"].prepare()

        def serve(_name: str) -> None:
            Server(app, listener, settings, after_fork=supervisor.follow).run()

        supervisor.children.append(Child("API", serve, settings.grace_seconds + 2))
        supervisor.on_start.append(lambda child: None if child.run is serve else listener.close())
        host, port = listener.getsockname()[:2]
        log.info("serving at http://%s:%s", f"[{host}]" if ":" in host else host, port)
    if queues:
        Crew(settings, store, broker, queues).join(supervisor)
        log.info("working on the queues %s", ", ".join(queues))
    supervisor.run()
