"""Drawing a maze as lines of styled text, for the screens and for the command line alike."""
