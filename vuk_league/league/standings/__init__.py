"""What follows from the facts: verdicts, totals, tables and the cards earned."""
