"""Explains the modules that are left out."""


def absent(module: str) -> ImportError:
    """Return the error for importing one. A ModuleNotFoundError would suggest a missing requirement."""
    return ImportError(
        f"polystorm's stand-in for streamparse lacks {module}, which manages Storm clusters: "
        "remove the import, or install the real streamparse and run without --accelerate",
        name=module,
    )
