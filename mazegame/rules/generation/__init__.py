"""What every rule makes its levels from: a recipe, seeded chance, and carved mazes."""
