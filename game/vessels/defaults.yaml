tuning:
  voyages:
    notice_minutes: 90                # how long before a departure people think of taking it
    spare_minutes: 15                 # that they allow themselves to reach the dock
