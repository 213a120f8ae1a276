"""What the application's install settings lack, and the two links that install it."""

import discord

from bot.discord_io.client import PERMISSIONS

_PORTAL = "https://discord.com/developers/applications"


def advice(application: discord.AppInfo) -> str:
    server = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    account = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
    lines = [
        f"Invite Tenfoot to a server: {server}",
        f"Add it to your own account: {account}&integration_type=1",
    ]
    if lacking := _lacking(application):
        lines += [f"To do at {_PORTAL}/{application.id}:", *(f"  - {each}" for each in lacking)]
    return "\n".join(lines)


def _lacking(application: discord.AppInfo) -> list[str]:
    guild = application.guild_integration_config
    default = (guild and guild.oauth2_install_params) or application.install_params
    lacking = []
    if guild is None:
        lacking.append("Under Installation, tick Guild Install. Without it, no server can add the bot.")
    elif default is None or "bot" not in default.scopes:
        lacking.append(
            "Under Installation, add the `bot` scope to Guild Install's default settings. "
            "Without it, Add App "
            "gives a server the commands alone, and the bot can't post cards there."
        )
    elif not default.permissions.administrator and (missing := PERMISSIONS & ~default.permissions).value:
        names = ", ".join(
            name.replace("read_messages", "view_channels").replace("_", " ") for name, on in missing if on
        )
        lacking.append(f"Under Installation, give Guild Install these permissions: {names}.")
    if application.user_integration_config is None:
        lacking.append("Under Installation, tick User Install. Without it, the second link does not work.")
    if application.bot_require_code_grant:
        lacking.append(
            "Under Bot, turn off Requires OAuth2 Code Grant. With it, the first link does not work."
        )
    if application.interactions_endpoint_url:
        lacking.append(
            "Under General Information, clear Interactions Endpoint URL. With it, no command arrives here."
        )
    return lacking
