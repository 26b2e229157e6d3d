"""The orders about obstacles, tokens and the objective."""

from dataclasses import replace

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import areas, objectives, ruler
from searoom.rulesets.star_wars.model.limits import Distance, Limit
from searoom.rulesets.star_wars.model.objectives import MARKERS, OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship
from searoom.rulesets.star_wars.play import forms, scoring, setup_steps, tokens, turns
from searoom.rulesets.star_wars.play.facts import CoronaChosen, ObjectiveShipChosen, Removed
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.tokens import Flat


def _flat_named(table: GameTable, name: str) -> Flat:
    piece = table.pieces[names.exactly(name, table.pieces, "piece")]
    if not isinstance(piece, Obstacle | Marker):
        raise IllegalOrder(f"{piece.id} is not an obstacle or a token.")
    if piece.destroyed:
        raise IllegalOrder(f"{piece.id} is out of the game.")
    return piece


def _rule_name(table: GameTable) -> str:
    return table.objective_card.name or "Setup"


def place(referee: Referee, order: forms.Deploy) -> None:
    """Place an obstacle or token that is waiting beside the table."""
    table, piece = referee.table, _flat_named(referee.table, order.ship)
    if not piece.aside:
        raise IllegalOrder(f"{piece.id} is on the table already.", "To move it, write to in place of deploy.")
    if order.speed is not None:
        raise IllegalOrder(f"{piece.id} is not a ship.", "Take out speed.")
    if table.phase == "setup":
        if (due := setup_steps.due(table)) and piece not in due.pieces:
            referee.forbid(f"it is too soon for {piece.id}: first {due}.")
    elif table.whole_game and not tokens.later_placement(table, piece):
        referee.forbid(f"no rule or card places {piece.id} now.")
    heading = piece.pose.heading if order.heading is None else order.heading % 360
    rule = f"{_rule_name(table)}: obstacles and tokens are placed within the limits for their kind"
    tokens.place(
        referee,
        replace(piece, pose=Pose(order.deploy, heading)),
        tokens.placing_limits(table, piece),
        rule,
        order.place,
    )


def add_token(referee: Referee, order: forms.NewToken) -> None:
    """Place a token from the supply, for a card that is left to the players."""
    table = referee.table
    token = tokens.new_token(table, names.choose(order.new_token, MARKERS, "token"), order.at)
    limits = [] if token.type == OBJECTIVE_TOKEN else tokens.placing_limits(table, token)
    tokens.place(referee, token, limits, "The players placed this token themselves, as a card told them to")


def moving_limits(table: GameTable, piece: Flat) -> list[Limit] | None:
    """List the limits on a move of an obstacle or token by the objective, or give None if no rule moves it."""
    if table.objective_card is objectives.SENSOR_NET and piece.type == OBJECTIVE_TOKEN:
        # The opponent of the ship that revealed its dial moves the token.
        return [tokens.near_its_place(piece, "at", "1-2" if table.turn == table.second else "1-4")]
    rule = tokens.shift_rule(table, piece)
    return tokens.moving_limits(table, piece, rule.band) if rule else None


def move(referee: Referee, order: forms.MoveTo) -> None:
    piece = _flat_named(referee.table, order.ship)
    if piece.aside:
        raise IllegalOrder(f"{piece.id} is not on the table.", "To place it, write deploy in place of to.")
    rule = tokens.shift_rule(referee.table, piece)
    if rule and referee.table.whole_game:
        _count_move(referee, piece)
    table, limits = referee.table, moving_limits(referee.table, piece)
    if limits is None:
        referee.forbid(f"no rule or card moves {piece.id}.")
    pose = Pose(order.to, piece.pose.heading if order.heading is None else order.heading % 360)
    why = "Obstacle and Token Movement: all of it ends within the distance allowed, and an obstacle ends on nothing"
    tokens.shift(referee, piece, pose, limits or (), why)
    for target in tokens.of_type(table, rule.toward)[:1] if rule else ():
        tokens.move_toward(referee, referee.now(piece), piece, target)


