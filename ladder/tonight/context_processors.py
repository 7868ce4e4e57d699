from typing import Any

from django.http import HttpRequest

from ladder import nights


def night_status(request: HttpRequest) -> dict[str, Any]:
    # Not called here, since few pages need it.
    return {"night_is_on": nights.is_on}
