BeliefSettings[] settings
Constraint[] constraints
Demon[] demons
Evidence[] evidence
