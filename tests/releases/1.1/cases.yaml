# The commands that release 1.1 was frozen with: what is new since 1.0. docs/compatibility.md explains the keys.

# Own games, with each bot that plays them.
- {name: farkle, run: 'play farkle --players bot:optimal,bot:greedy --set target=400 --seed 1 --record $OUT.yaml'}
- {name: hog, run: 'play hog --players bot:optimal,bot:monte-carlo --set target=15 --seed 2 --record $OUT.yaml'}
- {name: craps, run: 'play craps --players Ann --seed 3 --record $OUT.yaml'}
- {name: zombie-dice, run: 'play zombie-dice --players bot:random,bot:greedy --seed 4 --record $OUT.yaml'}
- {name: cant-stop, run: 'play cant-stop --players Ann,bot:greedy --seed 5 --record $OUT.yaml', input: [x]}
- {name: qwixx, run: 'play qwixx --players bot:random,Ann --seed 6 --record $OUT.yaml', input: [x, pass, pass]}
- {name: everything, run: 'play given/everything.rhai --set fine=3 --seed 7 --record $OUT.yaml', input: [Ann, 'Ann, bot:random', x, none, t, take], stdout: text}

# Wording, positions, real dice and new switches.
- {name: wording-2023, run: play given/2023.rhai --set target=30 --record $OUT.yaml, input: [2, -1], stdout: text, stderr: text}
- {name: wording-typed, run: play given/klappen.rhai --seed 1 --record $OUT.yaml, input: [quit, ENDE], stdout: text}
- {name: position, run: replay given/bonus.yaml, stdout: text}
- {name: typed-dice, run: 'play pig --players Ann,Bob --dice typed --record $OUT.yaml', input: [7, 4, r, 6, h], stdout: text}
- {name: on-hold, run: 'play pig --players bot:optimal,bot:hold-at-20@ENOUGH=8 --set win=on-hold --set target=20 --seed 8 --record $OUT.yaml'}
- {name: forced-lowest, run: 'play yacht --players bot:greedy --set order=forced --set winner=lowest --set rolls=1 --seed 9 --record $OUT.yaml'}

# Reports.
- {name: solve-own, run: solve hog --set target=10 --format json, stdout: json}
- {name: solve-bots, run: 'solve pig --bots best,hold-at-20 --set target=30 --format csv', stdout: csv}
- {name: solve-position, run: 'solve pig --position "{scores: [0, 4]}" --sweep target=10,20 --format json', stdout: json}
- {name: advise, run: 'advise farkle "{scores: [300, 200], step: rolled, value: [1, 2, 3, 3, 5, 6]}" --set target=400 --bot greedy --format json', stdout: json}
- {name: review-own, run: review recordings/hog.yaml --format json, stdout: json}
- {name: sweep, run: sim pig hold-at-20 given/learned.rhai --games 50 --sweep ENOUGH=10..20..10 --format csv, stdout: csv}
- {name: sim-own, run: sim given/everything.rhai greedy random --games 50 --format json, stdout: json}
- {name: league, run: league pig hold-at-20 greedy given/learned.rhai --games 20 --format json, stdout: json}
- {name: league-csv, run: league pig hold-at-20 greedy --games 20 --format csv, stdout: csv}
- {name: external, run: 'play pig --players bot:last,bot:random --external "last=sh given/last.sh" --set target=15 --seed 1 --record $OUT.yaml'}
- {name: grade, run: 'grade given/weighted.yaml --each "given/class/*" --program "sh pig" --match expect --format json', stdout: json, wording: [message, details]}
- {name: grade-csv, run: 'grade given/weighted.yaml --each "given/class/*" --program "sh pig" --match expect --format csv', stdout: csv}
- {name: referee, run: 'referee given/pig.adapter.yaml --program "sh given/pig.sh" --games 20', exit: 1}

# Games that the board saved, and recordings, gone on with.
- {name: saved-yahtzee, copy: given/saved/yahtzee-1.yaml, run: play --resume $OUT.yaml, input: [chance, ones], stdout: text}
- {name: saved-own, copy: given/saved/game-2.yaml, run: play --resume $OUT.yaml, input: [take, none, take], stdout: text}
- {name: saved-cant-stop, copy: given/saved/cant-stop-3.yaml, run: play --resume $OUT.yaml, input: ['7', '6 8', stop], stdout: text}
- {name: saved-review, run: review given/saved/game-2.yaml --format json, stdout: json}
- {name: resume-typed, copy: recordings/typed-dice.yaml, run: play --resume $OUT.yaml, input: ['3', r, '1']}

# Own games to their end, with a bot from a file.
- {name: whole-cant-stop, run: 'play cant-stop --players bot:random,bot:greedy,bot:monte-carlo --set columns=1 --seed 11 --record $OUT.yaml'}
- {name: whole-qwixx, run: 'play qwixx --players bot:greedy,bot:given/first.rhai,bot:random --seed 12 --record $OUT.yaml'}
- {name: whole-zombie-dice, run: 'play zombie-dice --players bot:monte-carlo,bot:given/first.rhai --seed 13 --record $OUT.yaml'}
- {name: whole-farkle, run: 'play farkle --players bot:monte-carlo,bot:given/first.rhai --set target=1000 --seed 14 --record $OUT.yaml'}
- {name: whole-everything, run: 'play given/everything.rhai --players bot:optimal,bot:monte-carlo --set rounds=2 --seed 15 --record $OUT.yaml'}
- {name: save-own, run: sim given/everything.rhai given/first.rhai random --games 20 --save $OUT}
- {name: each-game, run: sim hog greedy given/first.rhai --set target=15 --games 5 --each-game /dev/stderr --format json, stdout: json, stderr: csv}

# The script language, and a recording whose embedded script has slips.
- {name: script-language, run: list given/language.rhai, stderr: text}
- {name: slips, copy: given/slips.yaml, run: play --resume $OUT.yaml, input: ['2 3', '4'], stdout: text}
