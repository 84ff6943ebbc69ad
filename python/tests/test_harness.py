"""The scripted host must be as strict as Storm, or passing on it would mean nothing."""

import json
import os
import sys

import pytest
from harness import Fatal


class Rogue:
    """Answers its first tuple with the messages in its conf, and heartbeats not at all."""

    def run(self):
        incoming = (json.loads(line) for line in sys.stdin if line != "end\n")
        messages = next(incoming)["conf"]["messages"]
        open(str(os.getpid()), "w").close()
        print(json.dumps({"pid": os.getpid()}), "end", sep="\n", flush=True)
        id_ = next(incoming)["id"]
        for message in messages:
            print(json.dumps(message).replace("ID", id_), "end", sep="\n", flush=True)
        sys.stdin.read()


ACK = {"command": "ack", "id": "ID"}


@pytest.mark.parametrize(
    ("messages", "complaint"),
    [
        ([ACK, ACK], "id is unknown or finished"),
        ([ACK, {"command": "emit", "tuple": [1], "anchors": ["ID"]}], "anchor is unknown or finished"),
        ([{"command": "emit", "tuple": [1], "stream": "nope"}], "undeclared stream"),
        ([{"command": "metrics", "name": "seen"}], "unregistered metric"),
        ([ACK], "2 syncs owed"),
    ],
)
def test_the_scripted_host_dies_of(storm, messages, complaint):
    with pytest.raises(Fatal, match=complaint):
        storm.run_bolt(Rogue, "a", conf={"messages": messages, "topology.subprocess.timeout.secs": 1})
