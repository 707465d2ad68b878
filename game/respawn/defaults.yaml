lines:
  backed-up: There. Whatever happens, I'll have this much.
tuning:
  respawn:                            # nobody comes back before `fighting.dead_minutes`
    npc_minutes: 0                    # before an NPC does
    least_means: -1000000             # that it takes, for an NPC who is not of the cast
    funeral_minutes: 2880             # after which the others are gone for good
