lines:
  backed-up: There. Whatever happens, I'll have this much.
