"""Posts for everybody, and letters and reminders for the clubs."""
