# Another actor was seen to do this.
string actor
# The action's name, then its objects.
string[] call
