from django.urls import path

from ladder.events import admin_views, trf_views, views

urlpatterns = [
    path("events/", views.event_list, name="events"),
    path("events/<str:slug>/", views.event, name="event"),
]

admin_urlpatterns = [
    path("events/", admin_views.event_list, name="events"),
    path("new-event/", admin_views.new_event, name="new_event"),
    path("events/<str:slug>/", admin_views.event_page, name="event"),
    path("events/<str:slug>/delete/", admin_views.delete_event, name="delete_event"),
    path("events/<str:slug>/trf/", trf_views.report_page, name="event_trf"),
]
