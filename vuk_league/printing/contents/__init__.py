"""Turns the league's records into the plain values that the layouts take."""
