"""Components that speak Storm's multilang with no library. The argument names the one to run."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

from journal import first_time, note

# Unbuffered, so that what has not been read is still in the pipe.
stdin = os.fdopen(0, "rb", buffering=0)


def write(text):
    sys.stdout.buffer.write(text)
    sys.stdout.buffer.flush()


def send(**message):
    write(json.dumps(message).encode() + b"\nend\n")


def frames():
    """Yield the text of each message, which must be framed exactly as Storm does it."""
    while line := stdin.readline():
        assert stdin.readline() == b"end\n"
        yield line.decode().removesuffix("\n")


def shake_hands():
    text = next(frames())
    handshake = json.loads(text)
    Path(handshake["pidDir"], str(os.getpid())).touch()
    name = "{componentid}-{taskid}".format(**handshake["context"])
    note(f"{name}.handshake", text)
    send(pid=os.getpid())
    return handshake["context"]


def tuples(answer_heartbeats=True):
    """Yield a bolt's input, and note in bolt.log whatever else comes."""
    for text in frames():
        message = json.loads(text)
        if isinstance(message, list):
            note("bolt.log", "tasks", text)
        elif message["stream"] == "__heartbeat":
            note("bolt.log", "heartbeat", text)
            if answer_heartbeats:
                send(command="sync")
        elif message["stream"] == "__tick":
            note("bolt.log", "tick", text)
            send(command="ack", id=message["id"])
        else:
            yield message


def commands():
    """Yield a spout's commands, sync after each, and note in spout.log all that comes."""
    for text in frames():
        message = json.loads(text)
        if isinstance(message, list):
            note("spout.log", "tasks", text)
        else:
            note("spout.log", message["command"], json.dumps(message["id"], separators=(",", ":")))
            yield message["command"]
            send(command="sync")


def answer(tup, values):
    send(command="emit", tuple=values, anchors=[tup["id"]], need_task_ids=False)
    send(command="ack", id=tup["id"])


def scripted_bolt(context):
    """Answer the first tuple with the file "script", in which $ID is its id. Relay all others."""
    for tup in tuples():
        if first_time("played"):
            write(Path("script").read_bytes().replace(b"$ID", json.dumps(tup["id"]).encode()))
        else:
            answer(tup, tup["tuple"])


def scripted_spout(context):
    """Answer the first `next` with the file "script", and then idle."""
    for command in commands():
        if command == "next" and first_time("played"):
            write(Path("script").read_bytes())


def recorder(context):
    for tup in tuples():
        note("bolt.log", "tuple", json.dumps(tup))
        send(command="ack", id=tup["id"])


def witness(context):
    """Emit each value with the task that got it."""
    for tup in tuples():
        answer(tup, [tup["tuple"][0], context["taskid"]])


def only_acks(context):
    for tup in tuples(answer_heartbeats=False):
        answer(tup, tup["tuple"])


def endless_frame(context):
    for tup in tuples():
        if first_time("played"):
            write(b'{"command":"emit","tuple":["')
            for _ in range(1024):
                write(b"x" * (1 << 20))
                note("megabytes.log")
        answer(tup, tup["tuple"])


def stubborn(context):
    """Relay, and outlast SIGTERM and the end of input, as does its own child."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "300"])
    for tup in tuples():
        answer(tup, tup["tuple"])
    time.sleep(300)


def deliberate_spout(context):
    """Take time over each command, and note if another comes meanwhile."""
    count = 0
    for command in commands():
        for _ in range(5 if command == "next" else 0):
            count += 1
            send(command="emit", tuple=[count], id=count, need_task_ids=False)
        if select.select([stdin], [], [], 0.01)[0]:
            note("spout.log", "interrupted", command)


def crashing_spout(context):
    """Emit one tuple, and exit."""
    for command in commands():
        if command == "next":
            send(command="emit", tuple=[time.monotonic_ns()], need_task_ids=False)
            sys.exit(1)


if __name__ == "__main__":
    globals()[sys.argv[1]](shake_hands())
