"""Whether the installation is well, and telling the organisers when it is not."""
