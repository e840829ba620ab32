"""Random Werewolf games, the properties that they must keep, and the timing of a large night."""
