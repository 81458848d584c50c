"""The site's own pages and sockets."""

from tests.access import given
from tests.access.asking import File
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
    OWN_SEAT,
    PRIVATE_MATCH,
    REJUDGED_MATCH,
    SITE_ORGANIZERS,
    TEAM,
    TEAM_ALONE,
    TEAMS,
    TRIED_MATCH,
    Rule,
    form,
    get,
    post,
    socket,
)
from tests.factories import DRIVER, SHORT
from tests.tracks.files import egg, table

CUP = "/competitions/cup/"
CONTROL = f"{CUP}control/"
ROSTER = f"{CONTROL}roster/"

CLASS_LIST = {"file": File("class.csv", b"ID,Name\ns9,Nine\n")}
TRACK = {"file": File("egg.csv", table(egg()).encode())}
CONTROLLER = {"file": File("driver.py", DRIVER.encode())}
REASON = {"reason": "As the rules say"}
NEW = {"title": "Another cup"}
SETTINGS = {"visibility": "unlisted", "time_zone": "UTC", "max_team_size": 3, "counting": "latest"}
DESIGN = {
    "title": "Extra",
    "repeats": 2,
    "venues": "{hidden_venue}",
    "rule_ticks": 100,
    "rule_range_finders": "on",
}
ADMITS = {"keeps": "accounts_invitation"}  # the link lets a visitor sign up

ON_SITE = [
    *form("/healthz", EVERYBODY, gives=200),
    get("/", EVERYBODY),
    get("/metrics", NOT_PUBLIC),
    get("/operations/", SITE_ORGANIZERS),
    get("/viewer.js", EVERYBODY),
    get("/competitions/", EVERYBODY),
    *form("/new/?template=blank", SITE_ORGANIZERS, NEW | SHORT),
    get("/join/{join_link}/", EVERYBODY, **ADMITS),
    post(
        "/join/{join_link}/",
        EVERYBODY.excepting(["anonymous"], 200).excepting(TEAMS, 302),
        **ADMITS,
    ),
    get("/join/person/{personal_link}/", EVERYBODY, **ADMITS),
    post("/join/person/{personal_link}/", EVERYBODY.excepting(["anonymous"], 200), **ADMITS),
    socket("/ws/channel/", EVERYBODY),
    socket("/ws/elsewhere/", Rule((), anonymous=403)),
]

WATCHING = [
    get(CUP, EVERYBODY),
    get(f"{CUP}entrants/", EVERYBODY),
    get(f"{CUP}venues/{{venue}}.png", EVERYBODY),
    get(f"{CUP}venues/{{hidden_venue}}.png", HIDDEN),
    get(f"{CUP}matches/", EVERYBODY),
    get(f"{CUP}matches/?stage=stage-1&venue={{hidden_venue}}&entry={{entry}}", EVERYBODY),
    get(f"{CUP}practice/", EVERYBODY),
    get(f"{CUP}tables/practice/", EVERYBODY),
    get(f"{CUP}head-to-head/?first=ada&second=bea", EVERYBODY),
    get(f"{CUP}ranks/", EVERYBODY),
    get(f"{CUP}leaderboard/", EVERYBODY),
    get(f"{CUP}leaderboard/{{publication}}/", EVERYBODY),
    get(f"{CUP}leaderboard/{{publication}}/?stage=stage-1", EVERYBODY),
    get(f"{CUP}leaderboard/{{publication}}/standings.csv", EVERYBODY),
    get(f"{CUP}bracket/stage-2/", EVERYBODY, once=given.knockout_running),
    get(f"{CUP}bracket/stage-2/0/0/", REJUDGED_MATCH, once=given.knockout_running),
    get(f"{CUP}archive/", HIDDEN),
    get("/matches/{check}/", PRIVATE_MATCH),
    get("/matches/{check}/download/", PRIVATE_MATCH),
    get("/matches/{practice}/", EVERYBODY),
    get("/matches/{practice}/download/", EVERYBODY),
    get("/matches/{practice}/telemetry/0/ticks/0", OWN_SEAT),
    get("/matches/{practice}/telemetry/0/csv", OWN_SEAT),
    get("/matches/{check}/telemetry/0/about", PRIVATE_MATCH),
    get("/matches/{trial}/telemetry/0/about", HIDDEN),
    get(f"{CUP}ghosts/?run={{practice}}", EVERYBODY),
    get(f"{CUP}ghosts/?run={{trial}}", Rule(ORGANIZERS, anonymous=400, others=400)),
    get(f"{CUP}ghosts/stage-1/?venue={{hidden_venue}}", EVERYBODY),
    socket("/ws/ghosts/{practice}/cup/", EVERYBODY),
    socket("/ws/ghosts/{check}/cup/", PRIVATE_MATCH),
    socket("/ws/ghosts/{trial}/cup/", REJUDGED_MATCH),
    get("/matches/{final}/", EVERYBODY),
    get("/matches/{final}/download/", HIDDEN),
    get("/matches/{rejudged}/", REJUDGED_MATCH),
    get("/matches/{rejudged}/download/", REJUDGED_MATCH),
    get("/matches/{check}/offline/", PRIVATE_MATCH),
    get("/matches/{practice}/offline/", EVERYBODY),
    get("/matches/{final}/offline/", HIDDEN),
    get("/matches/{rejudged}/offline/", REJUDGED_MATCH),
    get("/matches/{check}/embed/", NOT_PUBLIC),
    get("/matches/{final}/embed/", NOT_PUBLIC),
    get("/matches/{rejudged}/embed/", NOT_PUBLIC),
    get("/matches/{practice}/embed/", AS_A_VISITOR),
    socket("/ws/embed/{check}/", NOT_PUBLIC),
    socket("/ws/embed/{final}/cup/", NOT_PUBLIC),
    socket("/ws/embed/{practice}/cup/", AS_A_VISITOR),
    socket("/ws/channel/cup/", EVERYBODY),
    socket("/ws/matches/{check}/", PRIVATE_MATCH),
    socket("/ws/matches/{practice}/cup/", EVERYBODY),
    socket("/ws/matches/{final}/", REJUDGED_MATCH),
    socket("/ws/matches/{rejudged}/", REJUDGED_MATCH),
]

