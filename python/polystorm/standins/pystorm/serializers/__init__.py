"""The wire formats that a component may ask for. It speaks batch frames whichever it names."""
