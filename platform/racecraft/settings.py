"""Django settings. They follow from the environment: the data folder, address and servers."""

import os

from racecraft.assets import ASSETS
from racecraft.configuration import backends
from racecraft.configuration.address import Address
from racecraft.configuration.datafolder import DataFolder
from racecraft.configuration.deploy_checks import silenced_checks
from racecraft.configuration.integrations import mail_settings, sso_settings
from racecraft.configuration.logs import logging_settings

_folder = DataFolder.from_environment()
_address = Address.from_environment()

DATA_DIR = _folder.path
SECRET_KEY = backends.given_secret_key() or _folder.secret_key()
DEBUG = False

PUBLIC_URL = _address.public_url
SITE_URL = _address.url(int(os.environ.get("RACECRAFT_PORT", "8000")))  # for links in mail
ALLOWED_HOSTS = _address.allowed_hosts()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _address.is_https
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _address.is_https else 0
SILENCED_SYSTEM_CHECKS = silenced_checks(_address)
SIGNUP_OPEN_BY_DEFAULT = _address.is_loopback

_mail, _sso = mail_settings(), sso_settings()
globals().update(_mail)
HAS_MAIL = bool(_mail)
SSO_NAME = _sso["SSO_NAME"]  # empty without single sign-on
SSO_ADMITS_EVERYONE = _sso["SSO_ADMITS_EVERYONE"]
SOCIALACCOUNT_PROVIDERS = _sso["SOCIALACCOUNT_PROVIDERS"]

INSTALLED_APPS = [
    "racecraft",
    "racecraft.accounts",
    "racecraft.pages",
    "competitions.contests",
    "competitions.entries",
    "competitions.files",
    "competitions.mail",
    "competitions.matches",
    "competitions.matches.live",
    "competitions.shows",
    "competitions.standings",
    "competitions.teams",
    "ninja",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "racecraft.pipeline.guards.SecurityHeaders",
    "servestatic.middleware.ServeStaticMiddleware",
    "racecraft.pipeline.turnstile.Turnstile",
    "racecraft.pipeline.pooling.GivesBackConnection",
    "racecraft.pipeline.outages.Outages",
    "racecraft.api.errors.JsonErrors",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "racecraft.pipeline.limits.PageUploads",
]

ROOT_URLCONF = "racecraft.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "racecraft.accounts.context_processors.signup",
            ],
        },
    },
]

DATABASES = {"default": backends.database_settings(_folder)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = backends.redis_url()  # empty on a site of one machine
CACHES = {"default": backends.cache_settings()}

STORAGES = {
    "default": backends.storage_settings(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = backends.files_folder(_folder)
PRACTICE_REPLAY_DAYS = backends.practice_replay_days()  # None keeps them for ever
FILE_UPLOAD_MAX_MEMORY_SIZE = 128 * 1024  # for each of thousands of connections
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
# ES modules import each other by plain names, so browsers must ask whether a file has changed.
SERVESTATIC_MAX_AGE = 0

TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
# An unconfirmed address holds nobody up. `accounts.addresses` asks to confirm it.
ACCOUNT_EMAIL_VERIFICATION = "none"
# Anyone can type an address, and that must not keep its owner from using it.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_ADAPTER = "racecraft.accounts.adapter.AccountAdapter"
# A whole class may sign up from behind one address in the same minute.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "240/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "reset_password": "120/m/ip,3/10m/key",
    "reset_password_from_key": "120/m/ip",
    "manage_email": "10/h/user",
}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
PASSWORD_RESET_TIMEOUT = 2 * 3600
SOCIALACCOUNT_ADAPTER = "racecraft.accounts.adapter.SsoAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

globals().update(backends.broker_settings(_folder))
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # only to silence its warning
# A pool kills a process that has not started by then, and ours first load the kernels.
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

METRICS_TOKEN = os.environ.get("RACECRAFT_METRICS_TOKEN", "").strip()  # without one, no /metrics
LOGGING = logging_settings()
LOGGING_CONFIG = "racecraft.configuration.logs.configure"
