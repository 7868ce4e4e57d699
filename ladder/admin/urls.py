from django.urls import path
from django.views.generic import RedirectView

from ladder.admin import day_order, merging, record, rungs, starting_values, undoing

admin_urlpatterns = [
    path("record/", record.record, name="record"),
    path("record/choices/", record.remember_choices, name="remember_choices"),
    path("record/stones/", record.stones, name="stones"),
    path("undo/<int:edit_id>/", undoing.undo, name="undo"),
    path("put-back/<int:change_id>/", undoing.restore, name="restore"),
    path("day/<slug:day>/", day_order.day_order, name="day_order"),
    path("merge/<int:player_id>/", merging.merge_with, name="merge"),
    path("starting-values/", starting_values.starting_values, name="starting_values"),
    path("rungs/", rungs.rungs_page, name="rungs"),
    path("opening-order/", RedirectView.as_view(pattern_name="admin:rungs")),
]
