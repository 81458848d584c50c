from django.urls import path

from racecraft.pages.routes import COMPETITION, CONTROL
from racecraft.pages.views import brackets, control, operations, stewarding

urlpatterns = [
    path("operations/", operations.operations, name="operations"),
    path(CONTROL, control.overview, name="control"),
    path(f"{CONTROL}close/", control.close, name="control_close"),
    path(f"{CONTROL}reopen/", control.reopen, name="control_reopen"),
    path(f"{CONTROL}run/<slug:key>/", control.run, name="control_run"),
    path(f"{CONTROL}broadcast/<slug:key>/", control.broadcast, name="control_broadcast"),
    path(f"{CONTROL}pause/<slug:key>/", stewarding.pause, name="control_pause"),
    path(f"{CONTROL}resume/<slug:key>/", stewarding.resume, name="control_resume"),
    path(f"{CONTROL}cancel/<slug:key>/", stewarding.cancel, name="control_cancel"),
    path(f"{CONTROL}disqualify/<int:pk>/", stewarding.disqualify, name="control_disqualify"),
    path(f"{CONTROL}reinstate/<int:pk>/", stewarding.reinstate, name="control_reinstate"),
    path(f"{CONTROL}rejudge/<slug:key>/", stewarding.start_rejudge, name="control_start_rejudge"),
    path(f"{CONTROL}rejudges/<int:pk>/", stewarding.rejudge, name="control_rejudge"),
    path(f"{CONTROL}fix/<slug:key>/", stewarding.fix_venue, name="control_fix_venue"),
    path(f"{CONTROL}end/<slug:key>/", stewarding.end, name="control_end"),
    path(f"{CONTROL}rehearse/", control.rehearse, name="control_rehearse"),
    path(f"{CONTROL}rehearsal/discard/", control.discard, name="control_discard_rehearsal"),
    path(f"{COMPETITION}bracket/<slug:key>/", brackets.bracket, name="bracket"),
    path(
        f"{COMPETITION}bracket/<slug:key>/<int:round>/<int:tie>/",
        brackets.bracket,
        name="bracket_part",
    ),
    path(f"{CONTROL}log/", control.log, name="audit_log"),
    path(f"{CONTROL}retry/", control.retry, name="control_retry"),
    path(f"{CONTROL}release/", control.release, name="control_release"),
    path(f"{CONTROL}publish/", control.publish, name="control_publish"),
]
