"""One check worker of `racecraft up`."""

import django
from django.core.management import call_command

from racecraft.launcher.children import end_with_launcher, exit_quickly

if __name__ == "__main__":
    end_with_launcher()
    exit_quickly()
    django.setup()
    call_command("check_uploads")
