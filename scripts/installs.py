"""Check that the bot installs and plays outside the checkout, from a wheel and from the git URL.

The git URL installs the last commit.
"""

import asyncio
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.loopback import Loopback
from bench.members import Member

ROOT = Path(__file__).resolve().parent.parent


async def play(tenfoot: Path) -> None:
    async with Loopback() as discord:
        await discord.launch([str(tenfoot), "run"], DISCORD_TOKEN="loopback")
        member = Member(discord)
        card = await member.slash("reaction", table="mork-borg")
        odds = await member.slash("odds roll", dice="2d6")
    if "Mörk Borg" not in card.text or not odds.files:
        sys.exit(f"The installed bot answered {card.text} and {odds.text}")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / "bin"

        def run(program: str, *args: str | Path) -> None:
            subprocess.run([programs / program, *args], check=True, cwd=folder, stdout=subprocess.DEVNULL)

        pinned = "install", "-c", ROOT / "constraints.txt"
        run("pip", "wheel", "--no-deps", ROOT)
        run("pip", *pinned, f"{next(folder.glob('tenfoot-*.whl'))}[demo]")
        asyncio.run(play(programs / "tenfoot"))
        run("pip", "uninstall", "-y", "tenfoot")
        run("pip", *pinned, f"git+{ROOT.as_uri()}")
        asyncio.run(play(programs / "tenfoot"))
        run("tenfoot", "demo", "--no-browser")
    print("The wheel and the git URL both install and play.")


if __name__ == "__main__":
    main()
