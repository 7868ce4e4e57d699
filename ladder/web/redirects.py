"""Sending a visitor on to another address of this site."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def within_site(address: str, otherwise: str) -> HttpResponse:
    ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    return redirect(address if ours else otherwise)


def moved_to(request: HttpRequest, page: str, slug: str) -> HttpResponse:
    """Go on from something's old address to its present one, with the same parameters."""
    return redirect(reverse(page, args=[slug], query=request.GET))
