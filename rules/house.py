"""The settings that a game may change. Their defaults are in config/data/house.yaml."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from rules.dice import parse_table_dice

Column = Literal["death", "wands", "paralysis", "breath", "spells"]
OnSave = Literal["half", "none", "full"]  # the damage that a made save leaves
Direction = Literal["under", "over"]
Bonus = Literal["none", "bx", "system", "score"]
Target = Literal["score"] | Annotated[int, Field(ge=1, le=1000)]
Margin = Annotated[
    Literal["off"] | Annotated[int, Field(ge=1, le=100)],
    BeforeValidator(lambda value: "off" if value in ("no", "false", "none") else value),
]
TableDice = Annotated[str, AfterValidator(lambda text: parse_table_dice(text).text)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class House(Frozen):
    disarm: Literal["post", "book"] = Field(
        description="How a trap is removed: on the 2d6 table, or by a thief's Remove Traps %"
    )
    thief_bonus: Literal["down", "up"] = Field(description="How half a thief's level is rounded")
    non_thieves: Literal["may", "may-not"] = Field(description="Whether anyone but a thief may try a trap")
    trap_level: Literal["dungeon", "damage"] = Field(
        description="What gives a trap its level when the dungeon level and its damage are both known"
    )
    trap_save: Literal["prepared", "always", "never"] = Field(description="Who saves against a sprung trap")
    trap_save_column: Column = Field(description="Which saving throw is used against a trap")
    saved_damage: Literal["half", "none"] = Field(description="The damage taken after a made save")
    check: Literal["d20", "3d6", "4d6", "d20+bonus", "2d6+bonus", "system", "custom"] = Field(
        description="How an ability check is made"
    )
    check_dice: TableDice = Field(description="The dice of the custom check")
    check_direction: Direction = Field(
        description="Whether the custom check rolls at or under, or at or over"
    )
    check_target: Target = Field(description="The custom check's target: the ability score, or a number")
    check_bonus: Bonus = Field(description="What the ability adds to the custom check")
    margin_d20: Margin = Field(description="A large margin on a d20")
    margin_other: Margin = Field(description="A large margin on other dice")
    steps: int = Field(ge=1, le=10, description="Steps that the mood moves on a failed save")
    large_steps: int = Field(ge=1, le=10, description="Steps when the save fails by a large margin")
    backfire_steps: int = Field(ge=0, le=10, description="Steps the wrong way when the check fails badly")
    step: Literal["table", "number", "band"] = Field(
        description="One step of mood: as the table says, always a number, or always a band"
    )
    offer_bonus: int = Field(
        ge=0,
        le=10,
        description="What a wanted offer takes from a creature's save, and a scorned one adds",
    )
    tries: Literal["player", "character", "party", "unlimited"] = Field(
        description="Who gets one try at each encounter and trap"
    )
    monster_saves: Literal["bx", "swords-wizardry", "system"] = Field(
        description="The table for creatures' saves"
    )
