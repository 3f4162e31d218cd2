# The shipped morning, with memory's default settings. On most days there is no milk.
domain: ../../../config/breakfast/domain.hddl
facts: |
  (at bedroom) (shops-in-reach)
  (in bowls cabinet) (in jelly fridge) (in bread counter)
beliefs:
  (in milk fridge): {assume: true, sensed_by: (look-in fridge)}
  (in cereal-box pantry): {assume: true, sensed_by: (look-in pantry)}
