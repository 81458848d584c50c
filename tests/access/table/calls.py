"""The API."""

from tests.access import given
from tests.access.rules import (
    ANY_ACCOUNT,
    AS_A_VISITOR,
    EVERYBODY,
    HIDDEN,
    ITS_ORGANIZERS,
    ITS_OWNER,
    ITS_TEAM,
    NOT_PUBLIC,
    ORGANIZERS,
    OWNER,
    PRIVATE_MATCH,
    REJUDGED_MATCH,
    SITE_ORGANIZERS,
    TEAM,
    TEAM_ALONE,
    TEAMS,
    Rule,
    delete,
    get,
    patch,
    post,
    put,
)
from tests.access.table.pages import CLASS_LIST, CONTROLLER, REASON, TRACK

API = "/api/v1"
CUP = f"{API}/competitions/cup"
ENTRY = f"{API}/entries/{{entry}}"
FINAL = f"{CUP}/stages/stage-2"
REJUDGE = f"{CUP}/rejudges/{{rejudge}}"
TEAM_INVITATION = f"{CUP}/team/invitations/{{team_invitation}}"

NEW = {"title": "Another cup", "slug": "another"}
NEXT_HIDDEN = {"is_hidden": True, "index": 1}
CHAIR = Rule(("organizer",)).excepting(["other organizer"], 409)
MEMBERS = Rule(TEAM, others=404).excepting(ORGANIZERS, 403)

ON_SITE = [
    get(f"{API}/", EVERYBODY, gives=404),
    get(f"{API}/docs", EVERYBODY),
    get(f"{API}/openapi.json", EVERYBODY),
    get(f"{API}/disciplines", EVERYBODY),
    get(f"{API}/templates", EVERYBODY),
    get(f"{API}/stage-kinds", EVERYBODY),
    get(f"{API}/competitions", EVERYBODY),
    get(f"{API}/competitions?group=mine", EVERYBODY),
    post(
        f"{API}/competitions", SITE_ORGANIZERS, NEW | {"discipline": "circuit", "template": "blank"}
    ),
    get(f"{API}/me", ANY_ACCOUNT),
    get(f"{API}/me/tokens", ANY_ACCOUNT),
    delete(f"{API}/me/tokens/{{token}}", OWNER),
    get(f"{API}/operations", SITE_ORGANIZERS),
    get(f"{API}/people", SITE_ORGANIZERS),
    post(f"{API}/people/{{guest}}/promote", SITE_ORGANIZERS),
    post(f"{API}/people/{{guest}}/demote", CHAIR, once=given.guest_promoted),
    post(f"{API}/people/{{guest}}/reset-link", CHAIR),
    put(f"{API}/signup", SITE_ORGANIZERS, {"is_open": False}),
    get(f"{API}/invitations", ANY_ACCOUNT),
    post(f"{API}/invitations", SITE_ORGANIZERS, {"note": "Class"}),
    delete(f"{API}/invitations/{{invitation_id}}", Rule(("organizer",), others=404)),
    get(f"{API}/me/export", ANY_ACCOUNT),
    post(f"{API}/join/{{join_link}}", ANY_ACCOUNT.excepting(TEAMS, 200)),
    post(f"{API}/join/person/{{personal_link}}", ANY_ACCOUNT),
]