ENTERING = [
    get(f"{CUP}enter/", EVERYBODY),
    post(f"{CUP}enter/", ANY_ACCOUNT, CONTROLLER, once=given.reopened),
    get(f"{CUP}starter/?kit", EVERYBODY),
    get(f"{CUP}editor/", EVERYBODY, once=given.tried),
    post(f"{CUP}editor/run/", ANY_ACCOUNT, given.FILES, once=given.reopened),
    post(f"{CUP}editor/submit/", ANY_ACCOUNT, given.FILES, once=given.reopened),
    post(f"{CUP}editor/download/", EVERYBODY, given.FILES, gives=200),
    get(f"{CUP}editor/versions/2/", TEAM_ALONE),
    get(f"{CUP}editor/trials/{{tried}}/", TEAM_ALONE, once=given.tried),
    get(f"{CUP}editor/trials/{{tried}}/files/", TEAM_ALONE, once=given.tried),
    get("/matches/{tried}/", TRIED_MATCH, once=given.tried),
    get("/matches/{tried}/download/", TRIED_MATCH, once=given.tried),
    socket("/ws/matches/{tried}/", TRIED_MATCH, once=given.tried),
    get(f"{CUP}entries/", ANY_ACCOUNT),
    get("/entries/{entry}/", ITS_TEAM),
    get("/entries/{entry}/code/", ITS_TEAM),
    get("/entries/{entry}/compare/", ITS_TEAM),
    post(
        "/entries/{entry}/class/",
        Rule(TEAM, others=404).excepting(ORGANIZERS, 403),
        {"class_name": "Controller"},
        once=given.undecided,
    ),
    post(
        "/entries/{older_entry}/choose/",
        Rule(TEAM, others=404).excepting(ORGANIZERS, 403),
        once=given.reopened,
    ),
    get(f"{CUP}challenges/", ANY_ACCOUNT, once=given.reopened),
    post(
        f"{CUP}challenges/",
        Rule(TEAM, others=422),
        {"opponent": "{rival_team}", "venue": "{venue}", "version": 1},
        once=given.reopened,
    ),
]

TEAMING = [
    get(f"{CUP}team/", ANY_ACCOUNT, once=given.invited_to_team),
    post(f"{CUP}team/", ANY_ACCOUNT, {"action": "name", "name": "Fresh"}, once=given.reopened),
    get("/join/team/{team_link}/", ANY_ACCOUNT, once=given.team_link_made),
    post("/join/team/{team_link}/", ANY_ACCOUNT.excepting(TEAMS, 422), once=given.team_link_made),
    get(ROSTER, ITS_ORGANIZERS),
    get(f"{ROSTER}grades.csv", ITS_ORGANIZERS),
    *form(f"{ROSTER}add/", ITS_ORGANIZERS, {"external_id": "s9"}),
    *form(f"{ROSTER}{{person}}/", ITS_ORGANIZERS, {"action": "remove"}),
    *form(f"{ROSTER}teams/{{team}}/", ITS_ORGANIZERS, {"name": "Renamed"}),
    *form(f"{ROSTER}invitations/", ITS_ORGANIZERS, {"action": "print", "to": "all"}),
    *form(f"{ROSTER}import/", ITS_ORGANIZERS, CLASS_LIST),
    *form(
        f"{ROSTER}import/{{draft}}/",
        ITS_OWNER.excepting(["co-organizer"], 404),
        once=given.roster_uploaded,
    ),
]

