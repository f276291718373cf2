- id: mazegame-check
  name: mazegame check
  description: Check that every level is valid and can be won.
  entry: mazegame check --quiet --pre-commit
  language: python
  files: (?i)\.maze$
  # Each process also reads the levels that it was not given, to find duplicates, so start few.
  require_serial: true
