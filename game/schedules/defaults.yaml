tuning:
  schedule:
    stay_in_below: -2000              # the mood below which an outing is unlikely
    stay_in_per_mille: 700
    friend_affinity: 1200             # a friend this close draws one to their haunt
    follow_friend_per_mille: 600
    rival_affinity: -1200             # a rival this bitter keeps one away from theirs
