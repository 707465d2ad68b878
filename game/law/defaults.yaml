tuning:
  law:
    confidence: 1                     # that a guard needs: 0 suspects, 1 knows of, 2 knows the details
    hunt_minutes: 720                 # after the crime
    ask_minutes: 3
