from mazegame.ui.screens.play.screen import screen_for

__all__ = ["screen_for"]
