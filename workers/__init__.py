"""The Celery app, the job lifecycle and the tasks."""
