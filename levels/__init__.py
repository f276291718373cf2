"""The campaign: a folder a chapter, played in name order."""
