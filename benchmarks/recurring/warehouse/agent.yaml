# The records say that every shelf is stocked. On most days two of them are not.
domain: domain.pddl
objects:
  bay: s1 s2 s3 s4 s5 t1 t2 t3 t4 t5 t6
  ware: bolts glue tape
facts: |
  (at desk) (aisle desk s1) (aisle s1 s2) (aisle s2 s3) (aisle s3 s4) (aisle s4 s5)
  (aisle desk t1) (aisle t1 t2) (aisle t2 t3) (aisle t3 t4) (aisle t4 t5) (aisle t5 t6)
  (shelf bolts s4) (reserve bolts t5) (stocked bolts s4) (stocked bolts t5) (shelf glue s5)
  (reserve glue t6) (stocked glue s5) (stocked glue t6) (shelf tape s2) (reserve tape t3)
  (stocked tape s2) (stocked tape t3)
beliefs:
  (stocked ?w ?b): {assume: false, sensed_by: "(query ?w)"}
tasks:
  - (fill ?w - ware)
  - (fetch ?w - ware)
methods:
  order: {task: "(fill ?w)", body: "(fetch ?w) (achieve (at desk)) (pack ?w)"}
  from-the-shelf:
    task: (fetch ?w)
    utility: 2
    context: (shelf ?w ?b)
    body: (achieve (at ?b)) (pick ?w ?b)
  from-the-reserve:
    task: (fetch ?w)
    utility: 1
    context: (reserve ?w ?b)
    body: (achieve (at ?b)) (pick ?w ?b)