WATCHING = [
    get(CUP, EVERYBODY),
    get(f"{CUP}/stages", EVERYBODY),
    get(FINAL, EVERYBODY),
    get(f"{CUP}/stages/practice/table", EVERYBODY),
    get(f"{CUP}/entrants", EVERYBODY),
    get(f"{CUP}/venues", EVERYBODY),
    get(f"{CUP}/venues/{{venue}}", EVERYBODY),
    get(f"{CUP}/venues/{{venue}}/picture", EVERYBODY),
    get(f"{CUP}/venues/{{hidden_venue}}", HIDDEN),
    get(f"{CUP}/venues/{{hidden_venue}}/picture", HIDDEN),
    get(f"{CUP}/matches", EVERYBODY),
    get(f"{CUP}/matches?stage=stage-1&venue={{hidden_venue}}&entry={{entry}}", EVERYBODY),
    get(f"{CUP}/practice", EVERYBODY),
    get(f"{CUP}/standings", EVERYBODY),
    get(f"{CUP}/head-to-head?first={{team}}&second={{rival_team}}&stage=stage-1", EVERYBODY),
    get(f"{CUP}/ranks?entrant={{team}}&entrant={{rival_team}}", EVERYBODY),
    get(f"{CUP}/publications", EVERYBODY),
    get(f"{CUP}/publications/{{publication}}?stage=stage-1", EVERYBODY),
    get(f"{CUP}/publications/{{publication}}/moves", EVERYBODY),
    get(f"{CUP}/publications/{{publication}}/export", EVERYBODY),
    get(f"{CUP}/archive", HIDDEN),
    get(f"{FINAL}/bracket", HIDDEN, once=given.knockout_running),
    get(f"{API}/matches/{{check}}", PRIVATE_MATCH),
    get(f"{API}/matches/{{check}}/replay", PRIVATE_MATCH),
    get(f"{API}/matches/{{practice}}", EVERYBODY),
    get(f"{API}/matches/{{practice}}/replay", EVERYBODY),
    get(f"{API}/matches/{{practice}}/seats/0/telemetry", Rule((*TEAM, *ORGANIZERS))),
    get(f"{API}/matches/{{practice}}/seats/0/output", Rule((*TEAM, *ORGANIZERS))),
    get(f"{API}/matches/{{trial}}/seats/0/telemetry", ITS_ORGANIZERS),
    get(f"{API}/matches/{{trial}}/seats/0/output", ITS_ORGANIZERS),
    get(f"{CUP}/ghosts?run={{practice}}", EVERYBODY),
    get(f"{CUP}/ghosts?run={{trial}}", Rule(ORGANIZERS, anonymous=422, others=422)),
    get(f"{CUP}/stages/stage-1/ghosts?venue={{hidden_venue}}", EVERYBODY),
    get(f"{API}/matches/{{final}}", EVERYBODY),
    get(f"{API}/matches/{{final}}/replay", HIDDEN),
    get(f"{API}/matches/{{rejudged}}", REJUDGED_MATCH),
    get(f"{API}/matches/{{rejudged}}/replay", REJUDGED_MATCH),
    get(f"{API}/matches/{{check}}/offline", PRIVATE_MATCH),
    get(f"{API}/matches/{{practice}}/offline", EVERYBODY),
    get(f"{API}/matches/{{final}}/offline", HIDDEN),
    get(f"{API}/matches/{{check}}/embed", NOT_PUBLIC),
    get(f"{API}/matches/{{practice}}/embed", AS_A_VISITOR),
    get(f"{API}/matches/{{final}}/embed", NOT_PUBLIC),
]

ENTERING = [
    get(f"{CUP}/kit", EVERYBODY),
    get(f"{CUP}/starter", EVERYBODY),
    get(f"{CUP}/allowance", ANY_ACCOUNT),
    get(f"{CUP}/entries", ANY_ACCOUNT),
    post(f"{CUP}/entries", ANY_ACCOUNT, CONTROLLER, once=given.reopened),
    get(ENTRY, ITS_TEAM),
    get(f"{ENTRY}/practice", ITS_TEAM),
    get(f"{ENTRY}/code", ITS_TEAM),
    get(f"{ENTRY}/comparison/{{older_entry}}", ITS_TEAM),
    put(f"{ENTRY}/class", MEMBERS, {"class_name": "Controller"}, once=given.undecided),
    put(f"{ENTRY}/choice", MEMBERS, once=given.reopened),
    delete(f"{ENTRY}/choice", MEMBERS, once=given.chosen),
    get(f"{CUP}/trials", ANY_ACCOUNT, once=given.tried),
    post(f"{CUP}/trials", ANY_ACCOUNT, given.FILES, once=given.reopened),
    get(f"{API}/trials/{{tried}}", TEAM_ALONE, once=given.tried),
    get(f"{API}/trials/{{tried}}/files", TEAM_ALONE, once=given.tried),
    get(f"{CUP}/opponents", ANY_ACCOUNT),
    get(f"{CUP}/challenges", ANY_ACCOUNT),
    post(
        f"{CUP}/challenges",
        Rule(TEAM, others=409).excepting(["rival"], 422),
        {"opponent": "{rival_team}", "venue": "{venue}"},
        once=given.reopened,
    ),
]

