"""Who might hold what in an asking game, and why some of it is certain."""
