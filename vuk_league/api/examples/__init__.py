"""The reference's examples: calls to a league of invented people, with what it replies."""
