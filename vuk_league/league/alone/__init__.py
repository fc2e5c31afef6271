"""Entering without a club, and finding one to join or visit."""
