"""How long the bot waits for each thing, in seconds. docs/architecture.md says what happens after that."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Deadlines:
    database_lock: float = 5  # for a lock or a connection
    database_queue: float = 10  # for a job to start
    database_job: float = 7  # for a job to finish; longer than `database_lock`
    optional_read: float = 1  # for a read that a reply can do without
    autocomplete: float = 2
    worker_queue: float = 60  # for a free worker process
    worker_idle: float = 60  # for another job, before idle worker processes are stopped
    defer: float = 1.5  # for an answer to be ready, out of the 3 seconds that Discord allows
    discord_call: float = 10
    discord_lookup: float = 3  # to learn whether a call that timed out got through
    channel_queue: float = 15  # for the bot's earlier messages to a channel
    channel_call: float = 30  # for a post, during which discord.py waits out the channel's rate limit
    command_sync: float = 5  # for commands to sync; then the bot connects while the sync goes on
    login: float = 60
    drain: float = 20  # for interactions in progress to finish, when the bot stops


USUAL_DEADLINES = Deadlines()
