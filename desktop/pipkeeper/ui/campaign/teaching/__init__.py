"""Help for a newcomer, in place: making a character, a first scene, the rules and their words."""
