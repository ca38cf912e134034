"""What each ask gave away, and what to ask instead."""
