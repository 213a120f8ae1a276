"""The card for `/catchup`."""

from typing import Any

from bot.cogs.log.catching_up import CatchUp, SceneNews
from bot.engine.cards.card import PURPLE, Button, Card, custom_id, in_rows
from bot.engine.cards.entries import entry_line, referee_button
from bot.engine.cards.text import clip, dotted, escape, lines_within, stacked
from bot.engine.scenes import PublicScene

_MAX_BUTTONS = 20
_ROOM_FOR_A_LINE = 125  # in characters, so that the longest report fits in a card's text


def caught_up(report: CatchUp, note: str = "") -> Card:
    card = Card(
        "📬 Since you last looked" if report.has_news else "📭 Nothing new", PURPLE, quote=note, secret=True
    )
    others = [clip(entry_line(each, 60), _ROOM_FOR_A_LINE) for each in report.others]
    card.text = "\n\n".join(filter(None, [*map(_scene_lines, report.scenes), stacked(*others)]))
    lists = {
        "Waiting for you": [each.line for each in report.awaiting],
        "You may still try": [
            f"**{_name(each.scene)}:** {', '.join(each.buttons)}" for each in report.to_try
        ],
    }
    card.fields = [(name, lines_within(lines, 800)) for name, lines in lists.items() if lines]
    if report.until > report.since:
        card.footer = f"#{report.since + 1} to #{report.until}. Plain rolls and your own are in /log show."
    buttons = [each.button for each in report.awaiting]
    buttons += [_button(each.scene, is_referee=each.secrets is not None) for each in report.scenes]
    buttons += [_button(each.scene, is_referee=False) for each in report.to_try]
    unique = {each.id: each for each in reversed(buttons)}
    card.rows += in_rows([each for each in dict.fromkeys(buttons) if unique[each.id] == each][:_MAX_BUTTONS])
    if report.has_more:
        card.rows.append([Button("More", custom_id("catchup:since", report.game, report.until), "primary")])
    elif not report.has_news and report.previous < report.since:
        card.rows.append(
            [Button("Show the last again", custom_id("catchup:since", report.game, report.previous))]
        )
    return card


def dm_note(wanted: bool | None) -> str:
    if wanted is None:
        return ""
    return (
        "Secret news will come by DM too, if your settings allow it."
        if wanted
        else "No more news will come by DM."
    )


def _scene_lines(news: SceneNews) -> str:
    scene = news.scene
    emoji, state = scene.kind.list_line(scene, news.secrets)
    return stacked(
        dotted(f"{emoji} **{_name(scene)}**", clip(state, 70), scene.why_inactive),
        f"…{news.earlier} more, and then:" if news.earlier else None,
        *(clip(entry_line(each, 0), _ROOM_FOR_A_LINE) for each in news.latest),
    )


def _name(scene: PublicScene[Any]) -> str:
    return escape(clip(scene.name, 30))


def _button(scene: PublicScene[Any], *, is_referee: bool) -> Button:
    id_ = referee_button(scene).id if is_referee else custom_id("catchup:scene", scene.game, scene.number)
    return Button(f"{clip(scene.name, 30)} (#{scene.number})", id_)
