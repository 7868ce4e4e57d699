"""A club night in the model club: two organisers' phones, neither of which is up to date."""

from ladder import clock, nights
from ladder.models import Player
from tests.club import filled, player, press
from tests.ladder.recording.a_week import NAMES, ORGANISERS, Game
from tests.ladder.reporting.playing import phone_of

GAME = "Chess"
ADDRESS = f"/tonight/?game={GAME}"
EVERYONE = (*NAMES, "Di", "Ed", "Fay", "Gus")


class Evening:
    def __init__(self, club):
        self.club, self.chance = club, club.chance
        for name in EVERYONE:
            if name not in club.clients:
                club.clients[name], club.untold[name] = phone_of(name), []
        self.in_the_room = set()
        # Each organiser's form of who is here, as it was last drawn.
        self.forms = {name: self.drawn(name) for name in ORGANISERS}
        # By each board's id, the game that was played on it.
        self.games = {}
        self.day = clock.today()

    @property
    def night(self):
        return nights.for_game(GAME)

    def drawn(self, organiser):
        page = filled(self.club.clients[organiser].get(ADDRESS))
        return {"was_here": page["was_here"], "here": page.get("here", [])}

    def send(self, sent, organiser=None):
        client = self.club.clients[organiser or self.chance.choice(ORGANISERS)]
        reply = client.post(ADDRESS, sent)
        if self.club.sometimes(0.2, "lost reply"):
            reply = client.post(ADDRESS, sent)
        return client, reply

    def form_of(self, board):
        night = self.night
        (board,) = (one for one in night.boards if one.id == board.id)
        return {"board": f"{night.id} {board.seating}", "result": board.result_id or ""}

    def run(self):
        self.in_the_room = set(self.chance.sample(EVERYONE, 5))
        here = [player(name).pk for name in self.in_the_room]
        self.send(self.forms["keeper"] | {"here": here, "pair": "1"}, "keeper")
        for _round in range(3):
            self.someone_comes_or_goes()
            self.play_the_round()
            self.mend_a_wrong_tap()
            night = self.night
            stale = {"version": f"{night.id} {night.version}", "action": "pair"}
            for organiser in ORGANISERS:
                self.send(stale, organiser)
        self.play_the_round()
        self.mend_a_wrong_tap()
        night = self.night
        self.send({"version": f"{night.id} {night.version}", "action": "end"})
        assert self.night.ended
        self.club.played += [self.games[board.id] for board in night.boards]

    def someone_comes_or_goes(self):
        organiser, name = self.chance.choice(ORGANISERS), self.chance.choice(EVERYONE)
        key, is_leaving = str(player(name).pk), name in self.in_the_room
        if is_leaving and len(self.in_the_room) < 5:
            return
        # A page that already shows what is wanted has to be loaded again.
        if (key in self.forms[organiser]["here"]) != is_leaving:
            self.forms[organiser] = self.drawn(organiser)
        form = self.forms[organiser]
        self.club.happened.add("leaver" if is_leaving else "latecomer")
        client, reply = self.send(form | {"here": list({*form["here"]} ^ {key})}, organiser)
        if reply.status_code == 200:
            press(client, reply, "It was not")
        self.forms[organiser] = self.drawn(organiser)
        self.in_the_room ^= {name}
        present = Player.objects.filter(id__in=self.night.present)
        assert {one.name for one in present} == self.in_the_room

    def play_the_round(self):
        boards = self.night.open_boards
        self.wrong = []
        for board in self.chance.sample(boards, len(boards)):
            self.club.wait(self.chance.choice([3, 11, 20]))
            a, b = (Player.objects.get(pk=one).name for one in board.players)
            won = self.chance.choice("ab")
            winner, loser = (a, b) if won == "a" else (b, a)
            game = self.games[board.id] = Game(self.day, GAME, winner, loser, False, "3-0")
            stale = self.form_of(board) | {"won": won}
            if self.club.sometimes(0.3, "reported from a board"):
                self.club.send(self.chance.choice([a, b, *ORGANISERS]), game, day=clock.today())
            elif self.club.sometimes(0.3, "wrong tap on a board"):
                self.tap(stale | {"won": "ab".replace(won, "")})
                self.wrong.append((board, won))
                continue
            self.tap(stale)
            if self.club.sometimes(0.3, "tapped twice"):
                self.tap(stale)

    def tap(self, sent):
        client, reply = self.send(sent)
        if reply.status_code == 200:
            press(client, reply, "Another game")

    def mend_a_wrong_tap(self):
        for board, won in self.wrong:
            self.club.wait(2)
            if self.club.sometimes(0.5, "corrected on its board"):
                self.tap(self.form_of(board) | {"correct": won})
            else:
                self.tap(self.form_of(board) | {"undo": "1"})
                self.tap(self.form_of(board) | {"won": won})
