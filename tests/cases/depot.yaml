roadmap:
  undirected: false
  vertices: {dock: [0, 0], gate: [1, 0], rack: [2, 0], lift: [2, 1], pack: [1, 1]}
  edges:
    - [dock, gate]
    - [gate, dock]
    - [gate, rack]
    - [rack, lift]
    - [lift, pack]
    - [pack, gate]
agents:
  - {start: dock, goal: pack}
  - {start: lift, goal: dock}
  - {start: gate, goal: pack}
