"""`/room`: the party in a key's rooms, going on from one to the next, and the referee's overruling."""

from bot.cogs.rooms.finding import found_by_searching, heard_by_listening, lay_found
from bot.cogs.rooms.going_on import try_exits
from bot.cogs.rooms.in_play import RoomInPlay, room_here, room_pressed, where_the_party_is
from bot.cogs.rooms.moving import leave, players_place, wandering_table_in

__all__ = [
    "RoomInPlay",
    "found_by_searching",
    "heard_by_listening",
    "lay_found",
    "leave",
    "players_place",
    "room_here",
    "room_pressed",
    "try_exits",
    "wandering_table_in",
    "where_the_party_is",
]
