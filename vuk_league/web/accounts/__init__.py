"""Signing up, signing in and looking after an account, on top of django-allauth."""
