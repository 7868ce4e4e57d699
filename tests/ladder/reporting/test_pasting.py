import pytest

from tests.club import filled, round_robin, words
from tests.ladder.reporting.playing import club_link, join, own_link, signed_in_as

NOT_OURS = "That is not a join link for this site."


def paste(phone, text):
    return phone.post("/me/link/", filled(phone.get("/me/")) | {"link": text})


@pytest.mark.parametrize("text", ["http://testserver{}", "Join us (https://TESTSERVER{}). Bye"])
def test_a_pasted_link_signs_the_phone_in(client, text):
    link = own_link("Ada")
    assert paste(client, text.format(link))["Location"] == link
    assert signed_in_as(client) is None
    join(client, link)
    assert signed_in_as(client) == "Ada"


def test_a_link_may_have_the_sites_other_name_and_keeps_only_its_key(client, settings):
    settings.SITE_URL, link = "https://club.example", club_link()
    pasted = f"https://club.example{link}&next=//elsewhere.example"
    assert paste(client, pasted)["Location"] == link


@pytest.mark.parametrize(
    "text",
    [
        "https://elsewhere.example{}",
        "//elsewhere.example{}",
        "https://testserver@elsewhere.example{}",
        "https://testserver.elsewhere.example{}",
        "http://testserver/admin{}",
        "http://testserver/join/",
        "http://[{}",
        "hello",
    ],
)
def test_any_other_address_leads_nowhere(client, text):
    page = paste(client, text.format(club_link()))
    assert page.status_code == 200
    assert NOT_OURS in words(page)


@pytest.mark.parametrize("key", ["used", "%00%ff"])
def test_a_link_that_no_longer_works_says_so_beside_the_field(client, key):
    page = paste(client, f"http://testserver/join/?key={key}")
    assert page.context["form"].errors["link"][0].startswith("It has expired")


def test_the_standings_lead_there_only_while_there_is_a_link_to_paste(client):
    round_robin()
    assert "/me/link/" not in client.get("/").text
    link = club_link()
    assert "/me/link/" in client.get("/").text
    join(client, link, name="Zoë")
    assert "/me/link/" not in client.get("/").text
