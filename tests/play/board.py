"""A table to give orders on, one at a time."""

import pytest

from searoom.rulesets.core.errors import IllegalOrder
from searoom.scenarios.file.loader import from_data

NAV, SQUAD, REPAIR, FIRE = "navigate", "squadron", "repair", "concentrate fire"


def ship(id, type, side, at, heading=0, speed=1, **more):
    return {"id": id, "type": type, "side": side, "at": list(at), "heading": heading, "speed": speed, **more}


def squadron(id, type, side, at, **more):
    return {"id": id, "type": type, "side": side, "at": list(at), **more}


def rock(id, type, at):
    return {"id": id, "type": type, "at": list(at), "diameter": 30}


class Board:
    def __init__(self, ships=(), squadrons=(), **more):
        data = {"game": "star-wars-armada", "ships": list(ships), "squadrons": list(squadrons), **more}
        scenario = from_data(data)
        self.game, self.table, self.events = scenario.game, scenario.start, []

    def __getitem__(self, name):
        return self.table.pieces[name]

    def _apply(self, ship, order):
        order = {key.rstrip("_"): value for key, value in order.items()} | ({"ship": ship} if ship else {})
        return self.game.apply(self.table, self.game.parse_order(order))

    def do(self, ship=None, **order):
        """Returns the last event of the piece ordered."""
        self.table, self.events = self._apply(ship, order)
        return [event for event in self.events if event.ship == (ship or "")][-1]

    def refuses(self, rule, ship=None, **order):
        with pytest.raises(IllegalOrder, match=rule):
            self._apply(ship, order)

    def straight(self, name, **order):
        return self.do(name, move=" ".join("0" * self[name].speed), **order)

    def finish_round(self, command=NAV):
        """Every ship flies straight, and then tops up its dials."""
        start = self.table.round
        if self.table.active and self[self.table.active].activation.maneuvers:
            self.do(self.table.active, end=True)
        while self.table.phase == "ship":
            waiting = [s.id for s in self.table.ships_of(self.table.turn) if not s.activated]
            self.straight(self.table.active or waiting[0])
        if self.table.round == start and self.table.phase != "over":
            self.do(next="round")
        for piece in list(self.table.pieces.values()) if command and self.table.phase == "command" else ():
            if piece.group == "ships" and piece.in_play and len(piece.dials) < piece.card.command:
                self.do(piece.id, dials=[command] * (piece.card.command - len(piece.dials)))

    def moves(self, name, navigate=None):
        return {course.order["move"] for course in self.game.preview(self.table, name, navigate).courses}


def duel(dial=NAV, squadrons=(), gap=100, type="Gladiator I", foe=None, friends=(), top=None, **own):
    """A whole game in its Ship Phase. `us` has the turn, and faces the front of `them`, a Victory, across `gap`.

    The Gladiator has command 2, squadron 2, engineering 3, shields 3/2/1, a front battery of 2 red and 2 black, and
    the chart II / I I / - I I. The Victory II has shields 3/3/1, hull 8, and a brace and two redirects.
    """
    us = ship("us", type, "blue", (600, 200), **{"dials": [dial, NAV], **own})
    them = ship("them", "Victory II", "red", (600, 286.5 + gap), 180, dials=[NAV] * 3) | (foe or {})
    return Board([us, them, *friends], squadrons, **{"play": "game", "first": "blue", **(top or {})})


def skirmish(*arguments, top=None, **more):
    """The same table, with no turn order."""
    return duel(*arguments, top={"play": "orders", **(top or {})}, **more)
