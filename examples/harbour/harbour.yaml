palette:
  .: {walkable: true, outdoors: true, material: stone, visual_base: pavement, color: "#8d9197"}
  D: {walkable: true, kind: door, visual_base: door}
  b: {walkable: true, kind: object, furniture: bed, movement_cost: 3}
  s: {walkable: true, kind: object, furniture: seat, movement_cost: 2}
  d: {walkable: true, kind: object, furniture: desk, movement_cost: 2}

tiles: |
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
  WbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFW
  WFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFW
  WsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFW
  WFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFW
  WWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWW
  .........................................................
  .........................................................
  ..WWWWWWWWWWWW..WWWWWWWDWWWWWW..WWWWWWDWWWWW...WWWWDWWW..
  ..WdFdFdFdFdFW..WFFFFFFFFFFFFW..WFFFFFFFFFFW...WFFFFFFW..
  ..WFFFFFFFFFFW..WFFFFFFFFFFFFW..WFFFFFFFFFFW...WFFFFFFW..
  ..WdFdFdFdFdFW..WsFsFsFFFsFsFW..WdFdFdFdFdFW...WdFdFdFW..
  ..WFFFFFFFFFFW..WFFFFFFFFFFFFW..WFFFFFFFFFFW...WFFFFFFW..
  ..WFFFFFFFFFFW..WsFsFsFsFsFsFW..WdFdFdFdFdFW...WdFdFdFW..
  ..WWWWWWDWWWWW..WWWWWWWWWWWWWW..WWWWWWWWWWWW...WWWWWWWW..
  .........................................................
  .........................................................
  ..WWWWWWWWWWWW..WWWWWWWWWWWWWW..WWWWWWWWWWWW...WWWWWWWW..
  ..WsFsFsFsFsFW..WdFdFdFdFdFdFW..WsFsFsFsFsFW...WdFdFdFW..
  ..WFFFFFFFFFFW..WFFFFFFFFFFFFW..WFFFFFFFFFFW...WFFFFFFW..
  ..WsFsFsFsFsFW..WdFdFdFFFdFdFW..WsFsFsFsFsFW...WdFdFdFW..
  ..WFFFFFFFFFFW..WFFFFFFFFFFFFW..WFFFFFFFFFFW...WFFFFFFW..
  ..WWWWWWDWWWWW..WWWWWWWDWWWWWW..WWWWWWDWWWWW...WWWWDWWW..
  .........................................................
  .........................................................
  WWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWWWWWDWWW
  WFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFW
  WsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFWsFsFsFW
  WFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFWFFFFFFW
  WbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFWbFbFbFW
  WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW

places:
  alder cottage:        {kind: home, x: 1, y: 1, width: 6, height: 4, residents: 5}
  ash cottage:          {kind: home, x: 8, y: 1, width: 6, height: 4, residents: 5}
  beech cottage:        {kind: home, x: 15, y: 1, width: 6, height: 4, residents: 5}
  birch cottage:        {kind: home, x: 22, y: 1, width: 6, height: 4, residents: 5}
  cedar cottage:        {kind: home, x: 29, y: 1, width: 6, height: 4, residents: 5}
  elm cottage:          {kind: home, x: 36, y: 1, width: 6, height: 4, residents: 5}
  hazel cottage:        {kind: home, x: 43, y: 1, width: 6, height: 4, residents: 5}
  holly cottage:        {kind: home, x: 50, y: 1, width: 6, height: 4, residents: 5}
  larch cottage:        {kind: home, x: 1, y: 26, width: 6, height: 4, residents: 5}
  lime cottage:         {kind: home, x: 8, y: 26, width: 6, height: 4, residents: 5}
  maple cottage:        {kind: home, x: 15, y: 26, width: 6, height: 4, residents: 5}
  oak cottage:          {kind: home, x: 22, y: 26, width: 6, height: 4, residents: 5}
  pine cottage:         {kind: home, x: 29, y: 26, width: 6, height: 4, residents: 5}
  rowan cottage:        {kind: home, x: 36, y: 26, width: 6, height: 4, residents: 5}
  willow cottage:       {kind: home, x: 43, y: 26, width: 6, height: 4, residents: 5}
  yew cottage:          {kind: home, x: 50, y: 26, width: 6, height: 4, residents: 5}
  net loft:             {kind: work, x: 3, y: 9, width: 10, height: 5}
  anchor inn:           {kind: social, x: 17, y: 9, width: 12, height: 5}
  smokehouse:           {kind: work, x: 33, y: 9, width: 10, height: 5}
  watch-house:          {kind: work, x: 48, y: 9, width: 6, height: 5, building: watch-house}
  tea room:             {kind: social, x: 3, y: 18, width: 10, height: 4}
  boatyard:             {kind: work, x: 17, y: 18, width: 12, height: 4}
  reading room:         {kind: social, x: 33, y: 18, width: 10, height: 4}
  chandlery:            {kind: work, x: 48, y: 18, width: 6, height: 4}

spawns:
  quay: [15, 15]
