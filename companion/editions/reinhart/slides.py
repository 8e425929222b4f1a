"""The Reinhart edition's briefing, under the rules in force."""

from companion.editions.classic import slides as classic
from companion.editions.roles import Role
from companion.table import Slide, Terms, panel, said


def reinhart_slides(terms: Terms) -> tuple[Slide, ...]:
    agents = (Role.REINHART, Role.GESTAPO)
    return (
        classic.sides(terms, agents, "brief_reinhart"),
        classic.recognition(agents, "brief_agents_reinhart"),
        classic.turn(terms),
        classic.talk(terms, "brief_talk_side", "briefing_8", "brief_bluff"),
        classic.SHOT,
        Slide(
            "rescue",
            (
                panel("vests", Role.KESSLER, "vest", Role.PILOT),
                panel("two_saves", Role.DOCTOR, "shield", "shield"),
            ),
            said("brief_vests", "brief_two_saves"),
        ),
        Slide(
            "night",
            (panel("no_shot", "moon"), panel("names_role", Role.REINHART, "question", "exit")),
            said("brief_night", "brief_guesses"),
        ),
        Slide(
            "vote",
            (*classic.vote_panels(terms), panel("spared_once", Role.PILOT, "shield")),
            said(
                "brief_night_vote",
                "brief_vote_at_once" if terms.votes_at_once else "brief_vote_blind",
                "brief_tally",
                "brief_spared_once",
                "brief_status",
                terms.rules.reveal == "by_name" and "house_reveal_sides",
            ),
        ),
        classic.pilot(terms),
        Slide(
            "win",
            (
                panel("side_out", "exit"),
                panel("parity", *agents, "equal"),
                panel("chaos", Role.RESCUER, Role.PILOT, Role.GESTAPO),
            ),
            said("brief_side_out", "house_parity", "brief_chaos", *classic.closing(terms)),
        ),
    )
