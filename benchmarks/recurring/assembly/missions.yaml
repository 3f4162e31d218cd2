goals:
  - (and (on plate base) (on foam plate) (on lens foam) (on ring lens) (on cover ring))
  - (and (on ring base) (on foam ring) (on cover foam))
  - (and (on lens base) (on cover lens))
foreknowledge: (not (suits cup foam))
