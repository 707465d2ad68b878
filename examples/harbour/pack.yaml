# A fishing village of eighty, for `detective.py`. It has the shipped town's people and crimes, on a drawn map.
extends: town
name: Harbour
without_features: [respawn, storyteller]  # the dead stay dead, and there is one case at a time
time: {start: 6:30}
life_stages: {child: null}
tuning:
  trouble: {rate_percent: 0}

districts: null
maps: null
gates: null
vessels: null
locations:
  harbour: harbour.yaml

schedules:
  on watch:
    - {from: 0:00, at: work, do: work}

roles:
  machinist: {items: purse}
  watchkeeper: {share: 0, schedule: on watch}

cast:
  constable: {name: Constable Thorne, role: watchkeeper, home: holly cottage, work: watch-house}

starts:
  detective: {role: pensioner, at: quay}
