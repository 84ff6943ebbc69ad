from parts import Deal, Sink, Words
from streamparse import Grouping, ShellBolt, ShellSpout, Topology


class Graph(Topology):
    config = {"set.by": "class", "pystorm.log.file": "class.log"}  # noqa: RUF012

    words = Words.spec(par={"prod": 4, "dev": 1})
    feed = ShellSpout.spec(name="shell-feed", command="./feed", script="", outputs=["line"])
    deal = Deal.spec(inputs=words)
    other_deal = Deal.spec(inputs={words["long"]: Grouping.fields(["word", "length"])}, par=3, config={"own": 1.0})
    split = ShellBolt.spec(command="ruby", script="split words.rb", inputs=[feed], outputs=["word"])
    direct = Sink.spec(inputs=[deal, words["long"]])
    groupings = Sink.spec(
        inputs={
            words["default"]: Grouping.GLOBAL,
            words["long"]: Grouping.ALL,
            feed["default"]: Grouping.NONE,
            split["default"]: Grouping.LOCAL_OR_SHUFFLE,
            other_deal["default"]: Grouping.DIRECT,
        }
    )
    keyed = Sink.spec(inputs={split: Grouping.fields("word")})
