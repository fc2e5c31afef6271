from vuk_league.cli import main

main()
