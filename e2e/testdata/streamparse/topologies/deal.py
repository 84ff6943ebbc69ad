from dealing import Numbers, Record
from streamparse import Topology


class Deal(Topology):
    numbers = Numbers.spec()
    record = Record.spec(inputs=[numbers], par={"local": 2})
