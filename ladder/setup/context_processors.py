from typing import Any

from django.http import HttpRequest

from ladder.setup import first_admin


def first_admin_status(request: HttpRequest) -> dict[str, Any]:
    # Not called here, since few pages need it.
    return {"needs_first_admin": first_admin.is_needed}
