"""The command line: parse, call the library, render. Heavy imports stay inside commands."""
