# Orders are read in Python, priced in Ruby, charged in Node, stamped by a shell script
# and totalled in Go. From the top of the repository:
#
#   go run ./examples/polyglot run examples/polyglot/topology.yaml
#
# One charge fails, and its order is replayed from the start.
name: polyglot

spouts:
  orders:
    run: [python3, orders.py]
    outputs: [order, customer, product, quantity]

bolts:
  price:
    run: [ruby, price.rb]
    inputs: [orders]
    outputs: [order, customer, cents]
    stateless: true
  charge:
    run: [node, charge.js]
    inputs: [{from: price, fields: [order]}]
    outputs: [order, customer, cents]
    parallelism: 2
    config: {charge.unlucky.order: 1004}
  stamp:
    run: [sh, stamp.sh]
    inputs: [charge]
    outputs: [order, customer, cents, receipt]
    stateless: true
  total:
    use: total
    inputs: [{from: stamp, fields: [customer]}]
    outputs: [customer, orders, cents]
  show: {use: print, inputs: [total]}
