"""A player without a server."""

from reachsim.client import World


class Seat:
    """One character, with the world that their snapshots add up to."""

    def __init__(self, simulation, x, y, z=0, **options):
        self.simulation, self.id, self.world = simulation, simulation.join((x, y, z, 1), **options), World()
        assert simulation.step() == []
        self.observer = simulation.observer(self.id)
        self.look()

    def look(self):
        self.world.apply(seen := self.observer.look())
        return seen

    def do(self, kind=None, *arguments, ticks=1, **options):
        """Returns the codes of any refusals."""
        self.simulation.submit(*[kind(self.id, *arguments, **options)] if kind else [])
        codes = []
        for _ in range(ticks):
            codes += [refusal.code for refusal in self.simulation.step()]
            self.look()
        return codes

    def lines(self):
        return [(line["kind"], line["text"]) for line in self.world.lines]

    def thoughts(self):
        return [line["key"] for line in self.world.lines if line["kind"] == "monologue"]

    @property
    def items(self):
        return self.world.sheet["items"]
