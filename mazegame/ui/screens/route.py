from mazegame.ui.screens.replay import RouteScreen

__all__ = ["RouteScreen"]
