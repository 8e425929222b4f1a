"""The classic edition's briefing, under the rules in force."""

from companion.editions.roles import Role
from companion.table import Cue, Panel, Slide, Terms, panel, quiet_rounds_cue, said

from .lines import PLAIN_LINES


def classic_slides(terms: Terms) -> tuple[Slide, ...]:
    rules = terms.rules
    agents = (Role.GESTAPO, Role.GESTAPO)
    return (
        sides(terms, agents, "briefing_3"),
        recognition(agents, "brief_agents"),
        turn(terms),
        talk(terms, "briefing_7", "briefing_8"),
        SHOT,
        Slide(
            "rescue",
            (
                panel("right_guess", "question", Role.DOCTOR),
                panel("saved", Role.DOCTOR, "yes"),
                panel("vests", Role.KESSLER, "vest", Role.PILOT),
            ),
            said("briefing_11"),
        ),
        Slide(
            "vote",
            (*vote_panels(terms), panel("spared", Role.PILOT, "shield")),
            said(
                *vote_lines(terms),
                "brief_announce",
                rules.reveal == "by_name" and "house_reveal",
            ),
        ),
        pilot(terms),
        Slide(
            "win",
            (
                panel("side_out", "exit"),
                panel("head_count", "scales"),
                *([panel("parity", *agents, "equal")] if rules.parity == "instant" else []),
            ),
            said(
                "briefing_14",
                rules.parity == "instant" and "house_parity",
                not rules.doctor_counts and "house_doctor_counts",
                *closing(terms),
            ),
        ),
    )


def sides(terms: Terms, agents: tuple[Role, ...], hunters: str) -> Slide:
    rescue = (Role.PILOT, Role.CURTIS, Role.RESCUER, Role.RESCUER, Role.DOCTOR)
    return Slide(
        "sides",
        (
            panel("rescue", *rescue),
            panel("gestapo", Role.KESSLER, *agents),
            panel("customers", Role.CUSTOMER),
        ),
        said(
            "briefing_1",
            "briefing_2",
            hunters,
            "briefing_4" if terms.has_phones else "brief_secret",
        ),
    )


def recognition(agents: tuple[Role, ...], line: str) -> Slide:
    return Slide(
        "recognition",
        (
            panel("agents_see", *agents, "eye", Role.KESSLER),
            panel("curtis_sees", Role.CURTIS, "eye", Role.DOCTOR, Role.PILOT, Role.KESSLER),
        ),
        said(line, "brief_curtis"),
    )


def turn(terms: Terms) -> Slide:
    return Slide(
        "turn",
        (panel("speak", "speech"), panel("invite", "cups"), panel("shoot", "gun")),
        said("briefing_5", terms.rules.opener == "fixed" and "house_opener", "briefing_6"),
    )


def talk(terms: Terms, *lines: str) -> Slide:
    invitations = "house_talks" if terms.rules.talks == "once_per_guest" else "brief_one_invitation"
    return Slide(
        "talk",
        (
            panel("two_talks", "cups", "cups"),
            panel("liars", Role.KESSLER, Role.PILOT),
            panel("armed", "gun", Role.CUSTOMER, Role.PILOT),
        ),
        said(*lines, invitation_time(terms), "brief_two_talks", invitations),
    )


def invitation_time(terms: Terms) -> str:
    """Only the presets' times have a line. Any other is told by the turn's countdown."""
    line = f"brief_invite_{terms.invite_seconds:g}"
    return line if line in PLAIN_LINES else "brief_invite_soon"


SHOT = Slide(
    "shot",
    (
        panel("two_shots", "gun", "gun"),
        panel("target_guesses", "eye", "question"),
        panel("all_answer", "eye_shut", "yes", "no"),
    ),
    said("briefing_9", "brief_two_shots", "briefing_10"),
)


def vote_panels(terms: Terms) -> tuple[Panel, ...]:
    blind = panel("vote_blind", "eye_shut", "yes", "no")
    how = panel("vote_at_once", "eye", "ticks") if terms.votes_at_once else blind
    return how, panel("half", "half", "exit")


def vote_lines(terms: Terms) -> tuple[str, ...]:
    if terms.votes_at_once:
        return "brief_round_vote", "brief_vote_at_once", "brief_tally", "brief_spared"
    return ("briefing_12",)


def pilot(terms: Terms) -> Slide:
    rules = terms.rules
    both = rules.last_stand == "both_sides"
    return Slide(
        "pilot",
        (panel("pilot_killed", "gun", Role.PILOT), panel("penalty", Role.PILOT, "gun", "exit")),
        said(
            *(("brief_pilot_killed", "house_last_stand") if both else ("briefing_13",)),
            "brief_penalty",
            rules.pilot_expelled == "gestapo_wins" and "house_pilot_expelled",
        ),
    )


def closing(terms: Terms) -> tuple[Cue, ...]:
    quiet = quiet_rounds_cue(terms.rules.quiet_rounds)
    return said(*((quiet, "brief_quiet") if quiet.number else ()), "briefing_15")
