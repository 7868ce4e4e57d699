from django.contrib import admin
from django.urls import path

from ladder.admin import registry  # noqa: F401
from ladder.views import (
    access,
    boards,
    challenge,
    forecasts,
    history,
    joining,
    language,
    layout,
    manifest,
    me,
    players,
    rivals,
    rules,
    setup,
    titles,
    tonight_actions,
    wall,
)

urlpatterns = [
    path("", boards.standings, name="standings"),
    path("monthly/", titles.monthly, name="monthly"),
    path("season/", titles.season, name="season"),
    path("season/review/", titles.review, name="review"),
    path("challenge/", challenge.challenge, name="challenge"),
    path("champions/", titles.champions, name="champions"),
    path("most-wins/", boards.most_wins, name="most-wins"),
    path("win-rate/", boards.win_rate, name="win-rate"),
    path("head-to-head/", rivals.head_to_head, name="head-to-head"),
    path("compare/", rivals.compare, name="compare"),
    path("history/", history.history, name="history"),
    path("results/<int:result_id>/", history.result, name="result"),
    path("players/<str:slug>/", players.player, name="player"),
    path("forecasts/", forecasts.forecasts, name="forecasts"),
    path("rules/", rules.rules, name="rules"),
    path("tv/", wall.wall, name="wall"),
    path("tonight/", tonight_actions.tonight, name="tonight"),
    path("join/", joining.join, name="join"),
    path("me/", me.me, name="me"),
    path("me/results/<int:result_id>/", me.respond, name="respond"),
    path("me/devices/", me.add_device, name="add-device"),
    path("me/sign-out/", me.sign_out, name="sign-out"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("language/<slug:code>/", language.language, name="language"),
    path("passcode/", access.passcode, name="passcode"),
    path("robots.txt", access.robots),
    path("setup/<str:token>/", setup.setup, name="setup"),
    path("favicon.ico", access.favicon),
    path("admin/", admin.site.urls),
]

handler400 = layout.bad_request
handler403 = layout.forbidden
handler404 = layout.not_found
handler500 = layout.server_error
