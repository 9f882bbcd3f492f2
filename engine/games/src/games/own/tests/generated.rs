//! Random scripts that use much of Rhai. Their types mostly fit, so that most steps run to their end.

use crate::testing::solving::Draw;

/// What `$` and a letter may become. Forms are separated by `¦`, and those in the first list have no further `$`.
/// Capitals are values, statements and actions, small letters are what can be changed, and `?` is a mistake.
#[rustfmt::skip]
const GRAMMAR: [(char, &str, &str); 17] = [
    ('I', "0¦1¦2¦3¦-1¦7¦i¦j¦i¦j¦N¦game.score¦game.n¦p.score¦p.seat¦game.seats¦game.round¦game.rules.size¦m.n¦a.len()¦t.len",
     "($I + $I)¦($I - $I)¦($I * $I)¦($I / 2)¦($I % 3)¦($I % ($I * $I + 1))¦(-$I)¦($I ** 2)¦($I & $I)¦($I | $I)¦($I ^ $I)¦($I << 2)¦($I >> 1)¦\
      min($I, $I)¦max($I, $I)¦abs($I)¦$A.len()¦$A.sum()¦sum($A)¦($A + [0])[0]¦($A + [1]).max()¦($A + [1])[-1]¦TABLE[$K]¦TABLE[-1]¦GRID[1][$K]¦\
      $A.count($I)¦$A.index_of($I)¦$W.index_of($T)¦$W.count($T)¦($A.get($I) ?? $I)¦($a.pop() ?? 5)¦($a.shift() ?? 6)¦($a.remove($I) ?? 4)¦$M.n¦$M[\"n\"]¦\
      (if $B { $I } else { $I })¦{ $S $I }¦$A.reduce(|i, j| $I, $I)¦($A.find(|j| $B) ?? 0)¦$A.index_of(|i| $B)¦([2] + $A).max_by(|j| $I)¦\
      ($A.find_map(|i| if $B { $I }) ?? 1)¦switch $I { 0 => $I, 1 | 2 if $B => $I, 3..=6 => $I, _ => $I }¦switch $T { \"a\" => $I, \"bc\" => $I, _ => $I }¦\
      $T.len()¦$F.to_int()¦parse_int(`${$I}`)¦$P.score¦$P.seat¦game.scores[$K % 2]¦($M.get($T) ?? ()).type_of().len()¦$H¦$H¦down($I % 40)¦\
      loop { $S break $I; }¦(for j in $A { if $B { break $I; } } ?? 0)¦(PAR.get($T) ?? 3)¦$a.bump($I)¦(i).sign()¦$G.len¦($M.get(\"z\")?.len() ?? 2)"),
    ('K', "0¦1¦2¦-2", "(abs($I) % 3)"),
    ('B', "true¦false¦b¦game.is_lit¦i < j¦(i in a)",
     "($I < $I)¦($I <= $I)¦($I == $I)¦($I != $I)¦($I > 1)¦($I >= $I)¦($B && $B)¦($B || $B)¦($B && $B || $B)¦!($B)¦($B == ($B))¦($I in $A)¦($I !in $A)¦\
      ($I in 0..3)¦($I in $I..=$I)¦($T in $W)¦($T == $T)¦($T != $T)¦($T < $T)¦($T in $T)¦($T in $M)¦($A == $A)¦($G != $G)¦($A in $G)¦$A.is_empty()¦$T.is_empty()¦\
      $A.contains($I)¦$A.some(|j| $B)¦$A.all(|i| $B)¦$A.some(|i, j| $B)¦($F < $F)¦($F == $I)¦($F >= $I)¦($P == $P)¦($P != game)¦($P in game.others)¦($X == $X)¦\
      $T.starts_with($T)¦$T.ends_with($T)¦($I).is_odd()¦($X in [$X, $X])¦(if $B { $B } else { $B })¦is_big($I)¦($M == $M)"),
    ('T', "t¦t¦\"a\"¦\"bc\"¦\"\"¦\"n\"¦\"é b\"¦game.word¦m.t¦WORD",
     "($T + $T)¦($T + $I)¦(\"\" + $I + $T)¦`${$X}`¦`x${$I}-${$T}`¦`${$B}${$F}`¦$A.join($T)¦$W.join(\"-\")¦($I).to_string()¦$T.sub_string($K, $I)¦\
      $T.sub_string($I)¦$T.to_upper()¦(if $B { $T } else { $T })¦($W + [\"z\"])[0]¦type_of($X)¦$P.name¦($T + ($T + \"q\")[0])¦$T.split(\"b\")[-1]¦($X).to_debug()"),
    ('W', "[\"a\", \"bc\"]¦WORDS¦[t]¦game.words", "[$T, $T]¦$T.split(\" \")¦$M.keys()¦$W.sorted()¦$W.without($T)¦($W + $W)¦$A.map(|j| $T)¦$W.filter(|t| $B)"),
    ('F', "f¦0.5¦2.0¦-1.25", "($F + $F)¦($F * $I)¦($I - $F)¦($F / 4)¦(-$F)¦($I).to_float()¦($F).round()¦($F).floor()¦max($F, $F)¦abs($F)"),
    ('A', "a¦c¦a¦c¦[]¦[3, 1, 2]¦[2, 2, 5, 2]¦TABLE¦game.kept¦p.items¦m.a¦g[0]¦game.scores",
     "[$I]¦[$I, $I, $I]¦($A + $A)¦($A + [$I])¦$A.sorted()¦sorted($A)¦$A.without($I)¦$A.without($A)¦$A.of_a_kind($K)¦$A.pattern()¦$A.extract($I)¦$A.extract($K, $I)¦\
      $A.map(|j| $I)¦$A.map(|i, j| $I)¦$A.filter(|i| $B)¦$A.filter(|j| { if $B { return $B; } $S $B })¦$A.filter(is_big)¦$A.map(down)¦(0..$K + 2).to_array()¦\
      $a.drain(|i| $B)¦$a.retain(|j| $B)¦(if $B { $A } else { $A })¦{ $S $A }¦($G + [[]])[0]¦$M.a¦$P.items¦game.players.map(|p| $I)¦$A.order(|i, j| j - i)¦same($A)¦$a.split($K)"),
    ('G', "g¦GRID¦game.rows", "[$A, $A]¦$A.extract(0, 4).subsets()¦($G + $G)¦$G.filter(|a| $B)¦$A.map(|j| $A)¦$G.map(|c| $A)"),
    ('M', "m¦m¦RECORD", "#{ n: $I, a: $A, t: $T }¦#{ t: \"a\", n: 1, a: $A }¦($M + #{ n: $I })¦same($M)"),
    ('P', "game¦p¦game.others[0]¦game.players[-1]", "game.players.max_by(|p| $I)¦(if $B { $P } else { $P })¦game.players[$K % 2]¦same($P)"),
    ('X', "()¦'a'¦1..3", "$I¦$I¦$B¦$T¦$T¦$A¦$F¦$G¦$M¦$W"),
    ('i', "i¦j¦game.n¦game.score¦p.score¦m.n¦game[\"n\"]", "a[$K]¦c[-1]¦g[0][$K]¦m.a[0]¦game.kept[0]¦game.rows[$K % 2][0]¦$P.score¦m[\"n\"]"),
    ('a', "a¦c¦a¦c¦game.kept¦p.items¦m.a¦g[0]", "g[$K % 2]¦game.rows[$K % 2]¦game.others[0].items"),
    ('S', "i += 1;¦a.push(j);¦c = a;¦game.n += 2;",
     "$i = $I;¦$i += $I;¦$i -= 1;¦$i *= 2;¦$i %= 5;¦$a = $A;¦$a += $A;¦$a += $I;¦g += [$A];¦t += $X;¦m += #{ n: $I };¦$a.push($I);¦$a.push($I);¦$a.append($A);¦$a.sort();¦$a.reverse();¦$a.insert($I, $I);¦$a.clear();¦\
      $a.truncate($I);¦$a.dedup();¦$a.pad(3, $I);¦$a.sort(|i, j| i % 3 - j % 3);¦push(a, $I);¦a[$K] = $I;¦g[0] = $A;¦g.push($A);¦g = [$A, $A];¦m = $M;¦m[$T + \"k\"] = $I;¦\
      t = $T;¦t += $T;¦t += $I;¦t.pad(4, \"-\");¦m.t = $T;¦game.word = $T;¦game.words = $W;¦game.rows = [$A, $A];¦b = $B;¦game.is_lit = $B;¦f = $F;¦f *= 0.5;¦\
      let i = $I;¦let j = $I;¦let a = $A;¦let c = $A;¦let t = $T;¦let p = $P;¦let m = $M;¦let g = [$A] + $G;¦const j = $I;¦p = $P;¦\
      if $B { $S }¦if $B { $S $S } else { $S }¦if $B { $S } else if $B { $S }¦for i in $A { $L $L }¦for (j, i) in $A { $L $L }¦for j in 0..$K + 1 { $L $L }¦\
      for i in range(5, $K, -2) { $L }¦for c in $G { $L }¦for p in game.players { $L }¦for t in $W { $L }¦for letter in $T { t += letter; }¦\
      { let left = 3; while left > 0 && $B { left -= 1; $L } }¦{ let left = 2; do { left -= 1; $S } until left == 0 || $B; }¦{ $S $S }¦\
      try { $S } catch { $S }¦try { if $B { throw $I; } } catch (j) { $S }¦switch $I { 0 => { $S } 1..4 => { $S } _ => {} }¦j = $H;¦i = $a.bump($I);¦\
      game.say($P, `{player} {n} ${$I}`);¦game.say(\"{kept} {word}\");¦let _unused = $N;¦j = $A.pop() ?? 0;¦a.push(N); a[-1] += 1;¦for c in $G { c.push(1); a += c; }"),
    ('L', "continue;¦j += i;", "$S¦$S¦$S¦if $B { break; }¦if $B { continue; }"),
    ('N', "end_turn()¦end_turn()¦next(rest)",
     "ask($T, $A + [9], chosen)¦ask($P, `${$I}?`, $G + [\"no\"], chosen)¦ask(\"?\", [#{ value: $I, points: $I, label: $T }, \"x\" + $T, $I], chosen)¦\
      ask(\"?\", 0..=abs($I) % 4, chosen)¦roll(abs($I) % 3, chosen)¦roll([2, \"coin\"], chosen)¦roll($K + 2, \"coin\", chosen)¦draw($A + [1], 1, chosen)¦\
      next(chosen, $X)¦end_turn($P)¦win($P)¦if $B { $N } else { $N }"),
    ('?', "9223372036854775807¦(1 / 0)¦a[9]¦game.nothing¦m.nothing¦()¦game¦TABLE.pop()¦(0..20000).to_array()", "$X"),
];

