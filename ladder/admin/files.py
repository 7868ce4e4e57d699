"""What an admin can download."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse

from ladder import clock, loader
from ladder.admin.pages import CORRECT
from ladder.importing.exporting import export


def attachment(filename: str, content_type: str = "text/csv; charset=utf-8") -> HttpResponse:
    disposition = f'attachment; filename="{filename}"'
    return HttpResponse(content_type=content_type, headers={"Content-Disposition": disposition})


@permission_required(CORRECT, raise_exception=True)
def export_results(request: HttpRequest) -> HttpResponse:
    response = attachment(f"results-{clock.today()}.csv")
    with loader.snapshot():
        export(response)
    return response
