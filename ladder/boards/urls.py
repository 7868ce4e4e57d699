from django.urls import path

from ladder.boards import (
    admin_embed,
    challenge,
    embed,
    forecasts,
    history,
    players,
    rivals,
    rules,
    standings,
    titles,
)

urlpatterns = [
    path("", standings.standings, name="standings"),
    path("monthly/", titles.monthly, name="monthly"),
    path("season/", titles.season, name="season"),
    path("season/review/", titles.review, name="review"),
    path("challenge/", challenge.challenge, name="challenge"),
    path("champions/", titles.champions, name="champions"),
    path("most-wins/", standings.most_wins, name="most-wins"),
    path("win-rate/", standings.win_rate, name="win-rate"),
    path("head-to-head/", rivals.head_to_head, name="head-to-head"),
    path("compare/", rivals.compare, name="compare"),
    path("history/", history.history, name="history"),
    path("results/<int:result_id>/", history.result, name="result"),
    path("players/<str:slug>/", players.player, name="player"),
    path("forecasts/", forecasts.forecasts, name="forecasts"),
    path("rules/", rules.rules, name="rules"),
    path("embed/", embed.embed, name="embed"),
]

admin_urlpatterns = [path("embed/", admin_embed.embed_page, name="embed")]
