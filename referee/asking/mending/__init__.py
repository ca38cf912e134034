"""Finding the slips in the log of an asking game. `survey` gives the method."""
