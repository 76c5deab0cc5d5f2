map:
  dimensions: [5, 2]
  obstacles: [[0, 0], [1, 0], [3, 0], [4, 0]]
agents:
  - {name: east, start: [0, 1], goal: [4, 1]}
  - {name: west, start: [4, 1], goal: [0, 1]}
