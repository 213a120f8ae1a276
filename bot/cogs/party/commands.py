from discord.ext.commands import Cog, GroupCog

from bot.cogs.party import actions, cards, hiring
from bot.cogs.party.options import BetterOffer, HireOptions, OrderOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.features import Help


class PartyCommands(
    GroupCog, group_name="party", group_description="The characters in use, and their retainers"
):
    help_text = (
        Help(
            "The party",
            "Marching order",
            "The party is the characters in use. `/party order` says who is in front, "
            "and the referee's `/party close` keeps onlookers out.",
        ),
    )

    @command("See who is in the party, in marching order", private=True)
    async def show(self, request: Request) -> Reply:
        return Reply(private=cards.whole_party(await request.read(actions.show)))

    @command("Set the marching order")
    async def order(self, request: Request, options: OrderOptions) -> Reply:
        return Reply(cards.with_ranks(*await request.write(actions.order, options.names)))

    @command("Referee: keep onlookers from acting, and from joining the party")
    async def close(self, request: Request) -> Reply:
        return Reply(cards.with_ranks(*await request.write(actions.set_closed, True)))

    @command("Referee: let anyone act, and join the party")
    async def open(self, request: Request) -> Reply:
        return Reply(cards.with_ranks(*await request.write(actions.set_closed, False)))

    @button("party:leave")
    async def take_out(self, request: Request, game: int, menu: int) -> Reply:
        party = await request.write(actions.take_out, game, int(request.picked))
        return Reply(update=cards.whole_party(party))


class Hire(Cog):
    help_text = (
        Help(
            "The party",
            "Retainers",
            "`/hire name:Wat` makes an offer. Roll for a retainer with `character:`, "
            "and test their loyalty with `/morale retainer:`.",
        ),
    )

    @command("Offer somebody work as a retainer")
    async def hire(self, request: Request, options: HireOptions) -> None:
        await request.write(hiring.hire, options)

    @button("hiring:improve", form_title="Improve the offer")
    async def improve(self, request: Request, game: int, number: int) -> None:
        await request.write(hiring.improve, game, number, request.answers(BetterOffer))

    @button("hiring:clear")
    async def clear_ill_will(self, request: Request, game: int, number: int | None) -> None:
        """Clear ill will from an offer's card, or from the menu on `/party show`, whose id has no number."""
        await request.write(hiring.clear_ill_will, game, number or int(request.picked))
