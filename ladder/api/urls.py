from django.urls import path

from ladder.api import views

urlpatterns = [
    path("api/results/", views.add_result, name="api-results"),
    path("api/results/<int:result_id>/", views.take_back, name="api-result"),
]
