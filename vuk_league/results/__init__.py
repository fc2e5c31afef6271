"""Matching, scoring and entitlements, as pure functions of the facts."""
