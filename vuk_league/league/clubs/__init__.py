"""Clubs, and the adults who look after them."""
