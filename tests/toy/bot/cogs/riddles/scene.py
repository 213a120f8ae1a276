from dataclasses import dataclass

from bot.engine.scenes import SceneState, SceneText
from rules.book import Rulebook


@dataclass(frozen=True, kw_only=True)
class RiddleText(SceneText):
    answer: str = ""


@dataclass(frozen=True)
class PublicRiddle:
    answer: str | None  # once it is solved


@dataclass(frozen=True)
class Riddle(SceneState[PublicRiddle]):
    kind, made_with, unnamed = "riddle", "/riddle set", "The riddle"

    user_text: RiddleText
    difficulty: int
    solved: bool = False

    def public_details(self, book: Rulebook) -> PublicRiddle:
        return PublicRiddle(self.user_text.answer if self.solved else None)
