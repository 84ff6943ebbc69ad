"""Logging, as the ``pystorm.log.*`` settings direct it."""

from __future__ import annotations

import logging
import os
from typing import TYPE_CHECKING

from polystorm._component import HostHandler
from polystorm.standins._runner import RUNNER

if TYPE_CHECKING:
    from .component import Component

LEVELS = {
    "trace": logging.DEBUG,
    "debug": logging.DEBUG,
    "info": logging.INFO,
    "warn": logging.WARNING,
    "warning": logging.WARNING,
    "error": logging.ERROR,
    "critical": logging.CRITICAL,
}


class StormHandler(HostHandler):
    """The host's handler, under pystorm's name and signature."""

    def __init__(self, serializer: object) -> None:
        super().__init__(RUNNER)
        self.serializer = serializer


class LogStream:
    """A file whose text goes to a logger."""

    def __init__(self, logger: logging.Logger) -> None:
        self.logger = logger

    def write(self, message: str) -> None:
        if message.strip():
            self.logger.info(message)

    def flush(self) -> None:
        """Nothing is buffered."""


def set_up(component: Component) -> logging.Logger:
    """Give the root logger its handler, and return the component's own logger."""
    settings = {key.removeprefix("pystorm.log."): v for key, v in component.storm_conf.items() if "pystorm.log." in key}
    handler: logging.Handler
    if settings.get("path"):
        from logging.handlers import RotatingFileHandler  # it is slow to import

        pattern = settings.get("file", "pystorm_{topology_name}_{component_name}_{task_id}_{pid}.log")
        name = pattern.format_map(vars(component))
        handler = RotatingFileHandler(
            os.path.join(settings["path"], name),
            maxBytes=settings.get("max_bytes", 1_000_000),
            backupCount=settings.get("backup_count", 10),
        )
        layout = "%(asctime)s - %(name)s - %(levelname)s - %(message)s"
    else:
        handler, layout = StormHandler(component.serializer), "%(asctime)s - %(name)s - %(message)s"
    handler.setFormatter(logging.Formatter(settings.get("format", layout)))
    logging.getLogger().addHandler(handler)

    logger = logging.getLogger(f"pystorm.component.{component.component_name}")
    level = logging.DEBUG if component.debug else LEVELS.get(settings.get("level", "info"), logging.INFO)
    for target in (handler, logger, logging.getLogger("pystorm")):
        target.setLevel(level)
    return logger
