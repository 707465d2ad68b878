tuning:
  scope:
    tag_minutes: 120
