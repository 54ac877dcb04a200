"""Holds the present program against the last release. docs/dev/promises.md says what is promised."""
