"""Doing things as a signed-in player's phone would."""

from django.test import Client

from ladder.models import Match
from ladder.reporting import invitations
from ladder.trail.states import version_of
from tests.club import filled, player, with_a_game

OUTCOMES = {"won": "1", "drew": "0.5", "lost": "0"}


def club_link():
    invitations.create()
    return invitations.live()[-1].path


def own_link(name):
    invitations.create(player(name).pk)
    return invitations.live(player(name).pk)[-1].path


def join(phone, link, **fields):
    return phone.post(link, filled(phone.get(link)) | fields, follow=True)


def phone_of(name):
    phone = Client()
    join(phone, own_link(name))
    return phone


def signed_in_as(phone):
    page = phone.get("/me/")
    return page.context["title"] if page.status_code == 200 else None


def report_form(phone, outcome, opponent, **more):
    taps = {"opponent": player(opponent).pk, "outcome": OUTCOMES[outcome]}
    return with_a_game(filled(phone.get("/me/")) | more) | taps | more


def report(phone, *taps, **more):
    return phone.post("/me/", report_form(phone, *taps, **more), follow=True)


def respond(phone, match, action, seen=None, claim="other"):
    """`seen` is the result as the page showed it, if that is not as it is now."""
    version = version_of(seen or Match.objects.get(pk=match.pk))
    token = filled(phone.get("/me/")).get("csrfmiddlewaretoken", [""])[:1]
    sent = {"action": action, "version": version, "claim": claim, "csrfmiddlewaretoken": token}
    return phone.post(f"/me/results/{match.pk}/", sent, follow=True)


def stored():
    return [str(match) for match in Match.objects.in_replay_order()]
