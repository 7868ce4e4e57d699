"""A model of a club that knows which games were really played, and answers truthfully."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from ladder import clock
from ladder.models import Match
from ladder.models.records import Result, pairing
from tests.club import buttons, filled, import_text, play, player, press
from tests.conftest import signed_in
from tests.factories import AdminFactory, ScorekeeperFactory
from tests.ladder.admin.using import RECORD, entry
from tests.ladder.reporting.playing import phone_of

NAMES = ("Ann", "Bo", "Cy")
GAMES = ("Chess", "Go")
ORGANISERS = ("keeper", "boss")


@dataclass(eq=False)
class Game:
    """One game as it was really played. `a` won, unless it was drawn."""

    day: date
    game: str
    a: str
    b: str
    drawn: bool
    score: str
    result_id: int | None = None
    # Those who have been asked about it, and have said that theirs was another game.
    passed_over_by: set = field(default_factory=set)

    @property
    def truth(self):
        sides = [player(self.a).pk], [player(self.b).pk]
        return self.day, self.game, pairing(*sides, 0.5 if self.drawn else 1)


class Club:
    def __init__(self, chance, time_machine):
        self.chance, self.time = chance, time_machine
        self.first_ids = [play("Eve", "Flo", game=game, on="2026-01-01").pk for game in GAMES]
        self.clients = {name: phone_of(name) for name in NAMES}
        self.clients["keeper"] = signed_in(ScorekeeperFactory())
        self.clients["boss"] = signed_in(AdminFactory())
        self.played = []
        # The games that each person has still to tell of, in the order of play.
        self.untold = {name: [] for name in self.clients}
        self.happened = set()

    def sometimes(self, share, what):
        happens = self.chance.random() < share
        if happens:
            self.happened.add(what)
        return happens

    def wait(self, minutes):
        self.time.shift(timedelta(minutes=minutes))

    def stored(self):
        results = map(Result.of, Match.objects.exclude(id__in=self.first_ids).in_replay_order())
        return [
            (result.day, result.game, result.pairing) for result in results if not result.disputed
        ]

    def new_game(self):
        a, b = self.chance.sample(NAMES, 2)
        game = self.chance.choice(GAMES)
        if self.played and self.sometimes(0.4, "rematch"):
            last = self.played[-1]
            (a, b), game = self.chance.sample([last.a, last.b], 2), last.game
        drawn = self.chance.random() < 0.15
        score = "" if drawn else f"3-{self.chance.randrange(3)}"
        self.played.append(Game(clock.today(), game, a, b, drawn, score))
        return self.played[-1]

    def play_one(self):
        game = self.new_game()
        tellers = self.chance.sample([game.a, game.b, *ORGANISERS], self.chance.randint(1, 3))
        for submitter in tellers:
            self.untold[submitter].append(game)
        if not self.sometimes(0.2, "told late"):
            self.catch_up(tellers[0])

    def catch_up(self, submitter):
        while self.untold[submitter]:
            self.submit_result(submitter, self.untold[submitter].pop(0))

    def submit_result(self, submitter, game):
        is_first, slips = not game.result_id, {}
        # After calling it another game, only a faithful telling is known to be this one.
        if submitter not in game.passed_over_by:
            slips = self.slips(game)
        self.send(submitter, game, **slips)
        if is_first:
            self.put_in_order(game)
            if slips:
                self.mend_a_wrong_tap(submitter, game)
            elif self.sometimes(0.15, "entered again"):
                self.send(submitter, game)

    def slips(self, game):
        if not game.drawn and self.sometimes(0.2, "wrong tap"):
            return {"wrong_winner": True}
        if not game.result_id:
            return {}
        age = clock.now() - Match.objects.get(pk=game.result_id).entered_at
        if game.day != clock.today() and age < timedelta(hours=12):
            return {"day": clock.today()} if self.sometimes(0.5, "midnight") else {}
        if age < timedelta(hours=1) and self.sometimes(0.2, "usual game"):
            return {"name": GAMES[game.game == GAMES[0]]}
        return {}

    def send(self, submitter, game, wrong_winner=False, day=None, name=None, mine_is_right=False):
        client = self.clients[submitter]
        winner, loser = (game.b, game.a) if wrong_winner else (game.a, game.b)
        score = "" if wrong_winner else self.chance.choice([game.score, ""])
        common = {"day": str(day or game.day), "game": name or game.game}
        if submitter in ORGANISERS:
            address = RECORD
            form = entry(client, winner, loser, score=score, draw="on" * game.drawn, **common)
        else:
            won = submitter == winner
            address = "/me/"
            form = filled(client.get(address)) | common
            form["opponent"] = player(loser if won else winner).pk
            form["outcome"] = "0.5" if game.drawn else str(int(won))
            form["score"] = score if won else score[::-1]
        reply = client.post(address, form)
        if self.sometimes(0.2, "lost reply"):
            reply = client.post(address, form)
        reply = self.answer(submitter, game, reply, mine_is_right)
        game.result_id = game.result_id or int(reply.url.partition("saved=")[2])

    def answer(self, submitter, game, reply, mine_is_right=False):
        """Answer the question, if there is one, and return the reply to that."""
        if reply.status_code == 302:
            return reply
        offered = buttons(reply)
        name = "mine_is_right" if mine_is_right else "stored_is_right"
        same = [
            one
            for one in offered
            if one["name"] == name and one["value"].startswith(f"{game.result_id} ")
        ]
        self.happened.add("same game" if same else "another game")
        if not same:
            shown = {choice.case.match.pk for choice in reply.context["question"].choices}
            for other in self.played:
                if other.result_id in shown:
                    other.passed_over_by.add(submitter)
        button = same[0] if same else offered[-1]
        if self.sometimes(0.2, "lost reply"):
            press(self.clients[submitter], reply, button, follow=False)
        return press(self.clients[submitter], reply, button, follow=False)

    def mend_a_wrong_tap(self, submitter, game):
        if self.sometimes(0.4, "mended by its teller"):
            self.send(submitter, game, mine_is_right=True)
            return
        objector = self.clients[game.b if submitter == game.a else game.a]
        page = objector.get(f"/results/{game.result_id}/")
        press(objector, press(objector, page, "That’s wrong"), f"{game.a} beat")
        if submitter in NAMES and self.sometimes(0.5, "accepted"):
            press(self.clients[submitter], self.clients[submitter].get("/me/"), "Accept that")
        else:
            self.happened.add("settled by an admin")
            boss = self.clients["boss"]
            press(boss, boss.get("/admin/"), "Take their version")
        # Having objected, they have told of it.
        name = game.b if submitter == game.a else game.a
        self.untold[name] = [other for other in self.untold[name] if other is not game]

    def put_in_order(self, game):
        """An admin moves a game that was told late past each later one. Nothing else is moved."""
        later = [
            other.result_id
            for other in self.played[self.played.index(game) + 1 :]
            if other.result_id and (other.day, other.game) == (game.day, game.game)
        ]
        boss, page = self.clients["boss"], f"/admin/day/{game.day}/"
        for _other in later:
            self.happened.add("moved earlier")
            own = re.compile(f"{game.result_id} [0-9]+ {game.result_id}$")
            listed = boss.get(page)
            press(
                boss, listed, next(one for one in buttons(listed, "↑") if own.match(one["value"]))
            )

    def import_the_sheet(self):
        """The secretary's sheet has every game so far, with each set's points."""
        rows = ["date,game,player a,player b,result,score"]
        for game in self.played:
            sets = " ".join(["9-11"] * int(game.score[-1:] or 0) + ["11-5"] * 3) * (not game.drawn)
            rows.append(
                f"{game.day},{game.game},{game.a},{game.b},{0.5 if game.drawn else 1},{sets}"
            )
        return import_text("\n".join(rows), "--right=one-sided")
