"""Calling the API as a script would."""

from django.test import Client

TOKEN = "k7Qm2vX9pL4tR8wZ1nB6cY3d"
RESULTS = "/api/results/"


def send(body, key=None, token=TOKEN):
    headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
    script = Client(enforce_csrf_checks=True)
    return script.post(RESULTS, body, content_type="application/json", headers=headers)


def post(key=None, **fields):
    return send({"player_a": "Ada", "player_b": "Bo", "result": 1} | fields, key)


def take_back(result_id):
    return Client().delete(f"{RESULTS}{result_id}/", headers={"Authorization": f"Bearer {TOKEN}"})
