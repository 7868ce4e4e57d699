import asyncio
import socket
import threading

import nostr_sdk
import pytest

from ladder.nostr import relays
from ladder.nostr.signing import Authority

SECRET = "11" * 32


@pytest.fixture(autouse=True)
def authority(settings, monkeypatch):
    monkeypatch.setattr(relays, "WAITS", (0.01, 0.01))
    settings.NOSTR_SECRET_KEY = SECRET
    return Authority(SECRET)


class LoopbackRelay:
    """nostr-sdk's relay, on a port that stays its own while it is stopped."""

    def __init__(self, loop):
        self.loop, self.running = loop, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"

    def _wait_for(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(10)

    def start(self, per_minute=1_000_000, page=500, difficulty=0):
        limit = nostr_sdk.RateLimit(max_reqs=100, notes_per_minute=per_minute)
        builder = nostr_sdk.LocalRelayBuilder().addr("127.0.0.1").port(self.port).rate_limit(limit)
        builder = builder.max_filter_limit(page)
        self.running = (builder.min_pow(difficulty) if difficulty else builder).build()
        self._wait_for(self.running.run())
        return self.url

    def stop(self):
        if self.running:
            self.running.shutdown()


@pytest.fixture
def new_relay():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    made = []
    yield lambda: made.append(LoopbackRelay(loop)) or made[-1]
    for relay in made:
        relay.stop()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
