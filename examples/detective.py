"""Solves crimes over the wire, with a player's rights alone and ids that say nothing.

A game master, who is an operator, stages each case, or waits for one, and marks the verdict. The detective is told
nothing of it.
"""

import argparse
import json
import math
import random
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from reachsim.client import LocalServer, Operator, Player

HARBOUR = Path(__file__).with_name("harbour")
DISGUISES = "", "overcoat", "mask", "mask, overcoat"
OVERCOAT = {"coat": "navy", "hat": "felt hat"}  # a witness who saw both may have seen one
STAGED = "theft", "killing"
CRIMES = *STAGED, "assault"
UNSCRIPTED = {"extends": str(HARBOUR), "tuning": {"trouble": {"rate_percent": 300}}}  # about a crime a day
STREET = 0  # in place of a place
PATIENCE_HOURS = 30
SUSPECT, CERTAIN = 3.0, 8.0  # log-odds, before allowing for how many people there are
SECONDS_A_MESSAGE = 0.011  # the server takes 100 a second


class Notebook:
    """What the answers add up to."""

    def __init__(self):
        self.case = {}  # the occurrence, with its place and time as far as they are known
        self.looks = {}  # of everyone who has been seen
        self.descriptions = []  # of the culprit
        self.description = {}  # each trait as most of those have it, with how many more say so than not
        self.blamed = defaultdict(set)  # by whom
        self.placed = defaultdict(dict)  # where each person was at the time, by who says so
        self.named_by = defaultdict(set)
        self.confessed = None

    def note(self, line):
        about, speaker = line.get("about", {}), line["speaker"]
        if line["key"] == "account" and about["kind"] in CRIMES:
            self._note_account(about, speaker)
        elif line["key"] in ("seen", "alibi") and self.is_dated:
            if about["since"] - 10 <= self.case["until"] <= about["until"] + 10:
                self.placed[about["person"]][speaker] = about["place"]
                self.named_by[speaker].add(about["person"])
        elif line["key"] == "on-the-way":
            self.placed[speaker][speaker] = STREET
        elif line["key"] == "fits":
            self.looks.setdefault(about["person"], about["looks"])
        elif line["key"] == "confession" and about["occurrence"] == self.case.get("occurrence"):
            self.confessed = speaker

    def _note_account(self, about, speaker):
        if self.case.setdefault("occurrence", about["occurrence"]) != about["occurrence"]:
            return
        if "until" in about and not self.is_dated:
            self.case |= {"since": about["since"], "until": about["until"]}
        self.case |= {key: about[key] for key in ("place", "target") if key in about}
        # One that is part of another is most likely the same, retold and faded.
        if (looks := about.get("looks")) and not any(looks.items() <= one.items() for one in self.descriptions):
            self.descriptions = [looks, *(one for one in self.descriptions if not one.items() <= looks.items())]
            self.description = self._agreed()
        if "actor" in about:
            self.blamed[about["actor"]].add(speaker)

    @property
    def is_dated(self):
        return "until" in self.case and self.case["since"] == self.case["until"]

    def _agreed(self):
        votes = defaultdict(list)
        for looks in self.descriptions:
            for trait, value in looks.items():
                votes[trait].append(value)
        agreed = {trait: max(sorted(values), key=values.count) for trait, values in votes.items()}
        if all(agreed.get(trait, value) == value for trait, value in OVERCOAT.items()):
            agreed = {trait: value for trait, value in agreed.items() if trait not in OVERCOAT}
        return {trait: (value, 2 * votes[trait].count(value) - len(votes[trait])) for trait, value in agreed.items()}

    def suspicion(self, who):
        if who == self.confessed:
            return 100.0
        score, scene = 3.0 * min(2, len(self.blamed[who])), self.case.get("place")
        for trait, (value, margin) in self.description.items():
            if who in self.looks and margin > 0:
                score += 1.4 if self.looks[who].get(trait) == value else -2.0 * min(margin, 3)
        others = {place for speaker, place in self.placed[who].items() if speaker != who}
        own = self.placed[who].get(who)
        if scene and own is not None:
            score += -5.0 if own == scene else 6.0 if others - {own} else -4.0 if others else 1.0
        elif scene and others:
            score += 2.0 if scene in others else -4.0
        score += 5.0 * any(
            self.placed[other].get(other) not in (None, self.placed[other][who]) for other in self.companions(who)
        )
        return -100.0 if who == self.case.get("target") else score

    def companions(self, who):
        """Whom they claim to have been with."""
        return self.named_by[who] - {who}

    def ranked(self):
        return sorted({*self.looks, *self.blamed, *self.placed}, key=lambda who: (-self.suspicion(who), who))


