"""Modules with the names and behaviour of Storm's Python libraries, on the SDK's drivers.

``sitecustomize`` offers ``storm``, ``pystorm`` and ``streamparse`` under those top-level
names. So each imports its own parts relatively, and what they share by its full name.
"""