BUILDING = [
    *form(f"{CONTROL}settings/", ITS_ORGANIZERS, NEW | SETTINGS),
    get(f"{CONTROL}settings/organizers/", ITS_ORGANIZERS),
    post(f"{CONTROL}settings/organizers/", ITS_OWNER, {"name": "passer-by"}),
    *form(f"{CONTROL}settings/clone/", ITS_OWNER, NEW),
    *form(
        f"{CONTROL}settings/delete/",
        ITS_OWNER,
        {"confirmation": "cup"},
        once=given.nothing_published,
    ),
    get(f"{CONTROL}stages/", ITS_ORGANIZERS, once=given.nothing_run),
    *form(f"{CONTROL}stages/new/", ITS_ORGANIZERS, DESIGN),
    *form(f"{CONTROL}stages/stage-1/edit/", ITS_ORGANIZERS, DESIGN, once=given.nothing_run),
    post(f"{CONTROL}stages/stage-1/move/2/", ITS_ORGANIZERS, once=given.nothing_run),
    *form(f"{CONTROL}stages/stage-3/remove/", ITS_ORGANIZERS, once=given.third_stage),
    *form(
        f"{CONTROL}venues/",
        ITS_ORGANIZERS,
        {"is_hidden": "hidden", "index": 1, "action": "built_in", "name": "speedway"},
    ),
    *form(
        f"{CONTROL}baselines/",
        ITS_ORGANIZERS,
        {"name": "Ours", **CONTROLLER},
        once=given.nothing_run,
    ),
]

RUNNING = [
    get(CONTROL, ITS_ORGANIZERS),
    get(f"{CONTROL}log/", ITS_ORGANIZERS),
    get(f"{CONTROL}review/", ITS_ORGANIZERS),
    get(f"{CONTROL}review/standings.csv", ITS_ORGANIZERS),
    get(f"{CONTROL}similar/", ITS_ORGANIZERS, keeps="teams_codecomparison"),
    *form(f"{CONTROL}allowances/?team={{team}}", ITS_ORGANIZERS, {"extra_tries": 2}),
    post(f"{CONTROL}close/", ITS_ORGANIZERS, once=given.reopened),
    post(f"{CONTROL}reopen/", ITS_ORGANIZERS, once=given.nothing_run),
    post(f"{CONTROL}freeze/", ITS_ORGANIZERS),
    post(f"{CONTROL}unfreeze/", ITS_ORGANIZERS, once=given.frozen),
    post(f"{CONTROL}run/stage-2/", ITS_ORGANIZERS, once=given.final_to_come),
    *form(
        f"{CONTROL}broadcast/stage-2/", ITS_ORGANIZERS, {"confirm": ""}, once=given.final_to_come
    ),
    post(f"{CONTROL}pause/stage-2/", ITS_ORGANIZERS, once=given.final_running),
    post(f"{CONTROL}resume/stage-2/", ITS_ORGANIZERS, once=given.final_paused),
    *form(f"{CONTROL}cancel/stage-2/", ITS_ORGANIZERS, REASON),
    *form(f"{CONTROL}end/stage-2/", ITS_ORGANIZERS, once=given.ladder_running),
    *form(f"{CONTROL}fix/stage-2/", ITS_ORGANIZERS, {"place": 0, **TRACK}),
    post(f"{CONTROL}rehearse/", ITS_ORGANIZERS, once=given.with_baseline),
    post(f"{CONTROL}rehearsal/discard/", ITS_ORGANIZERS, once=given.rehearsing),
    post(f"{CONTROL}retry/", ITS_ORGANIZERS, once=given.faulted),
    *form(f"{CONTROL}disqualify/{{team}}/", ITS_ORGANIZERS, REASON),
    *form(
        f"{CONTROL}reinstate/{{rival_team}}/", ITS_ORGANIZERS, REASON, once=given.rival_disqualified
    ),
    post(f"{CONTROL}rejudge/stage-2/", ITS_ORGANIZERS),
    *form(
        f"{CONTROL}rejudges/{{rejudge}}/",
        ITS_ORGANIZERS,
        {"apply": "", **REASON},
        once=given.rejudging,
    ),
    *form(f"{CONTROL}release/", ITS_ORGANIZERS, {"confirm": ""}),
    *form(f"{CONTROL}publish/", ITS_ORGANIZERS, REASON, once=given.rival_disqualified),
]

IN_COMPETITION = WATCHING + ENTERING + TEAMING + BUILDING + RUNNING
