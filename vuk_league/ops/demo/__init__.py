"""The demo: an invented league, made through the real use cases."""
