"""The `bdi` command."""
