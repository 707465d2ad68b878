# The shipped town, with a cough going round. Try:
#   reachsim run --pack examples/illness --record cough.csv --columns illness.stage --every 600
extends: default
name: Cough
rules: illness.py

lines:
  thanks: That's eased it. Thank you.
  not-ill: Me? I'm quite well.

tuning:
  illness:
    ill_at_first_per_mille: 20
    coughs_per_mille: 60        # each minute
    catching_per_mille: 150     # each cough that reaches someone
    incubation_minutes: 240
    sick_minutes: 1440
    thanks: thanks
    not_ill: not-ill
