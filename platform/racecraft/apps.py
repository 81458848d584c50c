from django.apps import AppConfig
from django.core import checks

from racecraft.configuration.deploy_checks import plain_http


class RacecraftConfig(AppConfig):
    name = "racecraft"

    def ready(self) -> None:
        from racecraft.celery import app
        from racecraft.keeping.last_ids import keep_through_migrations

        # Views run in threads, and Celery's current app is per thread.
        app.set_default()
        keep_through_migrations()
        checks.register(plain_http, checks.Tags.security, deploy=True)