def _count_move(referee: Referee, piece: Flat) -> None:
    turns.check_round_start(referee)
    table = referee.table
    entry, spent = f"{piece.id} in round {table.round}", table.players[table.second].spent
    if table.objective_card is objectives.FIRE_LANES and piece.type == OBJECTIVE_TOKEN:
        if table.round > 1 or entry in spent or (table.phase == "setup" and table.all(Ship)):
            referee.forbid(f"{piece.id} may move once, before the fleets deploy.")
    elif table.round == 1 or entry in spent or scoring.hyperspace_is_over(table):
        referee.forbid(f"{piece.id} may move once a round, from round 2.")
    referee.count_use(table.second, entry)


def remove(referee: Referee, order: forms.Remove) -> None:
    tokens.remove(referee, _flat_named(referee.table, order.ship))


def pick_up(referee: Referee, order: forms.PickUp) -> None:
    """As a ship reveals its dial, it takes an objective token at distance 1."""
    ship = turns.advance_to(referee, turns.ship_in_play(referee.table, order.ship), "revealed", "pick up a token")
    table, token = referee.table, _flat_named(referee.table, order.pick_up)
    card, entry = table.objective_card, f"{ship.id} picked up in round {table.round}"
    if token.type != OBJECTIVE_TOKEN or not token.in_play:
        raise IllegalOrder(f"{token.id} is not an objective token on the table.")
    if not card.tokens_picked_up:
        referee.forbid("the objective lets no ship pick up a token.")
    if card is objectives.INTEL_SWEEP and not ship.objective_ship:
        referee.forbid(f"only an objective ship picks up tokens, and {ship.id} is not one.")
    if fault := Distance("at", "1", [ship], ship.id).fault(table, token):
        referee.forbid(f"{token.id} {fault}.")
    if table.whole_game and entry in table.players[ship.side].spent:
        referee.forbid(f"{ship.id} has picked up a token, and may take one at each reveal.")
    referee.change(token, destroyed=True)
    text = f"{ship.id} picks up {token.id}, {table.unit.text(ruler.distance(ship, token))} away."
    referee.announce(Removed(ship.id, token.id), f"{_rule_name(table)}: a ship takes a token at distance 1", text)
    if ship.side in table.players:
        referee.count_use(ship.side, entry)
        if card in (objectives.INTEL_SWEEP, objectives.SALVAGE_RUN):
            scoring.gain_tokens(referee, ship.side, 1)


def score_tokens(referee: Referee, order: forms.VictoryTokens) -> None:
    table = referee.table
    side = names.exactly(order.side, table.players, "side")
    if table.players[side].victory_tokens + order.victory_tokens < 0:
        raise IllegalOrder(f"{side} has only {names.counted(table.players[side].victory_tokens, 'victory token')}.")
    if not (table.objective_card.token_points or table.objective_card is objectives.INTEL_SWEEP):
        raise IllegalOrder(
            "the objective gives victory tokens no value.", "Name the objective, or give points by a manual order."
        )
    scoring.award_tokens(referee, side, order.victory_tokens, "by the players' count")


def choose_objective_ship(referee: Referee, order: forms.ObjectiveShip) -> None:
    table, ship = referee.table, turns.ship_in_play(referee.table, order.ship)
    if not table.objective_card.objective_ships:
        referee.forbid("the objective has no objective ships.")
    if other := setup_steps.objective_ship_of(table, ship.side):
        referee.forbid(f"{other.id} is already {ship.side}'s objective ship.")
    if table.phase == "setup" and (due := setup_steps.due(table)) and due.action != "objective ship":
        referee.forbid(f"it is too soon to choose an objective ship: first {due}.")
    referee.change(ship, objective_ship=True)
    referee.announce(ObjectiveShipChosen(ship.id), f"{_rule_name(table)}: each fleet has one objective ship")


def choose_corona(referee: Referee, order: forms.Corona) -> None:
    table = referee.table
    edge = names.exactly(order.corona, areas.other_edges(table), "short edge")
    if table.objective_card is not objectives.SOLAR_CORONA:
        raise IllegalOrder("only the objective Solar Corona has a corona.")
    if table.corona:
        referee.forbid(f"the corona is already the {table.corona} edge.")
    referee.change_table(corona=next(one for one in areas.other_edges(table) if one == edge))
    referee.announce(CoronaChosen("", edge), "Solar Corona: the second player picks one of the short edges")
