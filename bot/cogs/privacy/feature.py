from bot.cogs.privacy import commands
from bot.engine.registry import Feature, Help

FEATURE = Feature(
    cogs=(commands.Privacy,),
    help=(
        Help(
            "Privacy",
            "What is kept",
            "Your Discord id and name, your characters, and what you roll and type in commands. "
            "No messages are read.",
        ),
        Help(
            "Privacy", "It is yours", "`/privacy export` gives you a copy, and `/privacy delete` erases it."
        ),
        Help(
            "Privacy",
            "Problems",
            "Tell whoever hosts this bot. Its profile links to them, and to the privacy policy.",
        ),
    ),
)