TEAMING = [
    get(f"{CUP}/team", Rule(TEAMS, others=404)),
    post(f"{CUP}/team", ANY_ACCOUNT.excepting(TEAMS, 409), {"name": "Fresh"}, once=given.reopened),
    post(f"{CUP}/team/leave", ANY_ACCOUNT.excepting(["rival"], 409), once=given.reopened),
    get(f"{CUP}/team/invitations", ANY_ACCOUNT, once=given.invited_to_team),
    post(
        f"{CUP}/team/invitations",
        Rule(TEAMS, others=409),
        {"username": "enrolled"},
        once=given.reopened,
    ),
    post(
        f"{TEAM_INVITATION}/accept",
        Rule(("co-organizer",), others=404).excepting(TEAM, 403),
        once=given.invited_to_team,
    ),
    post(
        f"{TEAM_INVITATION}/decline",
        Rule(("co-organizer",), others=404).excepting(TEAM, 403),
        once=given.invited_to_team,
    ),
    delete(
        TEAM_INVITATION,
        Rule(TEAM, others=404).excepting(["co-organizer"], 403),
        once=given.invited_to_team,
    ),
    post(f"{CUP}/team/link", Rule(TEAMS, others=409), once=given.reopened),
    post(
        f"{API}/join/team/{{team_link}}",
        ANY_ACCOUNT.excepting(TEAMS, 409),
        once=given.team_link_made,
    ),
    get(f"{CUP}/entrants/{{team}}", Rule((*TEAM, *ORGANIZERS))),
    patch(
        f"{CUP}/entrants/{{team}}",
        Rule((*TEAM, *ORGANIZERS)),
        {"name": "Renamed"},
        once=given.reopened,
    ),
]

ROSTER = [
    get(f"{CUP}/roster", ITS_ORGANIZERS),
    get(f"{CUP}/grades", ITS_ORGANIZERS),
    post(f"{CUP}/roster/preview", ITS_ORGANIZERS, CLASS_LIST, gives=200),
    post(f"{CUP}/roster/import", ITS_ORGANIZERS, CLASS_LIST),
    post(f"{CUP}/invitations/links", ITS_ORGANIZERS, {"again": True}),
    post(f"{CUP}/invitations/mail", ITS_ORGANIZERS, {"again": True}, gives=409),  # no mail server
    delete(f"{CUP}/invitations", ITS_ORGANIZERS),
    post(f"{CUP}/join-link", ITS_ORGANIZERS),
    delete(f"{CUP}/join-link", ITS_ORGANIZERS),
    post(f"{CUP}/roster", ITS_ORGANIZERS, {"external_id": "s9"}),
    patch(f"{CUP}/roster/{{person}}", ITS_ORGANIZERS, {"name": "Corrected"}),
    delete(f"{CUP}/roster/{{person}}", ITS_ORGANIZERS),
    put(f"{CUP}/roster/{{person}}/team", ITS_ORGANIZERS, {"entrant": "{rival_team}"}),
    post(f"{CUP}/roster/{{person}}/team", ITS_ORGANIZERS),
    post(f"{CUP}/roster/{{person}}/detach", ITS_ORGANIZERS),
]

BUILDING = [
    patch(CUP, ITS_ORGANIZERS, {"uploads_per_day": 5}),
    delete(f"{CUP}?confirmation=cup", ITS_OWNER, once=given.nothing_published),
    post(f"{CUP}/clone", ITS_OWNER, NEW),
    get(f"{CUP}/co-organizers", ITS_ORGANIZERS),
    post(f"{CUP}/co-organizers", ITS_OWNER, {"username": "passer-by"}),
    delete(f"{CUP}/co-organizers?username=assistant", ITS_ORGANIZERS),
    post(f"{CUP}/stages", ITS_ORGANIZERS, {"kind": "round_robin"}),
    patch(FINAL, ITS_ORGANIZERS, {"repeats": 2}, once=given.final_to_come),
    delete(f"{CUP}/stages/stage-3", ITS_ORGANIZERS, once=given.third_stage),
    post(f"{FINAL}/move", ITS_ORGANIZERS, {"index": 1}, once=given.nothing_run),
    get(f"{FINAL}/estimate", ITS_ORGANIZERS, once=given.final_to_come),
    post(f"{CUP}/venues", ITS_ORGANIZERS, NEXT_HIDDEN | TRACK),
    post(f"{CUP}/venues/built-in", ITS_ORGANIZERS, NEXT_HIDDEN | {"name": "speedway"}),
    post(f"{CUP}/venues/generated", ITS_ORGANIZERS, NEXT_HIDDEN),
    delete(f"{CUP}/venues/{{last_venue}}", ITS_ORGANIZERS, once=given.spare_venue),
    get(f"{CUP}/baselines", ITS_ORGANIZERS, once=given.with_baseline),
    post(
        f"{CUP}/baselines", ITS_ORGANIZERS, {"name": "Ours", **CONTROLLER}, once=given.nothing_run
    ),
    delete(f"{CUP}/baselines/{{baseline}}", ITS_ORGANIZERS, once=given.with_baseline),
]

