"""How components and their test talk: through files in the project's folder."""

import time
from pathlib import Path


def note(journal, *words):
    with open(journal, "a") as file:
        file.write(" ".join(map(str, words)) + "\n")


def step():
    """Count one unit of progress."""
    with open("progress", "a") as file:
        file.write(".")


def first_time(event):
    """Return True once, however many processes ask."""
    try:
        with open(event, "x"):
            return True
    except FileExistsError:
        return False


def announce(event):
    Path(event).touch()


def happened(event):
    return Path(event).exists()


def wait_for(event):
    while not happened(event):
        time.sleep(0.01)
