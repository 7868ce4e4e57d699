#!/usr/bin/env python3
from ladder.management.cli import main

if __name__ == "__main__":
    main()
