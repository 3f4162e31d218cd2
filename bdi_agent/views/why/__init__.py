"""Answers `bdi why` from a story."""
