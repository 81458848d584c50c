from secrets import token_hex

from django.conf import settings
from kombu import Producer

from racecraft.celery import app
from racecraft.configuration.datafolder import DataFolder
from racecraft.doctor.findings import Finding, failure
from racecraft.doctor.surroundings import DISK_MENDS

_REDIS_MENDS = {
    "Authentication|password": "Correct the password in REDIS_URL.",
    "DB index": "End REDIS_URL with the number of a database that the server has, such as /0.",
    "read.?only": "Point REDIS_URL at the primary server, not at a replica.",
    "maxmemory": "Raise the server's maxmemory.",
    "MISCONF": "Let the server write its snapshots, or turn them off: the site needs none.",
    "permission": "Let the user of REDIS_URL run every command on every key.",
    "": "Start Redis, or correct the host and port in REDIS_URL. Its `bind` and any firewall must "
    "let this machine in.",
}


def check_broker() -> Finding:
    """Through the workers' transport, but on a queue that none of them reads."""
    place = settings.REDIS_URL or DataFolder(settings.DATA_DIR).queue
    own_mend = f"Make {place} a folder that the site's user can write to. It may be empty."
    mends = _REDIS_MENDS if settings.REDIS_URL else DISK_MENDS | {"": own_mend}
    queue = f"doctor-{token_hex(8)}"
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            channel = broker.default_channel
            Producer(channel).publish(queue, routing_key=queue)
            message = channel.basic_get(queue, no_ack=True)
    except Exception as error:  # each transport has its own
        return failure(f"Cannot pass a message through {place}", error, mends)
    if not message or message.payload != queue:
        return Finding("failed", f"A message was lost in {place}.", mends[""])
    return Finding("ok", f"A message went through {place} and came back.")
