"""The `tenfoot` command. Each subcommand imports only what it needs, so that all of them start quickly."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import Refusal

app = typer.Typer(
    help="A Discord bot for old-school D&D: traps, monster reactions and parley.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # a pretty traceback can show the token among its locals
)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Turn a refusal into a few lines and exit status 1, with no traceback."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except Refusal as refusal:
        typer.echo(str(refusal), err=True)
        raise typer.Exit(1) from None
    except OSError as error:
        typer.echo(f"{error.filename}: {error.strerror}" if error.filename else str(error), err=True)
        raise typer.Exit(1) from None


@app.command()
def run() -> None:
    """Connect to Discord and play."""
    from bot.cli.run import run_bot
    from config.settings import read_settings

    with _plain_errors():
        run_bot(read_settings())


@app.command()
def demo(
    browser: Annotated[bool, typer.Option(help="Carry on in the browser after the opening scene.")] = True,
) -> None:
    """Try the real bot in a simulated Discord. It needs no token."""
    import asyncio
    from importlib.util import find_spec

    with _plain_errors(), suppress(KeyboardInterrupt):
        if find_spec("simcord") is None:
            raise Refusal('The demo needs the `demo` extra. In a clone, run: pip install ".[demo]"')
        from bot.cli import demo

        asyncio.run(demo.demo(browser))


@app.command()
def check(
    files: list[Path],
    key: Annotated[bool | None, typer.Option("--key/--rules", help="Say which, if it is mistaken.")] = None,
) -> None:
    """Show what /key import or /rules import would make of these files, one after another."""
    from bot.cli.check import previews

    with _plain_errors():
        typer.echo(previews(files, key))


@app.command()
def verify(file: Path) -> None:
    """Check the numbering and the seals of a log from /log export format:jsonl."""
    from bot.cli.verify import verify as verify_log

    with _plain_errors(), file.open(encoding="utf-8-sig", errors="replace") as lines:
        report = verify_log(file.name, lines)
        if report.faults:
            raise Refusal("\n".join(report.faults))
    typer.echo(f"Entries #{report.first} to #{report.last} are all here.")
    typer.echo(f"Seals that match their results: {report.matched}. Still sealed: {report.still_sealed}.")


@app.command()
def backup(file: Path) -> None:
    """Copy the SQLite database, even while the bot is running."""
    from bot.store import copies, database
    from config.settings import read_settings

    with _plain_errors():
        copies.back_up(database.Database(read_settings().database_url), file)
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Put a backup in the place of the SQLite database. Stop the bot first."""
    from bot.store import copies, database
    from config.settings import read_settings

    with _plain_errors():
        target = database.Database(read_settings().database_url)
        kept = copies.restore(target, file)
    typer.echo(f"Restored {target.name} from {file}. You can start the bot now.")
    if kept:
        typer.echo(f"The database that was there is now {kept}. Delete it once all is well.")


@app.command()
def move(url: str) -> None:
    """Copy the SQLite database into an empty PostgreSQL one. Stop the bot first."""
    from bot.features import registry
    from bot.store import copies, database
    from config.settings import read_settings

    with _plain_errors():
        counts = copies.move(
            database.Database(read_settings().database_url), database.Database(url), registry().catalog
        )
    typer.echo(
        "Copied " + ", ".join(f"{counts[name]:,} {name}" for name in ("games", "entries", "characters"))
    )
    typer.echo("Now set TENFOOT_DATABASE_URL to the new database. The SQLite file is as it was.")
