# The default house rules, in the format that /rules import reads.
version: 1

settings:
  disarm: post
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
  offer_bonus: 2
  tries: player
  monster_saves: bx

traps:
  2 or less: {name: Very Bad, thief: triggered, other: triggered}
  3-5: {name: Bad, thief: armed, other: triggered}
  6-8: {name: Average, thief: low-level, other: armed}
  9-11: {name: Good, thief: removed, other: low-level}
  12 or more: {name: Very Good, thief: removed, other: removed}

wording:
  trap_removed: It can harm nobody now.
  trap_armed: The trap hasn't gone off, but it is still armed.
  trap_triggered: Something clicks, and the trap goes off.
  trap_holds: The trap doesn't go off this time, but it is still armed.
  trap_nothing: If there is a trap here, it is still armed.
  search_found: There is a trap here, and it is armed.
  search_nothing: No sign of a trap, though there may still be one.
  influence_backfired: That was exactly the wrong thing to say.
  influence_failed: That was not convincing.
  influence_resisted: Well put, but it makes no difference.
  influence_swayed: It works.
  influence_overwhelmed: It works very well.
  influence_mindless: There is no mind there to reach.
  influence_accepted: The offer is accepted.
  influence_refused: The offer is refused.
  offer_wanted_coin: They are greedy
  offer_wanted_food: They are hungry
  offer_wanted_goods: They are short of supplies
  offer_wanted_help: They need help
  offer_wanted_news: They are eager for news
  offer_scorned: That offends them
  offer_neutral: That means little to them
  offer_repeated: They have heard that offer before
  influence_unknown: Only the referee knows how that was taken.
  morale_holds: No retreat.
  morale_breaks: Flight or surrender follows.
  morale_never_fights: That score never fights, so there is nothing to roll.
  morale_never_checks: That score fights to the end, so there is nothing to roll.
  morale_steadfast: Morale has held twice, so there is no need to check again.
  loyalty_holds: They stand by their employer.
  loyalty_breaks: They flee, refuse or leave, as the referee rules.
