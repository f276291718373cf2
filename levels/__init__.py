"""The campaign: a folder for each trail, and in it a folder for each chapter, in name order."""
