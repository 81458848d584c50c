from django.apps import AppConfig


class RacecraftConfig(AppConfig):
    name = "racecraft"

    def ready(self) -> None:
        from racecraft.celery import app

        # Views run in threads, and Celery's current app is per thread.
        app.set_default()
