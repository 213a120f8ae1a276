dice: d6
solved_on: 1
