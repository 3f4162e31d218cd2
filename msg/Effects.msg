# What an action did that no sensor reports. Each key is applied once.
string key
Update[] updates
