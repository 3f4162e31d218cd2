# What an action did that no sensor reports. Each key is applied once.
string key
Update[] updates
# The key is answered only when one of these has been reported anew,
Fact[] recheck
# or after this many seconds; 0 for no limit.
float64 patience
