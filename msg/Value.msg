uint8 UNKNOWN=0
uint8 FALSE=1
uint8 TRUE=2
uint8 NUMBER=3
uint8 kind
float64 number
