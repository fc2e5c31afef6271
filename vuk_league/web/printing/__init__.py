"""The pages that order PDFs and hand them over."""
