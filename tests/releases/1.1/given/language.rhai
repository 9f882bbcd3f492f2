// Prints what the helpers and Rhai's own library give.
const BASE = 10;
const TABLE = #{ low: [1, 2], high: 6 };
fn plus_base(n) { n + BASE + TABLE.get("high") + TABLE.low.get(-1) }
fn factorial(n) { if n < 2 { 1 } else { n * factorial(n - 1) } }
fn double() { this *= 2; }

let dice = [5, 2, 5, 2, 6];
print([dice.sum(), dice.min(), dice.max(), dice.max_by(|n| n % 4), dice.count(2), dice.longest_run()]);
print([dice.sorted(), dice.pattern(), dice.of_a_kind(2), dice.of_a_kind(3), dice.subsets_with_sum(7), dice]);
print([[].sum(), [].pattern(), [].longest_run(), [1.5, 2].sum(), ["b", "a"].sorted(), ["b", "a"].count("a")]);
print([sum(dice), plus_base(1), factorial(10)]);
let all = dice;
print(dice.filter(|die| all.count(die) == 1));
print([dice.map(|die, at| die * at), dice.reduce(|total, die| total + die, 0), dice.some(|die| die > 5)]);
print([dice.all(|die| die > 2), dice.index_of(2), dice.contains(6), 3 in dice, dice[-1], dice.get(9), dice.len()]);
print([dice.extract(1, 2), dice.find(|die| die < 5), dice.zip([1, 2], |a, b| a - b), dice.is_empty()]);
let items = dice;
items.sort(|a, b| b - a);
print(items);
items.dedup();
items.push(9);
items.insert(0, 4);
items.reverse();
items += [7];
print([items.pop(), items.shift(), items]);
items.sort();
items.retain(|n| n > 2);
items.pad(5, 0);
print(items);

let map = #{ b: 1, a: [true, ()] };
map.c = "x";
map["d"] = 2.5;
print([map, map.keys(), map.values(), "a" in map, map.get("z") ?? 0, map.remove("b"), map.len()]);
print(map.to_json());

let text = " Full House ";
text.trim();
print([text.len(), text.to_upper(), text.split(" "), text.sub_string(5), text.index_of("H"), text[0]]);
text.replace("House", "Moon");
text.pad(12, ".-");
print(`${text} ${text.starts_with("Full")} ${1 + 2} ${'é'.to_int()}`);

print([7 / 2, -7 % 3, 2 ** 10, 7.0 / 2, abs(-3), max(1, 2), min(1.5, 2), 5 & 3, 1 << 4, 6.is_even(), 5.get_bit(2)]);
print([sqrt(16.0), floor(2.7), round(2.5), 2.9.to_int(), 3.to_float(), parse_int("42"), parse_float("0.5")]);
print([type_of(1), type_of(1.0), type_of(""), type_of([]), type_of(#{}), type_of(()), 255.to_hex()]);

let total = 0;
for (n, at) in 1..=4 { if n == 2 { continue; } total += n * at; }
for n in range(10, 0, -5) { total += n; }
while total % 7 != 0 { total += 1; }
do { total -= 1; } until total % 5 == 0;
total.double();
print([total, loop { break 3; }, switch total { 0 => "none", 1..10 => "few", 10..1000 if total > 10 => "many", _ => "other" }]);
let add = |a, b| a + b;
print([add.call(1, 2), add.curry(5).call(1), Fn("factorial").call(4)]);
try { throw "thrown"; } catch (error) { print(error); }
try { [].max(); } catch { print("refused"); }
debug("text");
debug(dice);

const SHORT = [1, 2, 3];
print([SHORT.get(-9), SHORT.get(-1), [4].get(-2), "a" < "b", 'b' > "a", 1 < 1.5, 2.0 >= 2, 0.1 + 0.2 <= 0.3, false < true]);
print([dice.subsets().len(), dice.without([5, 2]), dice.without(6), dice.join("-"), (2..=4).to_array()]);

let rules = game("pig");
