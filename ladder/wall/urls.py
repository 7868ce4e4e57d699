from django.urls import path

from ladder.wall import views

urlpatterns = [path("tv/", views.wall, name="wall")]
