- id: mazegame-check
  name: mazegame check
  description: Check that every level is valid and can be won.
  entry: mazegame check --quiet
  language: python
  files: (?i)\.maze$
  # One process sees all the files, or it could not tell that two are the same level.
  require_serial: true
