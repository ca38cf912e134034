"""How a deal of an exchange game comes out: by a showdown or a call, and for chips or for lives."""

from collections.abc import Mapping, Sequence

from referee.english import does, opening, subject, verb
from referee.events import Call
from referee.family.outcome import Purpose, ShownHand, Stake, pool
from referee.matches.replay import MatchReplay, Score, Unscored
from referee.matches.scene import Faces
from referee.matches.showdown import rank_hands, tie_break
from referee.model.match_rules import ExchangeRules
from referee.model.shapes import Shape

FinalHands = Mapping[int, Faces]


def score_showdown(
    replay: MatchReplay, rules: ExchangeRules, hands: FinalHands, knocker: int | None
) -> Score | Unscored:
    score, known = _who_wins(replay, rules, hands, knocker), _known(replay, hands)
    if isinstance(score, Unscored) or not known:
        return score
    ranking = rank_hands(rules, known, replay.players, replay.dealer)
    places = [
        [ShownHand(player, tuple(replay.deck.in_order(known[player])), ranking.hands[player]) for player in place]
        for place in ranking
    ]
    # Only the best hand matters for a pool, and otherwise only the worst.
    deciding = places[:2] if rules.stakes == "pool" and not rules.lives else places[-2:]
    beaten_all = rules.beats_all and any(replay.scene.has(hand, rules.beats_all) is True for hand in hands.values())
    level = tie_break(rules, deciding[0][0], deciding[1][0]) if len(deciding) == 2 and not beaten_all else ""
    return score._replace(hands=tuple(hand for place in places for hand in place), tie_break=level)


def _who_wins(replay: MatchReplay, rules: ExchangeRules, hands: FinalHands, knocker: int | None) -> Score | Unscored:
    def holders(shape: Shape | None) -> list[int]:
        return [seat for seat, hand in hands.items() if shape and replay.scene.has(hand, shape) is True]

    if rules.beats_all and (winners := holders(rules.beats_all)):
        why = f"{does(replay.names(winners), 'has')} {rules.beats_all.name}, so everyone else loses a life."
        return replay.with_knockers_loss(Score(why, winners, [seat for seat in hands if seat not in winners]))
    known = _known(replay, hands)
    # Where 31 must be shown at once, a hand that stays hidden is no 31.
    decided = not rules.lives and rules.stakes == "pool" and holders(rules.top_hand)
    if not known or (len(known) < len(hands) and not decided):
        return Unscored([seat for seat in hands if replay.players[seat] not in known])
    ranking = rank_hands(rules, known, replay.players, replay.dealer)
    best, worst = ([replay.seats[player] for player in place] for place in (ranking[0], ranking[-1]))
    lowest = f"{does(ranking[-1], 'is')} worst, with {ranking.hands[ranking[-1][0]]}."
    if rules.lives:
        winners = best if len(ranking) > 1 else []
        if rules.knocker == "alone" and knocker is not None and knocker in worst:
            return _with_a_worst_knocker(replay, Score(lowest, winners, worst), knocker)
        return replay.unless_all_go_out(replay.with_knockers_loss(Score(lowest, winners, worst)))
    why = f"{ranking.why} {opening(lowest)}" if rules.stakes == "worst-pays" else ranking.why
    return Score(why, best, (), replay.stakes_for(best, worst))


def _with_a_worst_knocker(replay: MatchReplay, score: Score, knocker: int) -> Score:
    player = replay.players[knocker]
    if others := [seat for seat in score.losers if seat != knocker]:
        spared = opening(f"{subject(player)} knocked, and {verb(player, 'loses')} no life for a tie.")
        return score._replace(explanation=f"{score.explanation} {spared}", losers=others)
    return doubled_for_knocker(replay, score, knocker)


def doubled_for_knocker(replay: MatchReplay, score: Score, knocker: int) -> Score:
    player = replay.players[knocker]
    doubled = opening(f"{subject(player)} knocked, and so {verb(player, 'loses')} two lives.")
    return score._replace(explanation=f"{score.explanation} {doubled}", doubled=knocker)


