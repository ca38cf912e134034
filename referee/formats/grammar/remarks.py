"""What people say round a move that changes nothing in it: manners, feelings, praise, a break for lunch.

These are passed over wherever they stand. So the lists are closed, and have nothing that could deny, doubt or correct
a move, such as `not`, `maybe`, `oops` or `actually`. Words are in lower case, without apostrophes.
"""

from itertools import product


def _each(*parts: str) -> list[str]:
    """Every phrase that takes one choice from each part, in order. Commas separate the choices, and `-` is none."""
    choices = [[choice.strip() for choice in part.split(",")] for part in parts]
    return [" ".join(word for word in words if word != "-") for words in product(*choices)]


_JOINING = _each("and, then, so, but, next, again, just, well, finally, at last, after that, straight away")

JOINING_WORDS = frozenset(word for remark in _JOINING for word in remark.split())

_HINDSIGHT = _each("as it turned out, as it happens, as it happened, in the end")

_END_OF_A_TURN = _each("turn over, turn ends, end of turn")

_MANNERS = [
    *_each("please, pls, plz, thanks, thx, cheers, sorry, soz, hey, hi, ok, okay, um, umm, erm, er, hmm, hm, oh, ooh"),
    *_each("im afraid, i am afraid, by any chance"),
]

FORMS_OF_ADDRESS = [
    *_each("bruh, bro, dude, mate, buddy, kiddo, sweetie, sweetheart, darling, dear, my dear, honey, sir, maam"),
    *_each("young, old", "man, lady, chap, boy, girl"),
]

_EXCLAMATIONS = [
    *_each("lol, lmao, lmfao, rofl, ha, hah, haha, hahaha, hehe, omg, smh, rip, oof, ugh, argh, grr, aw, boo, ouch"),
    *_each("yay, woo, woohoo, hooray, hurray, hurrah, wow, whoa, nice, boom, phew, sigh, yikes, wtf"),
    *_each("damn, dang, darn, drat, rats, bother, blast, bummer, gosh, goodness, typical"),
    *_each("sadly, alas, unfortunately, luckily, happily, proudly, reluctantly, grudgingly, naturally, obviously"),
    *_each("of course, no way, as usual, as always, as expected, not fair, no fair, so unfair, unfair, what a shame"),
]

_FEELINGS = _each(
    "very, so, really, super, not",
    "proud, happy, pleased, excited, smug, sad, cross, upset, annoyed, grumpy, mad, impressed, amused",
)

_PRAISE_AND_PITY = [
    *_each("good, great, nice, excellent", "job, work, move, play, guess, try, memory, listening, thinking, manners"),
    *_each("well", "done, played, remembered"),
    *_each("poor", "thing, lamb, kid, love, dear"),
]

_MEALS = "lunch, dinner, supper, tea, breakfast, coffee, snack, snacks, dessert, pudding, cake, pie, pizza, ice cream"
_BREAKS = [
    *_each("-, we", "stopped, paused, broke, break, pause, stopping", "for", f"{_MEALS}, bed, bedtime, a break"),
    *_each(f"{_MEALS}, bathroom, toilet, short, quick", "break"),
    *_each(_MEALS, "time"),
    *_each("time for", f"{_MEALS}, bed"),
    *_each("bedtime, to be continued"),
]

_FACES = [*"😀😃😄😁😆😅😂🤣🙂😊😎😍🥳😭😢😞😩😫😤😡😠🙄😱😮😬😈💀😏😒😔🙃😳🤦🎉🎊🔥👏🙌💪⭐✨🏆🃏"]

_ALL = (
    *_JOINING,
    *_HINDSIGHT,
    *_END_OF_A_TURN,
    *_MANNERS,
    *FORMS_OF_ADDRESS,
    *_EXCLAMATIONS,
    *_FEELINGS,
    *_PRAISE_AND_PITY,
    *_BREAKS,
    *_FACES,
)

REMARKS = frozenset(tuple(remark.split()) for remark in _ALL)
"""Each remark, as its words."""
LONGEST_REMARK = max(map(len, REMARKS))
