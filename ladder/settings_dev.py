"""The settings of `make dev`. No environment variable can turn DEBUG on for a real club."""

from ladder.settings import *  # noqa: F403
from ladder.settings import MIDDLEWARE

DEBUG = True
# runserver reads each static file afresh, where WhiteNoise would remember its length.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.startswith("whitenoise")]
