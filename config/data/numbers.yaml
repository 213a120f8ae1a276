# Numbers that are the same in every game. Where keys are levels or scores, each begins a row
# that runs to the next key.

default_table: d6

trap_dice: 2d6
trap_fumble: 2
trap_damage_sides: 6
trap_fires_in_6: 2

search_in_6: {anyone: 1, dwarf: 2}
search_percent: {1: 10, 2: 15, 3: 20, 4: 25, 5: 30, 6: 40, 7: 50, 8: 60, 9: 70, 10: 80, 11: 90, 12: 95, 13: 97, 14: 99}

surprise_in_6: 2
distance:
  dungeon: {dice: 2d6x10, surprised: 2d6x10, unit: feet}
  outdoors: {dice: 4d6x10, surprised: 1d4x10, unit: yards}
morale_dice: 2d6
morale_passes: 2

scales:
  bx: {3: -2, 4: -1, 9: 0, 13: 1, 18: 2}
  basic-fantasy: {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
  adnd: {3: -25, 4: -20, 5: -15, 6: -10, 7: -5, 8: 0, 13: 5, 14: 10, 15: 15, 16: 25, 17: 30, 18: 35}
  shadowdark: {3: -4, 4: -3, 6: -2, 8: -1, 10: 0, 12: 1, 14: 2, 16: 3, 18: 4}

checks:
  d20: {dice: d20, direction: under, target: score, naturals: true}
  3d6: {dice: 3d6, direction: under, target: score}
  4d6: {dice: 4d6, direction: under, target: score}
  d20+bonus: {dice: d20, direction: over, target: 12, bonus: bx}
  2d6+bonus: {dice: 2d6, direction: over, target: 8, bonus: bx}

save_dice: d20
wisdom_against_magic: {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}

# death, wands, paralysis, breath, spells
saves:
  normal human:
    0: &human [14, 15, 16, 17, 18]
  fighter: &fighter
    1: [12, 13, 14, 15, 16]
    4: [10, 11, 12, 13, 14]
    7: [8, 9, 10, 10, 12]
    10: [6, 7, 8, 8, 10]
    13: [4, 5, 6, 5, 8]
  monster:
    <<: *fighter
    0: *human
    16: [2, 3, 4, 3, 6]
    19: [2, 2, 2, 2, 4]
    22: [2, 2, 2, 2, 2]
  thief:
    1: [13, 14, 13, 16, 15]
    5: [12, 13, 11, 14, 13]
    9: [10, 11, 9, 12, 10]
    13: [8, 9, 7, 10, 8]
  cleric:
    1: [11, 12, 14, 16, 15]
    5: [9, 10, 12, 14, 12]
    9: [6, 7, 9, 11, 9]
    13: [3, 5, 7, 8, 7]
  magic-user:
    1: [13, 14, 13, 16, 15]
    6: [11, 12, 11, 14, 12]
    11: [8, 9, 8, 11, 8]
  dwarf: &dwarf
    1: [8, 9, 10, 13, 12]
    4: [6, 7, 8, 10, 10]
    7: [4, 5, 6, 7, 8]
    10: [2, 3, 4, 4, 6]
  halfling: *dwarf
  elf:
    1: [12, 13, 13, 15, 15]
    4: [10, 11, 11, 13, 12]
    7: [8, 9, 9, 10, 10]
    10: [6, 7, 8, 8, 8]

# Swords & Wizardry, by Hit Dice; 0 is less than one.
single_save: {0: 18, 1: 17, 2: 16, 3: 14, 4: 13, 5: 12, 6: 11, 7: 9, 8: 8, 9: 6, 10: 5, 11: 4, 12: 3}
