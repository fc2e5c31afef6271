"""From paper to rows: typing a booklet, clubs' batches and the results import."""
