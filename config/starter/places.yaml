# `bdi init` makes up two places. Record each for real: bdi place add NAME --here --replace
charger: {at: [0, 0]}
office: {at: [2, 0]}
