like: bx
name: Swords & Wizardry
note: Second-hand. What it lacks is as in B/X.
reactions: odnd
settings: {monster_saves: swords-wizardry}

classes:
  fighter: {}
  thief: {thief: true, save_bonus: {traps: 2, wands: 2}}
  cleric: {also_called: [priest], save_bonus: {death: 2, paralysis: 2}}
  magic-user: {also_called: [wizard, mage], save_bonus: {spells: 2, wands: 2}}
  normal human: {has_levels: false}

# One number serves for every column.
saves:
  normal human: {0: 18}
  fighter: {1: 14, 2: 13, 3: 12, 4: 11, 5: 10, 6: 9, 7: 8, 8: 7, 9: 6, 10: 5, 11: 4}
  thief: &usual {1: 15, 2: 14, 3: 13, 4: 12, 5: 11, 6: 10, 7: 9, 8: 8, 9: 7, 10: 6, 11: 5}
  cleric: {<<: *usual, 12: 4}
  magic-user: *usual
creature_saves: {0: 18, 1: 17, 2: 16, 3: 14, 4: 13, 5: 12, 6: 11, 7: 9, 8: 8, 9: 6, 10: 5, 11: 4, 12: 3}
