"""Hungarian text as people type it: names, classes, dates, figures and their order."""
