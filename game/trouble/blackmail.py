"""Quarrels and blackmail, for NPCs and players alike. Someone who is defied makes known what they know."""

from typing import Annotated

from reachsim.api import (
    Catalog,
    Claim,
    Control,
    Disclosure,
    Id,
    LetterKind,
    Mail,
    OccurrenceId,
    Part,
    Phase,
    PlayerInput,
    Rows,
    Shown,
    StoredAs,
    When,
    World,
    believed,
    best_claim,
    is_believed,
    kernel,
    rule,
)
from reachsim.game.money import Deal, Wallet, pay
from reachsim.game.occurrences import Recall, has_done, make_known, report_own
from reachsim.game.people import bond_row
from reachsim.game.questions import check_known, speak_to
from reachsim.game.witnesses import Voice, address, make_scene

from .schemes import TroubleTuning


class Demand(LetterKind, says="demand", lost_on_restore=True, stored_as="trouble_demand"):
    occurrence: Annotated[OccurrenceId, StoredAs("subject"), Shown()]


class Defiance(Demand, says="defiance", lost_on_restore=True, stored_as="trouble_defiance"):
    """The innocent give it, and so do the guilty who cannot pay."""


class Intention(LetterKind, lost_on_restore=True, stored_as="trouble_intention"):
    """To oneself, from an input: to quarrel with `target`, or with an `occurrence` to blackmail them."""

    target: Id
    occurrence: OccurrenceId


class Quarrel(PlayerInput):
    """Have a row with `target`, for all to see."""

    target: Id

    def apply(self, world: World) -> None:
        world.send(
            Intention, self.character, sender=self.character, target=speak_to(world, self.character, self.target)
        )


class Blackmail(PlayerInput):
    """Ask `target` for money, to keep quiet about an `occurrence`."""

    target: Id
    occurrence: OccurrenceId

    def apply(self, world: World) -> None:
        check_known(world, self.character, occurrence=self.occurrence)
        target = speak_to(world, self.character, self.target)
        world.send(Intention, self.character, sender=self.character, target=target, occurrence=self.occurrence)


@kernel
def quarrel(voice: Voice, target: int, cause: int, catalog: Catalog) -> None:
    address(voice, target)
    make_scene(
        voice,
        target,
        catalog.basics[0].confrontation,
        voice.me.id,
        target,
        2 * voice.hearing.speech_tiles,
        cause,
        catalog,
    )


@kernel
def demand(voice: Voice, target: int, occurrence: int, tuning: TroubleTuning) -> None:
    address(voice, target)
    Demand.send(voice.outbox, voice.me.id, target).occurrence = occurrence
    report_own(voice.outbox, voice.me.id, tuning.blackmail, target, occurrence, 0, voice.now)


@kernel
def is_leverage(recall: Recall, claim: Claim, me: int) -> bool:
    """Whether a claim of who did it is one that they could be paid to keep quiet."""
    kind, row = recall.catalog.facts[claim.kind], bond_row(recall.bonds, claim.value)
    is_damning = is_believed(claim) and (kind.crime == 1 or kind.disclosure == Disclosure.SECRET)
    if not is_damning or row < 0 or recall.bonds[row].affinity >= recall.tuning.loved_affinity:
        return False
    return believed(recall.claims, claim.occurrence, Part.TARGET.value) != me


@rule(When.MINUTE, order=Phase.NOTICE + 28)
def answer_demands(
    voice: Voice, control: Control, recall: Recall, wallet: Wallet, inbox: Rows[Mail], tuning: TroubleTuning
) -> None:
    me = voice.me.id
    for mail in inbox:
        if mail.sender == 0:
            break
        occurrence = Demand.of(mail).occurrence
        if mail.kind == Intention.kind and Intention.of(mail).occurrence:
            demand(voice, Intention.of(mail).target, Intention.of(mail).occurrence, tuning)
        elif mail.kind == Intention.kind:
            quarrel(voice, Intention.of(mail).target, 0, recall.catalog)
        elif mail.kind == Defiance.kind and not control.owned:
            make_known(recall.claims, occurrence)
        elif mail.kind == Demand.kind and not control.owned:
            if _has_it_to_hide(recall, occurrence, me) and wallet.person.means >= tuning.hush_money:
                pay(wallet, mail.sender, tuning.hush_money, Deal.OTHER.value)
            else:
                Defiance.send(voice.outbox, me, mail.sender).occurrence = occurrence


@kernel
def _has_it_to_hide(recall: Recall, occurrence: int, me: int) -> bool:
    row = best_claim(recall.claims, occurrence, Part.WHAT.value)
    if row < 0:
        return False
    kind, is_actor = recall.catalog.facts[recall.claims[row].kind], has_done(recall.claims, occurrence, me)
    if kind.crime:
        return is_actor
    return kind.disclosure == Disclosure.SECRET and (
        is_actor or believed(recall.claims, occurrence, Part.TARGET.value) == me
    )
