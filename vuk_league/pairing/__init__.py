"""Who sits with whom in a tournament, and how it stands. Players are plain numbers here."""
