"""`python -m zeolit`."""

from zeolit.cli.main import main

if __name__ == "__main__":
    main()
