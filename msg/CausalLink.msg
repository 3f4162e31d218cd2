# From the producer until the consumer, the plan relies on this value. Producer -1 is the present.
int32 producer
int32 consumer
string[] fact
Value value
