import json
from threading import Event

import pytest
import requests

from ladder.chat import posting


class Chats:
    """Stands in for the network, so that no request leaves this machine."""

    def __init__(self):
        self.payloads, self.statuses, self.answering = [], [], Event()
        self.answering.set()

    def send(self, request, **options):
        assert self.answering.wait(30)
        status = self.statuses.pop(0) if self.statuses else 200
        if not status:
            raise requests.ConnectionError(f"No route to {request.url}")
        self.payloads.append(json.loads(request.body))
        response = requests.Response()
        response.status_code, response._content = status, b"ok"
        return response

    def heard(self):
        posting.wait()
        posts, self.payloads = [one["message"] for one in self.payloads], []
        return posts


@pytest.fixture
def chats(settings, monkeypatch, transactional_db):
    network = Chats()
    monkeypatch.setattr("requests.adapters.HTTPAdapter.send", network.send)
    monkeypatch.setattr(posting, "SECONDS_BEFORE_RETRIES", (0, 0))
    settings.CHAT_URLS, settings.SITE_URL = ["json://127.0.0.1:9/hush"], "https://club.example"
    yield network
    network.answering.set()
    posting.wait()
