# The shipped tables, in the format that /rules import reads. docs/rules.md credits their sources.
version: 1

reactions:
  d6:
    name: Plain d6
    dice: d6
    step: number
    bands:
      1: &hostile {name: Hostile, tone: attack, text: It attacks.}
      2-3: &suspicious {name: Suspicious, tone: bad, text: "It watches your hands, and is easily provoked."}
      4-5: &trusting {name: Trusting, tone: good, text: It takes you at your word for now.}
      6: &friendly {name: Friendly, tone: best, text: "It is glad of you, and willing to help."}

  wildfire:
    name: Wildfire
    note: For when food is scarce.
    dice: d6
    step: number
    bands: {1-2: *hostile, 3-5: *suspicious, 6: *trusting}

  plenty:
    name: Plenty
    note: For times of plenty, when nothing attacks on sight.
    dice: d6
    step: number
    bands: {1: *suspicious, 2-4: *trusting, 5-6: *friendly}

  averaging-die:
    name: Averaging die
    dice: d{2,3,3,4,4,5}
    bands: {2: *hostile, 3: *suspicious, 4: *trusting, 5: *friendly}

  suit-die:
    name: Suit die
    dice: d{1,2,2,3,3,4}
    bands:
      1: {<<: *hostile, symbol: ♠ spade}
      2: {<<: *suspicious, symbol: ♣ club}
      3: {<<: *trusting, symbol: ♦ diamond}
      4: {<<: *friendly, symbol: ♥ heart}

  odnd:
    name: OD&D, as quoted
    note: For monsters that surprise the party. The 1974 bands are in odnd-1974.
    dice: 2d6
    bands:
      2-6: &attack {name: Attack, tone: attack, text: It attacks.}
      7-9: {name: Wait and see, tone: neutral, text: It holds back to see what you do.}
      10-12: {name: Positive, tone: good, text: "It means no harm, and may help if paid."}

  moldvay:
    name: Moldvay, as quoted
    note: These are Basic Fantasy's bands. The B/X bands are in bx.
    dice: 2d6
    charisma: bx
    bands: &basic
      2: {name: Immediate attack, tone: attack, text: It attacks at once.}
      3-7: {name: Unfavorable, tone: bad, text: "It dislikes you, and will fight if it thinks it can win."}
      8-11: {name: Favorable, tone: good, text: It is content to talk or to let you pass.}
      12: {name: Very favorable, tone: best, text: It takes a real liking to you.}

  bx:
    name: B/X and Old-School Essentials
    dice: 2d6
    charisma: bx
    bands:
      2: *attack
      3-5: &menacing {name: Hostile, tone: bad, text: "It threatens you, and one wrong move starts a fight."}
      6-8: &undecided {name: Undecided, tone: neutral, text: It hasn't made up its mind about you.}
      9-11: {name: Open to a deal, tone: good, text: It will hear an offer.}
      12: *friendly

  basic-fantasy:
    name: Basic Fantasy
    dice: 2d6
    charisma: basic-fantasy
    bands: *basic

  cairn:
    name: Cairn, Knave 1e and Mausritter
    dice: 2d6
    bands:
      2: *hostile
      3-5: {name: Guarded, tone: bad, text: It keeps its distance and its weapons close.}
      6-8: &inquisitive {name: Inquisitive, tone: neutral, text: It wants to know who you are and why you came.}
      9-11: {name: Kindly, tone: good, text: It wishes you well.}
      12: &helps {name: Helps, tone: best, text: It offers to help.}

  odnd-1974:
    name: OD&D, 1974
    note: Second-hand.
    dice: 2d6
    bands:
      2-5: {name: Bad, tone: bad, text: It wants nothing good for you.}
      6-8: *undecided
      9-12: {name: Good, tone: good, text: It is well disposed towards you.}

  labyrinth-lord:
    name: Labyrinth Lord
    note: Second-hand.
    dice: 2d6
    charisma: bx
    low_is_good: yes
    bands:
      12: *attack
      9-11: {name: Unfriendly, tone: bad, text: "It wants you gone, and may use force."}
      6-8: *undecided
      3-5: {name: Uninterested, tone: good, text: It has better things to do than trouble you.}
      2: *friendly

  adnd:
    name: AD&D 1e and OSRIC
    note: Second-hand.
    dice: d100
    charisma: adnd
    bands:
      01-05: *attack
      06-25: *menacing
      26-45: {name: Leaning bad, tone: bad, text: "It is unsure of you, and expects the worst."}
      46-55: &neutral {name: Neutral, tone: neutral, text: It has no feeling about you either way.}
      56-75: {name: Leaning good, tone: good, text: "It is unsure of you, and hopes for the best."}
      76-95: {<<: *friendly, tone: good}
      96+: {name: Very friendly, tone: best, text: It greets you like old friends.}

  shadowdark:
    name: Shadowdark
    note: Second-hand.
    dice: 2d6
    charisma: shadowdark
    bands:
      2-6: *hostile
      7-8: {name: Distrustful, tone: bad, text: It assumes that you are lying.}
      9: *neutral
      10-11: {<<: *inquisitive, tone: good}
      12: *friendly

  mork-borg:
    name: Mörk Borg
    note: Second-hand.
    dice: 2d6
    bands:
      2-3: {name: Murderous, tone: attack, text: It means to kill you.}
      4-6: {name: Angry, tone: bad, text: It is spoiling for a fight.}
      7-8: {name: Uninterested, tone: neutral, text: It barely looks at you.}
      9-10: {name: Nearly friendly, tone: good, text: It could almost be said to like you.}
      11-12: *helps

tables:
  hiring:
    name: Hiring
    dice: 2d6
    charisma: bx
    rows:
      2: {name: Ill will, tone: bad, text: "Refuses, and speaks ill of you around town."}
      3-5: {name: Refuses, tone: bad, text: Turns the offer down.}
      6-8: {name: Undecided, text: Wavers. A better offer earns another roll.}
      9-11: {name: Accepts, tone: good, text: Takes the job.}
      12: {name: Accepts gladly, tone: best, text: "Takes the job, with loyalty +1."}

  wandering-monsters:
    name: Wandering-monster check
    dice: d6
    rows:
      1: {name: Encounter, tone: bad, text: Something is coming.}
      2-6: {name: Quiet, text: Nothing stirs.}
