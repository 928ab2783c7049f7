"""The Celery app, and the one message that it carries: "look at this queue"."""

import logging
from collections.abc import Mapping

from celery import Celery

from core.store.jobs import QUEUES
from workers.embedded import ends_of
from workers.settings import Settings

TASK = "verbsense.work"

log = logging.getLogger(__name__)


class Broker:
    def __init__(self, settings: Settings) -> None:
        self.embedded = settings.broker_url is None
        self.celery = Celery("verbsense", set_as_current=False, fixups=[])
        self.celery.conf.update(
            broker_url=settings.broker_url or "memory://localhost",
            broker_transport_options={"visibility_timeout": settings.visibility_seconds},
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_channel_error_retry=True,
            task_ignore_result=True,
            task_acks_late=True,  # With no prefetch, this keeps a busy worker from taking an idle one's message.
            worker_prefetch_multiplier=1,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=not self.embedded,
        )
        if self.embedded:
            self.celery.conf.broker_transport = "workers.embedded:Transport"
            for queue in QUEUES:
                ends_of(queue)

    def wake(self, counts: Mapping[str, int]) -> bool:
        """Call that many workers to each queue. If the broker is away, say so; the supervisors call again later."""
        if not counts:
            return True
        hasty = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}
        try:
            with self.celery.connection_for_write(transport_options=hasty) as connection:
                for queue, count in counts.items():
                    for _ in range(min(count, 64)):
                        self.celery.send_task(
                            TASK, [queue], queue=queue, connection=connection, retry=False, ignore_result=True
                        )
        except Exception as error:  # Each transport has its own kinds.
            log.warning("The broker cannot be reached, so jobs wait: %s", error)
            return False
        return True
