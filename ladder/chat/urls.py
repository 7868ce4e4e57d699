from django.urls import path

from ladder.chat import admin_views

admin_urlpatterns = [
    path("test-chat/", admin_views.test_chat, name="test_chat"),
    path("dismiss-lost-posts/", admin_views.dismiss_losses, name="dismiss_lost_posts"),
]
