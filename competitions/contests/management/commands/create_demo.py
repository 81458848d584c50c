from django.core.management.base import BaseCommand

from competitions.contests.creation import create_demos


class Command(BaseCommand):
    help = "Create the demo competition, unless it exists. Workers then run and publish it."

    def handle(self, *args: object, verbosity: int = 1, **options: object) -> None:
        for demo in create_demos():
            if verbosity:
                self.stdout.write(f"Created the demo competition {demo.slug}.")
