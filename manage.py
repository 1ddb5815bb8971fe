#!/usr/bin/env python3
from volo.cli import main

if __name__ == "__main__":
    main()
