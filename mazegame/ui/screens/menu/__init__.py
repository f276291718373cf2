"""The menu and its sections."""
