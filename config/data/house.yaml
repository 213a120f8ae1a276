# The default house rules, in the format that /rules import reads.
version: 1

settings:
  thief_bonus: down
  non_thieves: may
  trap_level: dungeon
  trap_save: prepared
  trap_save_column: wands
  saved_damage: half
  check: d20
  check_dice: 1d20
  check_direction: under
  check_target: score
  check_bonus: none
  margin_d20: 10
  margin_other: 5
  steps: 1
  large_steps: 2
  backfire_steps: 1
  step: table
  tries: player
  monster_saves: bx

traps:
  2 or less: {name: Very Bad, thief: triggered, other: triggered}
  3-5: {name: Bad, thief: armed, other: triggered}
  6-8: {name: Average, thief: low-level, other: armed}
  9-11: {name: Good, thief: removed, other: low-level}
  12 or more: {name: Very Good, thief: removed, other: removed}

wording:
  trap_removed: The mechanism gives, and the trap can harm nobody now.
  trap_armed: The mechanism won't give. It hasn't gone off, but it still can.
  trap_triggered: Something clicks, and the trap goes off.
  trap_nothing: If there is a trap here, it is as it was.
  search_found: There is a trap here, and it is armed.
  search_nothing: No sign of a trap, which is not the same as no trap.
  influence_backfired: That was exactly the wrong thing to say.
  influence_failed: The words don't land.
  influence_resisted: Well put, but it makes no difference.
  influence_swayed: The words strike home.
  influence_overwhelmed: The words strike deep.
  influence_unknown: Only the referee knows how that was taken.
  morale_holds: They stand their ground.
  morale_breaks: They flee or surrender.
  morale_never_fights: They never fight, so there is nothing to roll.
  morale_never_checks: They fight to the end, so there is nothing to roll.
  morale_steadfast: They have held twice, so they check no more.
