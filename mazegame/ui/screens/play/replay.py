from mazegame.ui.screens.replay import ProofScreen

ReplayScreen = ProofScreen
