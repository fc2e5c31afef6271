#!/usr/bin/env python3
from vuk_league.cli import main

if __name__ == "__main__":
    main()
