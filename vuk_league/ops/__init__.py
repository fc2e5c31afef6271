"""Running the league: commands, background tasks, the embedded server and the demo."""
