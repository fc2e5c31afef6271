"""The whole league as one archive, which restores into SQLite or PostgreSQL.

It is a ZIP file: one JSON array a line for each table, and `manifest.json`, which names the format,
the migrations that the tables were in, and each table's columns, row count and SHA-256. A restore
builds that very schema, loads it and migrates forward, so a release reads any earlier archive.
"""
