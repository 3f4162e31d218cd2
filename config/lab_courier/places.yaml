charger: {at: [0, 0], room: corridor}
goods-in: {at: [6, 1], room: corridor}
outside-lab: {at: [18, 1], facing: 1.57, room: corridor}
outside-store: {at: [34, -1], facing: -1.57, room: corridor}
inside-lab: {at: [18, 3], facing: -1.57, room: lab}
bench: {at: [13, 8], room: lab}
fume-hood: {at: [25, 9], room: lab}
inside-store: {at: [34, -3], facing: 1.57, room: store}
shelf: {at: [38, -8], room: store}
