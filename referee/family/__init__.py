"""What a family of games supplies: a replay, a case, knowledge and lessons."""
