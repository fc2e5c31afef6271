"""The models, the access rules and the use cases that pages and commands share."""