const TOP: &str = r#"let rules = new_game(); rules.seats = 2..=3; rules.rounds = 2; rules.setting("size", 2, "A size");
rules.die("coin", ["a", 1]); rules.player = #{ items: [4, 1, 1] };
rules.table = #{ n: 1, is_lit: false, word: "a", words: ["bc", "q"], kept: [1, 2, 3], rows: [[5, 6], [7]], shown: "" };
const N = 4; const WORD = "bc"; const WORDS = ["bc", "", "a"]; const TABLE = [5, 3, 3, 0]; const GRID = [[1], [2, 0, 4]];
const RECORD = #{ n: 2, a: [8], t: "r" }; const PAR = #{ a: 1, bc: 2 };
fn is_big(number) { number > 2 }
fn same(value) { value }
fn down(number) { if number <= 0 { 0 } else { 1 + down(number - 1) } }
fn bump(number) { this.push(number); this[0] += 1; this.len() }
fn rest(game) { end_turn() }
fn chosen(game, value) { game.shown = `${value}`; end_turn() }
fn turn(game) { roll(1, 3, rolled) }
fn rolled(game, dice) { switch dice[0] { 1 => next(step1, game.n), 2 => next(step2, game.score), _ => next(step3, game.round) } }
"#;
const VARIABLES: &str = "i, j, b, t, f, a, c, g, m, p";
const FIRST_VALUES: &str = "let j = 2; let b = true; let t = \"a\"; let f = 1.5; let a = [i, 1, 2]; let c = game.kept + [0]; \
                            let g = [[3, 2, 1], a]; let m = #{ n: 0, a: [6], t: \"m\" }; let p = game.others[-1];";

