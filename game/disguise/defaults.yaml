lines:
  masked-person: "Someone with their face covered[: {looks?}]."
  looks: "{value} {trait}"
