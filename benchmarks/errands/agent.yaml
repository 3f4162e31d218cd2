domain: domain.pddl
facts: (at home) (= (money) 20) (= (rings) 0) (= (thanks) 0) (= (turns) 0)
actions:
  wave: {uses: hand}
  post: {interrupt: never}
tasks: (send-letter)
methods:
  by-post:
    task: (send-letter)
    body: (ring) (achieve (at shop)) (buy stamp) (ring) (achieve (at post)) (post) (ring)
demons:
  gratitude: {when: (posted), achieve: (thank)}
desires:
  clock: {perform: (wind-up)}
