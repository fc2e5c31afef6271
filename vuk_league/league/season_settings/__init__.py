"""Changing an open season's rules, and seeing beforehand what that would do."""
