"""From paper to rows: checking booklets in, help for the typist, and clubs that type."""
