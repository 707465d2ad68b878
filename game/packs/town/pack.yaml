# The generated town, without the shipped story. Start a pack with `extends: town`, and write your own.
extends: default

cast: null
facts: {missing-money: null, false-name: null, cellar-game: null, forged-deeds: null, works-closing: null}
starts:
  local: {knows: null}
palette:
  notice: {teaches: null}