def objection_for_knocker(replay: MatchReplay, rules: ExchangeRules, said: Score, knocker: int) -> str | None:
    """Where all but one lose, that may have been against a 31, which costs a knocker one life unless always two."""
    lives = said.losses.get(knocker)
    if lives is None or rules.knocker == "like-others":
        return None
    if rules.knocker == "always-two":
        due = {2}
    else:
        due = {2 if len(said.losers) == 1 else 0}
        if len(said.losers) == len(replay.in_play) - 1:
            due.add(1)
    if lives in due:
        return None
    player = replay.players[knocker]
    loss = "two lives" if 2 in due else "no life for a tie"
    return (
        f"{subject(player)} knocked, and so by the rules {verb(player, 'loses')} {loss}. The outcome stands as written."
    )


def _known(replay: MatchReplay, hands: FinalHands) -> dict[str, list[str]]:
    return {replay.players[seat]: cards for seat, hand in hands.items() if (cards := replay.cards_of(hand))}


def showdown_rules_out(
    replay: MatchReplay, rules: ExchangeRules, hands: FinalHands, said: Score, knocker: int | None
) -> bool:
    """Among the hands that are known, any winners must be the best ones, and any losers the worst."""
    if not (known := _known(replay, hands)):
        return False
    places = rank_hands(rules, known, replay.players, replay.dealer)
    losers = {*said.losers, *(stake.payers[0] for stake in said.stakes if stake.purpose is Purpose.WORST_HAND)}
    if rules.beats_all and len(spared := set(hands) - losers) == 1 and not known.keys() & replay.names(spared):
        return False
    spared_by_a_tie = knocker if rules.knocker == "alone" else None
    worst = [player for player in places[-1] if replay.seats[player] != spared_by_a_tie] or places[-1]
    named = (known.keys() & replay.names(seats) for seats in (said.winners, losers))
    return any(players and players != set(place) for players, place in zip(named, (places[0], worst), strict=True))


def stakes_of(
    rules: ExchangeRules, seats: Sequence[int], winners: Sequence[int], losers: Sequence[int], line: int
) -> list[Stake]:
    """`seats` start at the dealer's left."""
    if rules.losses_allowed is not None:
        return []
    if rules.stakes == "pool":
        return list(pool(seats, winners, rules.ante, Purpose.POOL, line))
    return [Stake([loser], seat, 1, Purpose.WORST_HAND, line) for loser in losers for seat in seats if seat != loser]


def called_on(replay: MatchReplay, call: Call) -> list[int]:
    """The seats of whom the call says that one has the goal, or that both have."""
    seat = replay.seats[call.player]
    if replay.rules.calls[call.call] == "both":
        return replay.side_of(seat)
    if replay.rules.calls[call.call] == "opponent":
        return replay.side_of(replay.seats[call.against]) if call.against else replay.opponents_of(seat)
    return [mate for mate in replay.side_of(seat) if mate != seat] or [seat]


def score_call(replay: MatchReplay, call: Call, hands: FinalHands) -> Score | Unscored:
    seat, goal = replay.seats[call.player], replay.rules.goal
    has = {other: replay.scene.has(hands[other], goal) for other in called_on(replay, call)}
    own, rivals = replay.side_of(seat), replay.opponents_of(seat)
    others = [other for other in rivals if other in has] or rivals
    called = f'{does(call.player, "calls")} "{call.call.replace("-", " ")}"'
    if replay.rules.calls[call.call] == "both":
        if lacking := replay.names(other for other in has if has[other] is False):
            return Score(f"{called}, but {does(lacking, 'does')} not have {goal.name}.", (), own)
        if all(held is True for held in has.values()):
            return Score(f"{called}, and both have {goal.name}.", own, others, lives=2)
        return Unscored([other for other in has if has[other] is not True])
    if holders := replay.names(other for other in has if has[other] is True):
        return Score(f"{called}, and {does(holders[0], 'has')} {goal.name}.", own, others)
    if unknown := [other for other in has if has[other] is not False]:
        return Unscored(unknown)
    return Score(f"{called}, but {does(replay.names(has), 'does')} not have {goal.name}.", (), own)
