venues:
  cafe:     {serves: [meal, coffee], hours: [6:30, 19:00], price: 5, staff: 2, staff_role: shopkeeper}
  diner:    {serves: [meal], hours: [11:00, 22:30], price: 8, staff: 2, staff_role: server}
  bar:      {serves: [drink], hours: [11:00, 1:00], price: 6, staff: 2, staff_role: server, capacity_percent: 70}
  roof bar: {serves: [drink], hours: [16:00, 0:30], price: 8, staff: 1, staff_role: server, capacity_percent: 50}
  club:     {serves: [dancing, drink], hours: [18:00, 3:00], price: 10, staff: 3, staff_role: server, capacity_percent: 75}
  shop:     {serves: [goods], hours: [7:30, 21:00], price: 10, staff: 2, staff_role: shopkeeper, capacity_percent: 40}
  market:   {serves: [goods], hours: [7:00, 18:00], days: [mon, tue, wed, thu, fri, sat], price: 9, capacity_percent: 50}
  park:     {serves: [air], hours: [6:00, 22:00], capacity_percent: 30}
  square:   {serves: [air], capacity_percent: 40}
  common:   {serves: [air], capacity_percent: 20}
  arena:    {serves: [air], hours: [9:00, 22:00], capacity_percent: 30}
  terminal: {serves: [coffee], price: 4, capacity_percent: 40}
  tower:    {serves: [coffee], hours: [6:00, 22:00], price: 6, capacity_percent: 40}
  social:   {serves: [meal, drink, coffee, goods], price: 5, capacity_percent: 80}
activities:
  serve: {roams: true, works: true, chats_per_hour: 3, mood_per_hour: -100, did: served customers}
schedules:
  shop hours:
    - {from: 6:15, at: home, do: rest}
    - {from: 7:15, at: work, do: serve, days: [mon, tue, wed]}
    - {from: 10:30, at: work, do: serve, days: [thu, fri]}
    - {from: 15:45, at: home, do: rest, days: [mon, tue, wed]}
    - {from: 19:15, at: home, do: rest, days: [thu, fri]}
    - {from: 22:15, at: home, do: sleep}
  bar hours:
    - {from: 9:00, at: home, do: rest}
    - {from: 11:00, at: work, do: serve, days: [mon, tue]}
    - {from: 19:00, at: home, do: rest, days: [mon, tue]}
    - {from: 15:45, at: work, do: serve, days: [wed, thu, fri]}
    - {from: 23:45, at: home, do: rest, days: [wed, thu, fri]}
    - {from: 0:45, at: home, do: sleep}
tuning:
  venues:
    border_tiles: 60                  # from a district's edge, within which people know the next
    commuter_percent: 30              # of those, who take work there
