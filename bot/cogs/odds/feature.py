from bot.cogs.odds import commands, jobs
from bot.engine.registry import PLAYING, Feature, Help

FEATURE = Feature(
    cogs=(commands.Odds,),
    prepare_worker=jobs.prepare,
    help=(
        Help(
            PLAYING,
            "Look first",
            "`/odds` gives exact chances. `/log show` has every roll, and `/log stats` says whether the "
            "dice are cursed.",
        ),
    ),
)
