"""The pages, by audience. A view parses, calls one use case, and renders."""
