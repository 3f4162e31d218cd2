home: {at: [0, -1.7], facing: 1.571}
sears: {at: [-1.4, -1.3], facing: 3.142}
brentanos: {at: [1.4, -1.3], facing: 0}
oak: {at: [-1.8, 1.35], facing: 1.571}
mill: {at: [-0.6, 1.35], facing: 1.571}
ruin: {at: [0.6, 1.35], facing: 1.571}
pond: {at: [1.8, 1.35], facing: 1.571}
