from django.urls import path

from ladder.tonight import actions

urlpatterns = [
    path("tonight/", actions.tonight, name="tonight"),
]