class Detective:
    def __init__(self, player, *, asks, report):
        self.player, self.world, self.asks, self.report = player, player.world, asks, report
        self.notes, self.asked, self.visited, self.explored, self.missed = Notebook(), set(), {}, set(), {}
        self.addresses, self.tried, self.began = {}, {}, self.world.tick
        self.watched, self.look_for = {}, self.next_to_question
        self.surveyed, self.rooms, self.edges, self.sent_at = 0, {}, {}, 0.0

    def solve(self):
        """Returns whether it has come to an accusation."""
        deadline = self.world.tick + PATIENCE_HOURS * 600 // (1 if self.asks else 10)
        while self.world.tick < deadline and not self.notes.confessed and not self.is_sure():
            if who := self.next_to_question():
                self.question(who)
            else:
                self.move_on()
        best = next(iter(self.notes.ranked()), None)
        # Without questions, it is a guess.
        return best is not None and (self.notes.suspicion(best) >= CERTAIN or not self.asks) and self.accuse(best)

    def is_sure(self):
        first, second, *_ = [*map(self.notes.suspicion, self.notes.ranked()), 0, 0]
        return first >= CERTAIN and first - second >= SUSPECT and self.notes.ranked()[0] in self.tried

    def questions_for(self, who):
        """Those that have not been put to them yet."""
        notes, wanted = self.notes, [("news", {})]
        if notes.is_dated:
            when, best = self.when(notes.case["until"]), notes.ranked()[0]
            wanted.append(("alibi", when | {"minutes": 0}))
            if notes.suspicion(best) < SUSPECT and len(looks := notes.description) >= 3:
                wanted.append(("fits", {"looks": ", ".join(f"{trait}={one}" for trait, (one, _) in looks.items())}))
            elif notes.suspicion(best) >= SUSPECT and best != who and best in self.world.names:
                wanted.append(("saw", when | {"person": best}))
            for sought in self.sought():
                wanted += [("address", {"person": sought})] * (
                    sought in self.world.names and sought not in self.addresses
                )
        return [(topic, more) for topic, more in wanted if (who, topic, more.get("person")) not in self.asked]

    def sought(self):
        """The chief suspects, or once they have given an alibi, whoever they say that they were with."""
        suspects = [who for who in self.notes.ranked()[:2] if self.notes.suspicion(who) >= SUSPECT]
        people = [one for who in suspects for one in (who, *sorted(self.notes.companions(who))[:1])]
        return [who for who in people if (who, "alibi", None) not in self.asked or self.is_to_confront(who)]

    def is_to_confront(self, who):
        is_new = (who, "confront", None) not in self.asked and (who, "alibi", None) in self.asked
        return is_new and self.notes.suspicion(who) >= SUSPECT and self.notes.suspicion(who) > self.tried.get(who, 0)

    def next_to_question(self):
        """Anyone, until there is a description to go on. Then those who fit it, and whom they call as witnesses."""
        notes = self.notes
        called = {other for who in list(notes.named_by) if notes.suspicion(who) > 1 for other in notes.companions(who)}
        is_open = len(notes.description) < 4 or self.world.tick - self.began > PATIENCE_HOURS * 200

        def wanted(who):
            is_free = self.world.entities[who].get("activity") not in ("sleep", "down")
            is_due = self.world.tick - self.missed.get(who, -999) > 300
            matters = is_open or who in called or notes.suspicion(who) > 1
            is_new = matters and (who, "alibi" if notes.is_dated else "news", None) not in self.asked
            return is_free and is_due and (is_new or self.is_to_confront(who))

        people = [who for who in self.world.entities if self.asks and wanted(who)]
        return max(people, key=lambda who: max(0, notes.suspicion(who)) * 9 - self.distance(who), default=None)

    def question(self, who):
        if not self.approach(who):
            self.missed[who] = self.world.tick
            return
        while questions := self.questions_for(who):  # answers lead to more
            for topic, more in questions:
                if not self.send("question", target=who, topic=topic, **more):
                    self.missed[who] = self.world.tick
                    return
                self.asked.add((who, topic, more.get("person")))
            self.wait(9)
        if self.is_to_confront(who) and self.approach(who):
            self.tried[who] = self.notes.suspicion(who)  # it is refused without grounds, which may come later
            if self.send("confront", target=who, occurrence=self.notes.case["occurrence"]):
                self.asked.add((who, "confront", None))
                self.wait(9)

    def guard_in_view(self):
        return next((who for who, seen in self.world.entities.items() if seen.get("guard")), None)

    def accuse(self, suspect):
        self.look_for = self.guard_in_view
        deadline, case = self.world.tick + 14_400, self.notes.case
        charge = {"occurrence": case["occurrence"]} if case else {"kind": "theft"}
        while self.world.tick < deadline:
            guard = self.guard_in_view()
            if guard and self.approach(guard) and self.send("accuse", target=guard, person=suspect, **charge):
                self.report(f"I accuse {self.world.names.get(suspect, 'this one')}.")
                self.wait(20)
                return True
            post = next((zone for zone, known in self.world.zones.items() if known.get("name") == "watch-house"), 0)
            self.move_on(post)
        return False

    def move_on(self, wish=None):
        """To the edge of the known map, and once that is all seen, to the place that is longest unvisited."""
        self.survey()
        rooms, you = self.rooms, self.world.you
        for zone in wish, self.notes.case.get("place"):
            if zone in rooms and self.world.tick - self.visited.get(zone, -9999) > (600 if zone == wish else 6000):
                return self.visit(zone, rooms[zone])
        for who in self.sought() if wish is None else ():
            if self.addresses.get(who) in rooms and self.world.tick - self.watched.get(who, -9999) > 3000:
                return self.wait_for(who)
        edges = [edge for edge, patch in self.edges.items() if patch not in self.explored]
        if edges and not (fresh := [zone for zone in rooms if zone not in self.visited]):
            x, y = min(edges, key=lambda edge: math.dist(edge, (you["x"], you["y"])))
            self.explored.add(self.edges[x, y])
            return self.walk(x, y)
        is_night = not 6 * 60 <= self.world.clock["minute"] < 22 * 60

        def staleness(zone):
            is_busy = (self.world.zones[zone]["kind"] == "home") == is_night
            return self.visited.get(zone, -9999) - 600 * is_busy + math.dist(rooms[zone][0], (you["x"], you["y"]))

        zone = min(fresh if edges else rooms, key=staleness)
        return self.visit(zone, rooms[zone])

    def wait_for(self, who):
        """At their home, until they are in and awake."""
        self.visit(home := self.addresses[who], self.rooms[home])
        for turn in range(300):
            if who in self.world.entities and self.world.entities[who].get("activity") != "sleep":
                break
            self.player.face("nesw"[turn % 4])
            self.wait(30)
        self.watched[who] = self.world.tick

    def survey(self):
        if len(tiles := self.world.tiles) == self.surveyed:
            return
        self.surveyed, self.rooms, self.edges = len(tiles), defaultdict(list), {}
        for (x, y, z), tile in tiles.items():
            beside = (x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z)
            if tile.look["walkable"] and self.world.zones[tile.zone]["kind"] != "streets":
                self.rooms[tile.zone].append((x, y))
            elif tile.look["walkable"] and not all(map(tiles.__contains__, beside)):
                size = 2 if tile.look["kind"] == "door" else 12  # one look does for a stretch of street
                self.edges[x, y] = size, x // size, y // size

    def visit(self, zone, floor):
        middle = [sum(axis) / len(floor) for axis in zip(*floor, strict=True)]
        self.walk(*min(floor, key=lambda tile: math.dist(tile, middle)))
        self.visited[zone] = self.world.tick

    def walk(self, x, y):
        self.player.walk(x, y)
        for _ in range(20):
            self.wait(20)
            if "walking_to" not in self.world.you:
                break
        for direction in "nesw":
            if self.look_for():
                break
            self.player.face(direction)
            self.wait(2)

    def approach(self, who):
        for _ in range(8):
            if who not in self.world.entities:
                return False
            if self.distance(who) <= 5:
                return True
            self.player.walk(self.world.entities[who]["x"], self.world.entities[who]["y"])
            self.wait(max(2, 2 * int(self.distance(who)) - 6))
        return False

    def send(self, action, **args):
        seq = self.player.send(action, **args)
        self.wait(3)
        return self.player.outcome(seq) is None

    def wait(self, ticks):
        """The server runs slowly and is skipped through, so nobody walks off while the detective thinks."""
        until = self.world.tick + ticks
        while self.world.tick < until:
            time.sleep(max(0, self.sent_at + 2 * SECONDS_A_MESSAGE - time.monotonic()))
            before, self.sent_at = self.world.tick, time.monotonic()
            self.player.skip(ticks=until - before)
            self.player.wait_until(lambda: self.world.tick > before)  # noqa: B023
            self.take_notes()

    def take_notes(self):
        for who, seen in self.world.entities.items():
            if not seen.get("guard") and not seen.get("masked"):
                self.notes.looks[who] = seen["appearance"]
        while self.world.lines:
            if (line := self.world.lines.popleft())["kind"] == "speech" and self.asks:
                self.notes.note(line)
                if line["key"] == "address":
                    self.addresses[line["about"]["person"]] = line["about"]["home"]
                if line["key"] not in ("shrug", "greeting"):
                    self.report(f"{self.world.names.get(line['speaker'], 'Someone')}: {line['text']}")

    def when(self, tick):
        minutes_ago = self.world.tick // 10 - tick // 10
        hour, minute = divmod((self.world.clock["minute"] - minutes_ago) % 1440, 60)
        return {"time": f"{hour}:{minute:02}", "days_ago": minutes_ago // 1440}

    def distance(self, who):
        you, other = self.world.you, self.world.entities[who]
        return math.dist((you["x"], you["y"]), (other["x"], other["y"]))


def stage_a_case(master, seed):
    """Returns the occurrence, once the culprit has had time to get away."""
    dice = random.Random(seed)
    master.new_game(seed)
    master.skip(until=f"{dice.randint(11, 20)}:{dice.randint(0, 59):02}")
    while True:
        cast = set(master.query("status")[0]["cast"].values())
        people = [
            row
            for tier in ("active", "background")
            for row in master.query("table", component="whereabouts", tier=tier)
        ]
        people = sorted((row["id"], row["place"]) for row in people if row["id"] not in cast)
        victim, place = dice.choice([one for one in people if one[1] % 10_000])  # who is not in the street
        culprit = dice.choice([who for who, _ in people if who != victim])
        kind, disguise = dice.choice(STAGED), dice.choice(DISGUISES)
        master.command("stage", kind=kind, actor=culprit, target=victim, place=place, wearing=disguise, minutes=45)
        master.skip(minutes=60)
        if staged := [one for one in master.query("history", kind=kind) if one["staged"]]:
            return staged[0] | {"disguise": disguise}


def wait_for_a_case(master, seed):
    """Returns the first of the village's own crimes in which someone saw the culprit."""
    master.new_game(seed)
    while True:
        master.skip(minutes=60)
        for crime in (one for one in master.query("history") if one["kind"] in CRIMES and not one["invented_by"]):
            seen = [one for one in master.query("claims", occurrence=crime["id"]) if one["npc"] != crime["actor"]]
            if any(one["part"] in ("actor", "description") and one["source"] == "direct_observation" for one in seen):
                return crime | {"disguise": ""}


def verdict_on(master, case):
    """From whom the detective has named to the watch, as the detective's own mind has it."""
    (detective,) = master.query("players")
    crimes = {one["id"]: one for one in master.query("history") if one["kind"] in CRIMES}
    own = [one for one in master.query("claims", target=detective["entity_id"]) if one["occurrence"] in crimes]
    sure = [one for one in own if (one["part"], one["confidence"]) == ("actor", "knows_details")]
    if not (named := max((one for one in sure if one["state"] != "stale"), key=lambda one: one["tick"], default=None)):
        return "unsolved"
    crime = case if crimes[named["occurrence"]]["invented_by"] else crimes[named["occurrence"]]
    return (
        "wrong" if named["value"]["actor"] != crime["actor"] else "right" if crime["id"] == case["id"] else "unsolved"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=1)
    parser.add_argument("--unscripted", action="store_true", help="wait for a crime, and stage nothing")
    parser.add_argument("--no-questions", action="store_true", help="only walk about, and then guess")
    parser.add_argument("--json", action="store_true", help="print only the counts")
    options, counts = parser.parse_args(), {"cases": 0, "right": 0, "wrong": 0}
    report = (lambda text: None) if options.json else print
    with TemporaryDirectory() as saves:
        (pack := Path(saves, "unscripted")).mkdir()
        (pack / "pack.yaml").write_text(json.dumps(UNSCRIPTED))
        pack = pack if options.unscripted else HARBOUR
        flags = "--pack", pack, "--opaque-ids", "--tps", 1, "--workers", 0, "--active", 20, "--saves-dir", saves
        with LocalServer(*flags, "--log-file", f"{saves}/log") as server:
            for seed in range(options.first_seed, options.first_seed + options.cases):
                with Operator(server.address, server.operator_token, timeout=300) as master:
                    case = (wait_for_a_case if options.unscripted else stage_a_case)(master, seed)
                with Player(server.address, name="Inspector Quill", character="detective", timeout=300) as player:
                    has_accused = Detective(player, asks=not options.no_questions, report=report).solve()
                with Operator(server.address, server.operator_token) as master:
                    outcome = verdict_on(master, case) if has_accused else "unsolved"
                counts |= {key: counts[key] + 1 for key in ("cases", outcome) if key in counts}
                report(f"Case {seed}, {outcome}: {case['text']} The disguise: {case['disguise'] or 'none'}.\n")
    print(json.dumps(counts) if options.json else "{right} right and {wrong} wrong, of {cases}.".format(**counts))


if __name__ == "__main__":
    main()
