"""Some house rules, each written straight from its wording. It shares no code with the package."""

from collections import Counter
from itertools import combinations

COURTS = {"J": 11, "Q": 12, "K": 13, "A": 14}


def scat_count(hand, three_of_a_kind):
    if three_of_a_kind and len({card[:-1] for card in hand}) == 1:
        return 30.5
    by_suit = Counter()
    for card in hand:
        rank = card[:-1]
        by_suit[card[-1]] += 11 if rank == "A" else 10 if rank in COURTS else int(rank)
    return max(by_suit.values())


def scat_losses(hands, knocker, rules):
    """The lives that each player loses at a showdown."""
    counts = {player: scat_count(hand, rules["three_of_a_kind"]) for player, hand in hands.items()}
    has_31 = 31 in counts.values()
    lost = {player: int(count < 31 if has_31 else count == min(counts.values())) for player, count in counts.items()}
    if lost[knocker] and rules["knocker"] == "always-two":
        lost[knocker] = 2
    elif lost[knocker] and not has_31:
        lost[knocker] = 2 if sum(lost.values()) == 1 else 0
    return lost


def first_hands_without_pairs(ranks, deal):
    """For two players: each way in which their hands can be printed, as sorted ranks, once the pairs have gone."""
    cards = [(rank, suit) for rank in ranks for suit in range(4)]

    def odd_ones(hand):
        return tuple(sorted(rank for rank, number in Counter(rank for rank, _ in hand).items() if number % 2))

    printed = set()
    for first in {tuple(rank for rank, _ in hand): hand for hand in combinations(cards, deal)}.values():
        for second in combinations([card for card in cards if card not in first], deal):
            printed.add((odd_ones(first), odd_ones(second)))
    return printed


def colour_pairs_game(random, asks):
    """An honest game for two, in which asks name a card and a book ends the turn.

    Returns its sentences, and each player's points.
    """
    twin = dict(zip("HDSC", "DHCS", strict=True))
    stock = [rank + suit for rank in [*map(str, range(2, 11)), *COURTS] for suit in twin]
    random.shuffle(stock)
    hands = {player: [stock.pop() for _ in range(7)] for player in ("Ann", "Ben")}
    lines = [f"{player} holds {' '.join(hand)}" for player, hand in hands.items()]
    points = dict.fromkeys(hands, 0)

    def book(player):
        hand = hands[player]
        pairs = [card for card in hand if card[-1] in "HS" and card[:-1] + twin[card[-1]] in hand]
        for card in pairs:
            rank = card[:-1]
            hand.remove(card)
            hand.remove(rank + twin[card[-1]])
            lines.append(f"{player} books {'red' if card[-1] == 'H' else 'black'} {rank}")
            points[player] += COURTS.get(rank) or int(rank)

    player, other = hands
    book(player)
    book(other)
    for _ in range(asks):
        if not (hands[player] and stock):
            break
        held = random.choice(hands[player])
        wanted = held[:-1] + twin[held[-1]]
        is_hit = wanted in hands[other]
        lines.append(f"{player} asks {other} for {wanted}: {'yes' if is_hit else 'no'}")
        if is_hit:
            hands[other].remove(wanted)
        hands[player].append(card := wanted if is_hit else stock.pop())
        if not is_hit:
            lines.append(f"{player} draws {card}{' and shows it' if card == wanted else ''}")
        book(player)
        player, other = other, player  # A hit or a lucky draw always makes a book, which ends the turn.
    return lines, points
