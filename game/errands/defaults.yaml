lines:
  accusation: You lied to me!

tuning:
  motives:
    search_minutes: 90
    wait_minutes: 5                   # at a place where the one that they seek is not
    seek_friend_per_mille: 100        # each outing
    fear_above: 2500
