"""Shows help for newcomers: a guide to making a character, a first scene, rules and hints."""
