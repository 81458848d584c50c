"""The Celery app that every `shared_task` is sent through and run by."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "racecraft.settings")

app = Celery("racecraft")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