/// Replaces each `$` and letter. `$H` is a call of one of the first `helpers`.
fn expand(text: &str, depth: u32, helpers: u32, draw: &mut Draw) -> String {
    let (mut result, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let Some(symbol) = letters.next_if(|&next| letter == '$' && next != '{') else {
            result.push(letter);
            continue;
        };
        let is_wrong = "IBTAX".contains(symbol) && draw.one_in(400);
        let form = match GRAMMAR.iter().find(|rule| rule.0 == if is_wrong { '?' } else { symbol }) {
            Some(&(_, plain, others)) => {
                let is_plain = depth == 0 || (symbol != 'S' && draw.one_in(3));
                draw.pick(&if is_plain { plain } else { others }.split('¦').collect::<Vec<_>>()).to_owned()
            }
            None if helpers == 0 || depth == 0 => "j".to_owned(),
            None => format!("helper{}(game, $I, j, b, t, f, $A, c, g, m, p)", draw.between(1, helpers)),
        };
        result += &expand(&form, depth.saturating_sub(1), helpers, draw);
    }
    result
}

/// A game whose steps leave all their variables in a field.
pub fn script(seed: u64) -> String {
    let (draw, mut lines) = (&mut Draw::new(seed), vec![TOP.to_owned()]);
    for (number, body) in (1..).zip(["if $B { return $I; } $I", "$S if $B { return $I; } $I"]) {
        lines.push(format!("fn helper{number}(game, {VARIABLES}) {{ {} }}", expand(body, 2, number - 1, draw)));
    }
    for number in 1..=3 {
        let body = expand(&"\n    $S".repeat(number), 3 + u32::from(number == 1), 2, draw);
        let (shown, next) = (VARIABLES.replace(", p", ", p.seat"), expand("$N", 2, 2, draw));
        lines.push(format!(
            "fn step{number}(game, i) {{ {FIRST_VALUES}{body}\n    game.shown = `${{[{shown}]}}`; {next} }}"
        ));
    }
    lines.join("\n")
}
