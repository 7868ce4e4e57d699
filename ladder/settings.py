"""One settings file for every way of running. What varies comes from the environment."""

from pathlib import Path

from ladder import environment
from ratings.systems import SYSTEMS

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
# A wheel carries templates/ and static/ inside the package.
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE

DATA_DIR = environment.data_dir(PACKAGE.parent / "data")
CLUB_NAME = environment.text("CLUB_NAME", "Club Ladder")
RULES = environment.rules()
RATING_SYSTEM = environment.choice("RATING_SYSTEM", list(SYSTEMS))
NOSTR_AUTHORITY = environment.nostr_authority()
NOSTR_RELAYS = environment.nostr_relays()
TIME_ZONE = environment.time_zone()
DATABASES = {"default": environment.database(DATA_DIR)}
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = [*environment.words("ALLOWED_HOSTS"), "localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.auth",
    "ladder",
    "ladder.trail",
    "ratings",
    "ladder.apps.ClubAdminConfig",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "ladder.urls"
WSGI_APPLICATION = "ladder.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "ladder.templatetags.figures",
                "ladder.templatetags.controls",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ladder.views.layout.context",
            ],
        },
    }
]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
LANGUAGE_CODE = "en-gb"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Files are served from where they lie, so no deploy depends on collectstatic having run.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

# An import's file rides in a form field from preview to confirmation.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10_000_000

LOGIN_REDIRECT_URL = "admin:index"
LOGIN_URL = "admin:login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
