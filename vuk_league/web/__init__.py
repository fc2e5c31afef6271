"""The pages, by subject. A view parses, calls one use case, and renders."""
