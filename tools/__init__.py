"""Scripts for developing the package."""
