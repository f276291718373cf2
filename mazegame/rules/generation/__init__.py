"""The parts that every rule uses to generate a level.

A `Recipe` says what is wanted. `trials.mazes` carves one random maze after another for it, until
the rule finds one that makes a good level.

Players share seeds, so a recipe must give the same level in every release. Any change to the order
in which these modules draw random numbers would break that.
"""
