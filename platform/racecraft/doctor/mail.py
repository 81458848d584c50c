from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from racecraft.doctor.findings import Finding, failure

_MENDS = {
    "SMTPAuthentication": "Correct the user and password in RACECRAFT_EMAIL_URL, with special "
    "characters percent-encoded.",
    "AUTH extension|authentication method": "Use smtp+tls:// or smtp+ssl:// in "
    "RACECRAFT_EMAIL_URL, or leave out the user and password if the server wants none.",
    "certificate": "Use the host name that is in the server's certificate. For a private "
    "authority, set SSL_CERT_FILE.",
    "STARTTLS|SSL|Disconnected": "Match the scheme of RACECRAFT_EMAIL_URL to its port: as a rule "
    "smtp to 25, smtp+tls to 587 and smtp+ssl to 465.",
    "SenderRefused|DataError": "Log in as a user that may send as RACECRAFT_EMAIL_FROM.",
    "RecipientsRefused|ValueError": "Correct the address, or let the server relay for this site.",
    "": "Start the mail server, or correct the host and port in RACECRAFT_EMAIL_URL.",
}


def check_mail(recipient: str) -> Finding:
    if not settings.HAS_MAIL:
        detail = "The site has no mail server, so organizers hand out links themselves."
        mend = "Set RACECRAFT_EMAIL_URL and RACECRAFT_EMAIL_FROM."
        return Finding("failed", detail, mend) if recipient else Finding("skipped", detail)
    place = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection() as server:
            if recipient:
                body = "`racecraft doctor` sent this, so the site's mail works."
                server.send_messages([EmailMessage("A test of Racecraft", body, to=[recipient])])
    except (OSError, ValueError) as error:
        return failure(f"Cannot send mail through {place}", error, _MENDS)
    logs_in = settings.EMAIL_HOST_USER and settings.EMAIL_HOST_PASSWORD
    sent = f"It took a mail to {recipient}." if recipient else "--mail-to sends a test mail."
    return Finding("ok", f"{'Logged in' if logs_in else 'Connected'} to {place}. {sent}")
