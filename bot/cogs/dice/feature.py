from bot.cogs.core import SecretRoll, secret_roll_card
from bot.cogs.dice import cards, commands, events
from bot.engine.events import EventKind
from bot.engine.registry import PLAYING, Feature, Help

FEATURE = Feature(
    cogs=(commands.Rolling,),
    events=(EventKind(events.DiceRolled, cards.dice_rolled, SecretRoll, secret_roll_card),),
    help=(
        Help(
            PLAYING,
            "Roll",
            "`/roll 2d6+1`, `/check` and `/save`. "
            "Add `secret` to a roll to seal it, or `blind` for only the referees to see it.",
        ),
        Help("Dice", "Sums", "`2d6+1`, `(1d8+4)*2`, `1d6 x 1,000 gp`, `1d8 slashing + 1d6 fire`"),
        Help("Dice", "Several at once", "`d20+2 to hit, 1d8+1 damage`. They are never added together."),
        Help("Dice", "Old dice", "`d%`, `d66`, `2-in-6`, `5+ on d6`, `4+1 HD`, `4dF`, `d{2,3,3,4,4,5}`"),
        Help("Dice", "Keep and drop", "`4d6k3`, `2d20kl1`, `4d6dl1`, `d20+2 adv`, `d20 dis`"),
        Help(
            "Dice",
            "More",
            "`3d6!` explodes, `4d6ro1` rerolls once, `4d6mi2` is 2 at least, `6d6cs>=5` counts, `6#3d6` "
            "repeats.",
        ),
        Help("Dice", "Tests and labels", "`d20+5 >= 15 pull the lever`. After `#`, anything is a label."),
    ),
)
