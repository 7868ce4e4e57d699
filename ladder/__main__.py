from ladder.management.cli import main

main()
