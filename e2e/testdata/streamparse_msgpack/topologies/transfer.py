from octets import Receive, Send
from streamparse import Topology


class Transfer(Topology):
    send = Send.spec()
    receive = Receive.spec(inputs=[send])
