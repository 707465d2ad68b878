life_events:
  cold:       {per_mille: 25, at: home, mood: -900}
  lost-keys:  {per_mille: 15, ages: [12, 120], mood: -500}
  letter:     {per_mille: 30, at: home, ages: [18, 120], mood: 500}
  birthday:   {per_mille: 6, at: home, mood: 1500}
  bad-back:   {per_mille: 25, ages: [50, 120], mood: -600}
  leak:       {per_mille: 25, at: home, ages: [18, 120], mood: -700}
  burnt-meal: {per_mille: 30, at: home, ages: [18, 120], mood: -300}
  stray-cat:  {per_mille: 12, at: home, mood: 600}
  made-up:    {per_mille: 40, at: home, with_kin: true, ages: [18, 120], mood: 700}
  praised:    {per_mille: 70, at: work, ages: [18, 120], mood: 900}
  blunder:    {per_mille: 60, at: work, ages: [18, 120], mood: -800}
  top-marks:  {per_mille: 80, at: work, ages: [0, 17], mood: 900}
  detention:  {per_mille: 60, at: work, ages: [0, 17], mood: -700}
facts:
  cold: {salience: 30, occurrence: {text: "{actor} came down with a cold", everyday: true, private: true}}
  lost-keys: {salience: 25, occurrence: {text: "{actor} lost a set of keys", everyday: true, private: true}}
  letter: {salience: 30, occurrence: {text: "{actor} had a letter from the outpost", everyday: true, private: true}}
  birthday: {salience: 50, occurrence: {text: "{actor} celebrated a birthday", everyday: true, private: true}}
  bad-back: {salience: 25, occurrence: {text: "{actor} strained a muscle", everyday: true, private: true}}
  leak: {salience: 35, occurrence: {text: "{actor} found a pipe leaking", everyday: true, private: true}}
  burnt-meal: {salience: 20, occurrence: {text: "{actor} let a pan boil dry", everyday: true, private: true}}
  stray-cat: {salience: 35, occurrence: {text: "{actor} took in a stray cat", everyday: true, private: true}}
  made-up: {salience: 25, occurrence: {text: "{actor} had a long talk with {target|the family}", everyday: true, private: true}}
  praised: {salience: 35, occurrence: {text: "{actor} got a word of praise", everyday: true, private: true}}
  blunder: {salience: 35, occurrence: {text: "{actor} made a costly mistake", everyday: true, private: true}}
  top-marks: {salience: 35, occurrence: {text: "{actor} got top marks", everyday: true, private: true}}
  detention: {salience: 35, occurrence: {text: "{actor} got kept in after lessons", everyday: true, private: true}}
tuning:
  gossip:
    repeat_percent: 35
    hearsay_percent: 8
    in_earshot_percent: 0
    whereabouts_per_mille: 80
    secret_retold_percent: 8
  occurrences:
    stranger_percent: 25
