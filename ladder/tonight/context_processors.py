from typing import Any

from django.http import HttpRequest

from ladder.tonight import night


def night_status(request: HttpRequest) -> dict[str, Any]:
    # Not called here, since few pages need it.
    return {"night_is_on": night.is_on}
