lines:
  windfall: An apple falls at your feet.

tuning:
  fruit:
    reach_tiles: 4          # from which a tree can be shaken
    nibbles_per_mille: 200  # the chance each minute of finding something under a tree
