"""Small histories, written as text: "A>B" is a win, "A=B" a draw, "AB>CD" doubles."""

from datetime import date

from hypothesis import strategies as st

from ratings.replay import Replay
from ratings.results import Entrant, Results
from ratings.systems.elo import Elo

DAY = date(2025, 3, 1)
LETTERS = "ABCDEFGH"
A, B, C, D, E, F, G, H = range(8)
ROSTER = {number: Entrant(number, name, name.lower()) for number, name in enumerate(LETTERS)}
SCORES = {">": 1.0, "=": 0.5, "<": 0.0}


def results_of(games, days=None, terms=None):
    """Games are (side, side, score); days count from DAY; terms go by position."""
    seats = [[a[0], b[0], *a[1:], *b[1:]] for a, b, _ in games]
    columns = list(zip(*seats, strict=True)) or [(), ()]
    ordinals = [DAY.toordinal() + day for day in days or [0] * len(games)]
    scores = [score for *_, score in games]
    return Results(
        scores,
        *columns,
        ids=range(len(games)),
        ordinals=ordinals,
        terms=terms or {},
    )


def history(text, days=None, terms=None):
    games = []
    for word in text.split():
        sign = word[len(word) // 2]
        a, b = ([LETTERS.index(letter) for letter in side] for side in word.split(sign))
        games.append((a, b, SCORES[sign]))
    return results_of(games, days, terms)


def replay(text, days=None, terms=None, system=Elo, roster=ROSTER, **settings):
    return Replay(history(text, days, terms), system(**settings), roster)


def final(played):
    return {
        LETTERS[player]: played.system.rating(track[-1]).value
        for player, track in played.tracks.items()
    }


def games(side_size):
    def game(order, score):
        return order[:side_size], order[side_size : 2 * side_size], score

    scores = st.sampled_from([0.0, 0.5, 1.0]) | st.floats(0, 1)
    return st.lists(st.builds(game, st.permutations(range(8)), scores), max_size=40)
