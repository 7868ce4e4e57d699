"""What a phone downloads before it has anything in its cache."""

import pytest

from tests.browser.visiting import assert_accessible

pytestmark = pytest.mark.usefixtures("demo_club")

PAINTED = """() => new Promise((painted) => {
    new PerformanceObserver(() => painted()).observe({type: "paint", buffered: true});
})"""
SHIFTS = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().map((shift) => shift.value);
}"""


def test_the_standings_and_all_their_files_are_under_100_kb(phone, client):
    paths = []
    phone.on("request", lambda request: paths.append(request.url))
    phone.goto("/", wait_until="networkidle")
    replies = [client.get(path, headers={"accept-encoding": "gzip"}) for path in set(paths)]
    assert {reply.status_code for reply in replies} == {200}
    assert sum(len(reply.getvalue()) for reply in replies) < 100_000


def test_fonts_that_come_late_move_nothing(phone):
    held = []
    phone.route("**/*.woff2", lambda route: held.append(route))
    phone.goto("/", wait_until="domcontentloaded")
    phone.evaluate(PAINTED)
    assert len(held) == 2
    for route in held:
        route.continue_()
    phone.wait_for_load_state("networkidle")
    assert phone.evaluate(SHIFTS) == []
    assert_accessible(phone)
