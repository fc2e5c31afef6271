"""Scanned booklets: uploading, reading, checking. Only `reading` brings in the reader."""
