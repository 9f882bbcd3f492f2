# The commands that release 2.0 was frozen with: what is new since 1.1. docs/releasing.md explains the keys.

# The new games, to their end.
- {name: liars-dice, run: 'play liars-dice --players bot:random,bot:greedy,bot:random --set dice=2 --seed 1 --record $OUT.yaml'}
- {name: liars-dice-person, run: 'play liars-dice --players Ann,bot:greedy --set wild=false --seed 2 --record $OUT.yaml', input: [x, 2 1, liar], stdout: text}
- {name: skunk, run: 'play skunk --players bot:random,bot:greedy,bot:random --seed 3 --record $OUT.yaml'}
- {name: ur, run: 'play ur --players bot:random,bot:greedy --set pieces=2 --seed 4 --record $OUT.yaml'}
- {name: pickomino, run: 'play pickomino --players bot:greedy,bot:random --set tiles=4 --seed 5 --record $OUT.yaml'}
- {name: ten-thousand, run: 'play ten-thousand --players bot:greedy,bot:random --set target=2000 --seed 6 --record $OUT.yaml'}

# Secrets and teams.
- {name: veiled, run: 'play given/veiled.rhai --players bot:given/seen.rhai,Bob --seed 7 --record $OUT.yaml', input: ['1', '1'], stdout: text, stderr: text}
- {name: teams, run: 'play given/teams.rhai --players Ann,Bob,bot:random,bot:random --seed 8 --record $OUT.yaml', input: ['1', '2'], stdout: text}
- {name: teams-sim, run: sim given/teams.rhai --games 40 --each-game /dev/stderr --format json, stdout: json, stderr: csv}
- {name: equilibrium, run: 'solve liars-dice --set dice=1 --set wild=false --bots best,greedy --format json', stdout: json}
- {name: mixing, run: 'play liars-dice --players bot:optimal,bot:optimal --set dice=1 --set wild=false --seed 9 --record $OUT.yaml'}

# Bots.
- {name: trained, run: 'play pig --players bot:given/pig.bot,bot:given/pig.bot@SLIP=0.3 --seed 10 --record $OUT.yaml'}
- {name: trained-with-secrets, run: 'play liars-dice --players bot:given/liars-dice.bot,bot:given/liars-dice.bot --set dice=2 --seed 11 --record $OUT.yaml'}
- {name: looking-ahead, run: sim pig given/ahead.rhai hold-at-20 --games 20 --format json, stdout: json}

# Reports.
- {name: study, run: study given/planted.rhai --bots greedy --games 100 --set luck=true --format json, stdout: json, wording: [findings]}
- {name: sweep-of-seats, run: sim given/planted.rhai --games 20 --sweep seats=2..3 --format csv, stdout: csv}
- {name: coverage, run: check given/covered.yaml --coverage --format json, stdout: json, wording: [description]}
