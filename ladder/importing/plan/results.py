"""What a file of results would add to this club and correct in it."""

from collections.abc import Collection, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from ladder import clock
from ladder.importing.plan import events
from ladder.importing.plan.arrival import Arrival
from ladder.importing.plan.known_sheets import Sheet
from ladder.importing.plan.pairing import Pairing
from ladder.importing.plan.plan import Decision, Plan
from ladder.importing.plan.players import Drafts
from ladder.importing.plan.recognising import Recognition
from ladder.importing.plan.rows import RowDecider
from ladder.importing.questions import Question, Unanswered
from ladder.text.dates import written
from ladder.text.names import name_key

# A results file gives these only to the players that it creates.
_OF_NEW_PLAYERS = ("retired", "ogs_start_rating", "surname")


def plan_results(arrival: Arrival, alike: Sequence[Sheet]) -> None:
    plan, answers, found = arrival.plan, arrival.plan.answers, arrival.recognition
    games = {row.game for row in arrival.rows.values()}
    plan.game = arrival.games.of_the_file(arrival.sheets_game, games)
    # An open question may be all that hides the file's sheet, which would answer the next ones.
    may_be_hidden = alike and not found.sheets and answers.open
    _ask_about_sheet(arrival)
    if not (may_be_hidden or answers.lack("same_sheet")):
        if "" in games:
            arrival.games.ask(plan.game, alike)
        _ask_for_date(plan, () if found.sheets else arrival.rows)
    # Rows that were read with a stand-in for an answer are not worth comparing.
    if any(question.option != "right" for question in answers.open):
        raise Unanswered(*answers.open)
    pairs = Pairing(arrival).pair_rows()
    again = _("Add the rows that are already recorded once more")
    if pairs and answers.allow("add_repeats", again):
        pairs, arrival.recognition, plan.sheet = {}, Recognition(), plan.sheet._replace(id=0)
    _ask_for_date(plan, arrival.rows.keys() - pairs.keys())
    plan.rows = RowDecider(arrival, pairs).decide()
    plan.events = events.as_the_file_has_them(plan, arrival.games.events, arrival.in_events)
    plan.reading.notes += events.notes(plan, arrival.in_events, arrival.sheets_events)
    _plan_players(arrival)


def _ask_about_sheet(arrival: Arrival) -> None:
    """Ask, unless the file is plainly new or plainly its sheet."""
    found, answers = arrival.recognition, arrival.plan.answers
    choices = {"yes": _("Update that sheet"), "no": _("It is a new sheet")}
    if answers["same_sheet"]:
        answers.ask(Question("same_sheet", _("This is much like an earlier sheet."), choices))
    if not found.sheets:
        return
    named = {row.event for row in arrival.in_events.values()}
    is_another_event = named and arrival.sheets_events and not named & arrival.sheets_events
    is_elsewhere = is_another_event or arrival.sheets_game not in ("", arrival.plan.game)
    is_whole = len(found.matches) >= max(2, len(found.ids)) or arrival.is_as_last_time
    reading = choices["yes"] if found.plain and (is_whole or not is_elsewhere) else ""
    text = _(
        "This is much like the sheet imported on %(day)s. Update that sheet, or is this a new one?"
    )
    day = {"day": written(timezone.localdate(found.sheets[0].imported_at))}
    answers.ask(Question("same_sheet", text % day, choices, reading=reading))
    arrival.plan.reading.notes.insert(0, _("This is the sheet that was imported on %(day)s.") % day)


def _ask_for_date(plan: Plan, new_lines: Collection[int]) -> None:
    question = Question("date", _("Date for undated rows"), typed="date", reading=_("None"))
    if not plan.reading.undated.isdisjoint(new_lines):
        text = _("The new results have no dates. When were they played?")
        question = Question("date", text, typed="date", suggestion=str(clock.today()))
    plan.answers.ask(question)


def _plan_players(arrival: Arrival) -> None:
    plan, reading = arrival.plan, arrival.plan.reading
    saved = plan.rows_to(Decision.ADD, Decision.CORRECT, Decision.OLDER)
    added = {player for row in saved if row.new for player in row.new.players if player < 0}
    drafts = Drafts(plan.names, sorted(added, reverse=True))
    for name in reading.names if reading.traits else ():
        traits = reading.traits.get(name_key(name))
        if traits and (player := drafts.of(name)):
            drafts.give_ids(player, traits)
            player.public_name = player.public_name or traits.get("public_name", "")
            for field in traits.keys() & _OF_NEW_PLAYERS if not player.pk else ():
                setattr(player, field, traits[field])
            if "start_rung" in traits and not player.pk:
                plan.rungs[plan.names.id_of(name)] = traits["start_rung"]
    offer = _("Start each player from their first rating in the file")
    is_wanted = "start_rating_a" in plan.table.roles and plan.answers.allow("start_ratings", offer)
    for row in reading.rows if is_wanted or plan.table.is_results_file else ():
        for name, rating in row.ratings.items() if row.line.number in arrival.rows else ():
            player, game = drafts.of(name), arrival.rows[row.line.number].game or plan.game
            if player and (is_wanted or not player.pk) and player.start_rating_in(game) is None:
                player.set_start_rating(game, rating)
    plan.players = drafts.plans()
