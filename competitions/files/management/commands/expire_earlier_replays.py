from django.core.management.base import BaseCommand
from django.utils import timezone

from competitions.files.lifetimes import EXPIRING_KINDS
from competitions.matches.models import Result
from simulation.names import counted


class Command(BaseCommand):
    help = (
        "Let the practice replays that were stored before replays could expire do so too. "
        "Their time starts now."
    )

    def handle(self, *args: object, **options: object) -> None:
        earlier = Result.objects.filter(
            replay_wanted_at=None, match__kind__in=EXPIRING_KINDS, match__airings=None
        )
        count = earlier.exclude(replay="").update(replay_wanted_at=timezone.now())
        self.stdout.write(f"{counted(count, 'more replay')} may now expire.")
