"""Chances as people read them."""


def percent(chance: float) -> str:
    """`31%`. Only a proof is shown as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def roughly(chance: float) -> str:
    """`about 31%`, for an estimate. It never sounds certain."""
    if 0.01 <= chance <= 0.99:
        return f"about {chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def cell(chance: float) -> str:
    """A chance as the tables show it: proofs are words, so they stand apart without colour."""
    return {1.0: "yes", 0.0: "·"}.get(chance) or percent(chance)
