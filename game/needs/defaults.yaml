needs:
  hunger:   {every_minutes: [270, 350], urgency: 42}
  rest:     {every_minutes: [600, 1300], urgency: 36, met_by_sleep: true}
  supplies: {every_minutes: [1100, 2600], urgency: 34}
  company:  {every_minutes: [900, 1900], urgency: 32}
  leisure:  {every_minutes: [420, 1300], urgency: 28}
outings:
  breakfast:    {need: hunger, at: home, do: eat, minutes: [12, 20], hours: [3:00, 11:00], ages: [0, 120], share: 30}
  coffee:       {need: hunger, at: coffee, do: coffee, minutes: [20, 35], hours: [7:00, 11:00], share: 10, walk_minutes: 20}
  lunch break:  {need: hunger, at: meal, do: dine, minutes: [20, 30], in_shift: true, share: 30, walk_minutes: 28}
  packed lunch: {need: hunger, at: work, do: eat, minutes: [15, 25], in_shift: true, ages: [0, 120], share: 6}
  home cooking: {need: hunger, at: home, do: cook, minutes: [35, 55], hours: [11:00, 21:00], share: 25}
  supper:       {need: hunger, at: home, do: eat, minutes: [10, 20], hours: [21:00, 3:00]}
  family meal:  {need: hunger, at: home, do: eat, minutes: [20, 35], hours: [11:00, 23:00], ages: [0, 17]}
  meal out:     {need: hunger, at: meal, do: dine, minutes: [35, 60], hours: [11:30, 21:00], share: 12, news: ate-out}
  nap:          {need: rest, at: home, do: nap, minutes: [20, 45], hours: [12:00, 19:00]}
  feet up:      {need: rest, at: home, do: read, minutes: [30, 60], ages: [0, 120]}
  groceries:    {need: supplies, at: goods, do: shop, minutes: [12, 25], on_credit: true, walk_minutes: 60, news: bargain, news_percent: 5}
  night out:    {need: company, at: drink, do: drink, minutes: [60, 130], hours: [17:00, 22:00], share: 20, news: night-out}
  cards:        {need: company, at: drink, do: cards, minutes: [60, 120], hours: [16:00, 22:00], share: 3, stake: 60, news: gambled, news_percent: 40}
  dance:        {need: company, at: dancing, do: dance, minutes: [80, 150], hours: [18:30, 22:30], days: [thu, fri, sat], ages: [18, 55], share: 30, walk_minutes: 55, news: danced, news_percent: 25}
  chat:         {need: company, at: coffee, do: coffee, minutes: [40, 80], hours: [9:00, 17:30], share: 14}
  visit:        {need: company, at: friend, do: visit, minutes: [40, 100], hours: [9:30, 20:00], ages: [8, 120], share: 22, news: called-on, news_percent: 30}
  stroll:       {need: leisure, at: air, do: stroll, minutes: [20, 45], hours: [7:00, 21:00], share: 14}
  exercise:     {need: leisure, at: air, do: exercise, minutes: [20, 40], hours: [6:00, 20:00], ages: [14, 60], share: 6}
  play:         {need: leisure, at: air, do: play, minutes: [40, 90], hours: [8:00, 18:30], ages: [0, 15], share: 20, walk_minutes: 20}
  browse:       {need: leisure, at: goods, do: browse, minutes: [15, 30], hours: [9:00, 20:00], price_percent: 30, share: 6}
  housework:    {need: leisure, at: home, do: clean, minutes: [30, 60], hours: [8:00, 21:00], ages: [12, 120], share: 3}
activities:
  eat:      {posture: seated, furniture: seat, chats_per_hour: 4, mood_per_hour: 120, did: had a meal}
  dine:     {posture: seated, furniture: seat, chats_per_hour: 9, mood_per_hour: 120, did: had a meal}
  coffee:   {posture: seated, furniture: seat, chats_per_hour: 10, mood_per_hour: 120, did: sat over a coffee}
  cook:     {roams: true, chats_per_hour: 2, mood_per_hour: 60, did: cooked and ate}
  nap:      {posture: prone, furniture: bed, asleep: true, mood_per_hour: 60, did: took a nap}
  read:     {posture: seated, furniture: seat, mood_per_hour: 60, did: read}
  shop:     {roams: true, chats_per_hour: 2, did: did the shopping}
  browse:   {roams: true, chats_per_hour: 2, mood_per_hour: 60, did: looked round the shelves}
  drink:    {posture: seated, furniture: seat, chats_per_hour: 5, mood_per_hour: 160, did: had a drink}
  cards:    {posture: seated, furniture: seat, chats_per_hour: 3, mood_per_hour: 100, did: played cards}
  dance:    {roams: true, chats_per_hour: 4, mood_per_hour: 240, did: danced}
  visit:    {posture: seated, furniture: seat, chats_per_hour: 6, mood_per_hour: 160, did: paid a visit}
  stroll:   {roams: true, chats_per_hour: 2, mood_per_hour: 120, did: strolled}
  exercise: {roams: true, chats_per_hour: 1, mood_per_hour: 200, did: took some exercise}
  play:     {roams: true, chats_per_hour: 4, mood_per_hour: 240, did: played}
  clean:    {roams: true, chats_per_hour: 1, mood_per_hour: -40, did: did the housework}
facts:
  ate-out: {salience: 25, occurrence: {text: "{actor} had a very good meal", everyday: true, private: true}}
  bargain: {salience: 20, occurrence: {text: "{actor} picked up a bargain", everyday: true, private: true}}
  night-out: {salience: 30, occurrence: {text: "{actor} had a few too many", everyday: true, private: true}}
  gambled: {salience: 40, occurrence: {text: "{actor} sat down to cards for money", everyday: true, private: true}}
  danced: {salience: 30, occurrence: {text: "{actor} danced half the night", everyday: true, private: true}}
  called-on: {salience: 25, occurrence: {text: "{actor} called on {target|a friend}", everyday: true, private: true}}
tuning:
  needs:
    absent_spend_percent: 45          # of the usual cost, while frozen: many a venue is shut or too far
