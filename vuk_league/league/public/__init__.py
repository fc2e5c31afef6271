"""What anybody may read. Pages, feeds and the API all read through here."""
