"""The ranks and suits of ordinary cards, and their names."""

from referee.english import in_words

RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUITS = ("S", "H", "D", "C")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"} | {
    str(number): in_words(number) for number in range(2, 11)
}
