"""Each module here with a `main(argv)` is a benchmark: ./dev bench NAME."""
