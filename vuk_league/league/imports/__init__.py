"""Whole files at once. An import is all or nothing, and doing it again changes nothing."""
