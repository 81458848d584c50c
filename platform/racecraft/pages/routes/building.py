from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import baselines, competition, configuration, creation, stages, venues

STAGE = f"{CONTROL}stages/<slug:key>/"

urlpatterns = [
    path(f"{CONTROL}settings/", configuration.settings, name="control_settings"),
    path(f"{CONTROL}settings/organizers/", configuration.organizers, name="control_organizers"),
    path(f"{CONTROL}settings/clone/", creation.clone, name="control_clone"),
    path(f"{CONTROL}settings/delete/", creation.delete, name="control_delete"),
    path(f"{CONTROL}stages/", stages.overview, name="control_stages"),
    path(f"{CONTROL}stages/new/", stages.add, name="control_stage_add"),
    path(f"{STAGE}edit/", stages.edit, name="control_stage_edit"),
    path(f"{STAGE}move/<int:index>/", stages.move, name="control_stage_move"),
    path(f"{STAGE}remove/", stages.remove, name="control_stage_remove"),
    path(f"{CONTROL}venues/", venues.overview, name="control_venues"),
    path(f"{CONTROL}baselines/", baselines.overview, name="control_baselines"),
    path(COMPETITION, competition.overview, name="competition"),
    path(f"{COMPETITION}venues/<int:pk>.png", competition.venue_picture, name="venue_picture"),
    path("new/", creation.create, name="competition_create"),
]
