"""A seeded club with every capability in use, whose players report their own games.

The test of queries builds a small one, and the benchmark large ones.
"""

import random
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User

from ladder import clock
from ladder.club import progress
from ladder.club.events import Event
from ladder.club.rounds import Rounds
from ladder.events import pairing
from ladder.models import Match, Player, sources
from ladder.models.records import Result
from ladder.nights import Night
from ladder.recording import (
    claims,
    disputes,
    editing,
    events,
    fixtures,
    games,
    joining,
    results,
    rungs,
)
from ladder.recording.questions import SameGameAnswer
from ladder.reporting import invitations
from ladder.storage.transactions import write_transaction
from ladder.tonight import scoring, seating
from ladder.tonight.form_guide import FormGuide
from ladder.trail.models import Action
from ladder.web import phones
from ratings import boxes, knockout
from tests.site import PASSWORD

# Player 1 is signed in on the phone with this cookie.
PHONE = "first-phone"
DAYS, MOST_ENTRANTS, ROUNDS = 3 * 365, 24, 3
IN_BOXES, IN_THE_CUP = 60, 32
# Each ladder's share of the results, by its game and the players in one.
LADDERS = {("Chess", 2): 5, ("Ping pong", 2): 2, ("Ping pong", 4): 2, ("Go", 2): 1}


def build(players, games_played, disputed, phone=PHONE):
    chance = random.Random(players)
    with write_transaction():
        boss = User.objects.create_superuser("boss", password=PASSWORD)
        members = _members(players, chance)
        _history(members, games_played, chance)
        games.rename(boss, "Ping pong", "Table tennis")
        rungs.set_order(boss, "Chess", chance.sample(members, min(players, 40)))
        _disputes(members, disputed)
        results.delete(boss, Match.objects.order_by("id").values_list("id", flat=True)[:disputed])
        _championship(boss, members[:MOST_ENTRANTS], chance)
        _boxes_and_a_cup(boss, [player.pk for player in members[:IN_BOXES]], chance)
        joining.sign_in(Player.objects.get(pk=members[0].pk), phones.hashed(phone))
        invitations.create()


def _members(count, chance):
    members = [Player(name=f"Player {number}", joined=True) for number in range(1, count + 1)]
    for member in members[::2]:
        member.start_ratings = {"Chess": chance.randint(1000, 2000)}
        member.ogs_start_rating = chance.randrange(500, 2100, 100)
    for number, member in enumerate(members[2::10], 1):
        member.public_name = f"Junior {number}"
    members[-1].away_until = clock.today() + timedelta(9)
    with editing.editing(None, Action.ADD) as edit:
        editing.add_players(edit, members)
    return members


def _report(reporter, result):
    with editing.editing(reporter, Action.REPORT, at=result.played_at) as edit:
        return editing.add_result(edit, result, sources.of_player(reporter.pk)).pk


def _history(members, count, chance):
    start = clock.now() - timedelta(DAYS)
    for number in range(count):
        ((game, size),) = chance.choices(list(LADDERS), list(LADDERS.values()))
        seated = chance.sample(members, size)
        ids = [player.pk for player in seated]
        moment = clock.local(start + timedelta(seconds=number * DAYS * 86400 // count))
        result = Result.between(
            ids[::2],
            ids[1::2],
            moment,
            chance.choice([1.0, 1.0, 0.0, 0.5 if game == "Chess" else 0.0]),
            game=game,
            ranked=chance.random() > 0.1,
            white=chance.choice("ab") if game == "Chess" else "",
            confirmed_by=(sources.of_player(ids[1]),) if chance.random() < 0.5 else (),
        )
        _report(seated[0], result._replace(walkover=number % 97 == 5 and result.result != 0.5))


def _disputes(members, count):
    """They are on each ladder in turn. The first player is in one of five, and in four reports."""
    ladders = [("Chess", 2), ("Table tennis", 2), ("Table tennis", 4), ("Go", 2)]
    for number in range(4 + count):
        game, size = ladders[number % 4]
        first = members[0 if number < 4 or number % 5 == 0 else 1]
        others = members[2:]
        seated = [others[(number + seat) % len(others)] for seat in range(size - 1)] + [first]
        ids = [player.pk for player in seated]
        result = Result.between(ids[::2], ids[1::2], clock.now(), 1.0, game=game)
        result_id = _report(seated[0], result)
        if number >= 4:
            claim = claims.of_version(result, result._replace(result=0.0))
            with editing.editing(first, Action.DISPUTE) as edit:
                objection = partial(disputes.disputed, own_sources=first.sources, claim=claim)
                editing.change_results(edit, [result_id], objection)


def _championship(boss, entrants, chance):
    """Its last round is being played tonight, and a game of its first is postponed."""
    ids = [player.pk for player in entrants]
    event = Event("Championship", "Chess", kind="swiss", rounds=ROUNDS + 2, entrants=ids)
    events.start(boss, event)
    night = Night("Chess", colours=True, present=ids[:-1])
    for number in range(1, ROUNDS + 1):
        paired = pairing.pair(pairing.draft(Rounds.of(event), number, ids[-1:], has_colours=True))
        fixtures.add_round(boss, event, paired)
        games = [((fixture.a,), (fixture.b,)) for fixture in paired.fixtures]
        seating.seat(night, FormGuide(night), games, event.id, number)
        if number == 1:
            night.boards.pop()
        for board in night.open_boards[number == ROUNDS :]:
            answer = SameGameAnswer(other_than=Match.with_byes.newest_id())
            scoring.enter(boss, night, board, chance.choice([1, 0.5, 0]), answer, walkover=False)
    night.save()


def _boxes_and_a_cup(boss, ids, chance):
    """Two thirds of the league's matches are played, and of the cup's first round."""
    days = {"starts_on": clock.today() - timedelta(20), "ends_on": clock.today() + timedelta(9)}
    league = Event("Boxes, this month", "Table tennis", kind="boxes", entrants=ids, **days)
    league.boxes, league.sets_to_win = boxes.draft(ids, 5), 3
    cup = Event("Cup", "Table tennis", kind="knockout", entrants=ids[:IN_THE_CUP])
    cup.draw = knockout.draw(cup.entrants)
    for event in (league, cup):
        events.start(boss, event)
        for number, game in enumerate(progress.of(event).open_fixtures):
            if number % 3:
                details = {"score": f"3-{chance.randrange(3)}", "event": event.name}
                result = Result(clock.now(), game.a, game.b, 1.0, event.game, **details)
                with editing.editing(boss, Action.ADD) as edit:
                    editing.add_result(edit, result, sources.of_account(boss))