RUNNING = [
    get(f"{CUP}/control", ITS_ORGANIZERS),
    get(f"{CUP}/workers", ITS_ORGANIZERS),
    get(f"{CUP}/standings/export", ITS_ORGANIZERS),
    get(f"{CUP}/log", ITS_ORGANIZERS),
    get(f"{CUP}/similarity", ITS_ORGANIZERS, keeps="teams_codecomparison"),
    get(f"{CUP}/allowances", ITS_ORGANIZERS),
    put(
        f"{CUP}/entrants/{{team}}/allowance",
        ITS_ORGANIZERS,
        {"extended_until": None, "extra_tries": 2},
    ),
    post(f"{CUP}/close", ITS_ORGANIZERS, once=given.reopened),
    post(f"{CUP}/reopen", ITS_ORGANIZERS, once=given.nothing_run),
    post(f"{CUP}/freeze", ITS_ORGANIZERS),
    post(f"{CUP}/unfreeze", ITS_ORGANIZERS, once=given.frozen),
    post(f"{FINAL}/run", ITS_ORGANIZERS, once=given.final_to_come),
    post(f"{FINAL}/broadcast", ITS_ORGANIZERS, {"confirm": True}, once=given.final_to_come),
    post(f"{FINAL}/pause", ITS_ORGANIZERS, once=given.final_running),
    post(f"{FINAL}/resume", ITS_ORGANIZERS, once=given.final_paused),
    post(f"{FINAL}/end", ITS_ORGANIZERS, once=given.ladder_running),
    post(f"{FINAL}/cancel", ITS_ORGANIZERS, REASON),
    post(f"{CUP}/retry", ITS_ORGANIZERS, once=given.faulted),
    post(f"{CUP}/entrants/{{team}}/disqualify", ITS_ORGANIZERS, REASON),
    post(
        f"{CUP}/entrants/{{rival_team}}/reinstate",
        ITS_ORGANIZERS,
        REASON,
        once=given.rival_disqualified,
    ),
    post(f"{FINAL}/rejudge", ITS_ORGANIZERS),
    post(f"{FINAL}/rejudge/0", ITS_ORGANIZERS, TRACK),
    get(REJUDGE, ITS_ORGANIZERS, once=given.rejudging),
    get(f"{REJUDGE}/matches", ITS_ORGANIZERS),
    get(f"{REJUDGE}/standings", ITS_ORGANIZERS, once=given.rehearsed),
    post(f"{REJUDGE}/apply", ITS_ORGANIZERS, REASON, once=given.rejudging),
    post(f"{REJUDGE}/drop", ITS_ORGANIZERS, once=given.rejudging),
    get(f"{CUP}/rehearsal", ITS_ORGANIZERS, once=given.rehearsing),
    post(f"{CUP}/rehearsal", ITS_ORGANIZERS, once=given.with_baseline),
    delete(f"{CUP}/rehearsal", ITS_ORGANIZERS, once=given.rehearsing),
    post(f"{CUP}/release", ITS_ORGANIZERS, {"confirm": True}),
    post(f"{CUP}/publications", ITS_ORGANIZERS, once=given.rival_disqualified),
]

IN_COMPETITION = WATCHING + ENTERING + TEAMING + ROSTER + BUILDING + RUNNING
