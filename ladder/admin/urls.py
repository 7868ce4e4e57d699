from django.urls import path

from ladder.admin import day_order, games, merging, opening_order, record, undoing

admin_urlpatterns = [
    path("record/", record.record, name="record"),
    path("record/choices/", record.remember_choices, name="remember_choices"),
    path("undo/<int:edit_id>/", undoing.undo, name="undo"),
    path("put-back/<int:change_id>/", undoing.restore, name="restore"),
    path("day/<slug:day>/", day_order.day_order, name="day_order"),
    path("merge/<int:player_id>/", merging.merge_with, name="merge"),
    path("games/", games.games_page, name="games"),
    path("opening-order/", opening_order.opening_order, name="opening_order"),
]
