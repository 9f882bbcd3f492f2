//! Variants of Pigs.

use rhai::{Array, Dynamic, Engine, Map};

use dicecup_rules::game::{Multisets, Rewording};
use dicecup_rules::text::{and_list, nearest, quoted};
use dicecup_script::values::{as_points, describe, points_range, spelled, string_array};
use dicecup_script::variant::{BuildError, Doubt, Editable, Functions, List, RunningScript, Signature};
use dicecup_script::{Native, Properties, RolledFace};

use crate::games::pigs::rules::{self, Face, Outcome, Pigs, Settings, bad_outcomes};

const OUTCOME: Signature = Signature { name: "outcome", parameters: &["faces"] };
const ENDINGS: [(&str, Outcome); 3] = [("pass", Outcome::Pass), ("bust", Outcome::Bust), ("wipeout", Outcome::Wipeout)];
const FACE_KEYS: [&str; 5] = ["name", "weight", "value", "outcome", "text"];

/// The outcome of a face that has none and whose value cannot be points. That is an error only if
/// the variant turns out to have no `outcome` function.
const NO_OUTCOME: Outcome = Outcome::Points(u16::MAX);

/// Marks an `outcome` that the script has only read, from a face that scored its value.
const READ_TAG: i32 = -1;

impl Editable for Settings {
    type Game = Pigs;

    const FUNCTIONS: &'static [Signature] = &[OUTCOME];
    const LISTS: &'static [List<Self>] = &[
        List {
            name: "names",
            get: |settings| string_array(&settings.names),
            set: |settings, value| {
                settings.names = read_list("names", value, |item, _| read_text("a name", item))?;
                settings.check_names().map_err(|error| error.to_string())
            },
        },
        List {
            name: "faces",
            get: |settings| settings.faces.iter().map(face_map).collect::<Array>().into(),
            set: |settings, value| {
                let read = |item: &Dynamic, place| read_face(item, place).map_err(|why| format!("face {place}: {why}"));
                settings.faces = read_list("faces", value, read)?;
                settings.check_faces().map_err(|error| error.to_string())
            },
        },
    ];

    fn register(engine: &mut Engine, _running: &RunningScript) {
        register_face(engine);
    }

    fn doubts(&self, name: &str, value: &Dynamic) -> Vec<Doubt<Self>> {
        let Some(items) = value.as_array_ref().ok().filter(|_| name == "faces") else { return Vec::new() };
        let has_read_outcome = |item: &Dynamic| {
            item.as_map_ref().is_ok_and(|map| map.get("outcome").is_some_and(|outcome| outcome.tag() == READ_TAG))
        };
        let is_new = |face: &Face| !self.faces.iter().any(|old| old.name == face.name && old.value == face.value);
        let items = items.iter().zip(1..).filter(|(item, _)| has_read_outcome(item));
        items.filter_map(|(item, place)| read_face(item, place).ok()).filter(is_new).filter_map(stale_outcome).collect()
    }

    fn rewording_mut(&mut self) -> &mut Rewording {
        &mut self.rewording
    }

    fn cases(&self, _functions: &Functions) -> usize {
        Multisets::count_of(self.dice as usize, self.faces.len())
    }

    fn build(self, functions: &mut Functions) -> Result<Pigs, BuildError> {
        let mut game = Pigs::build(self, functions)?;
        game.cases = functions.take_cases();
        Ok(game)
    }
}

impl rules::Functions for Functions {
    type Error = BuildError;

    fn outcome(&mut self, rolled: &[&Face]) -> Result<Outcome, BuildError> {
        let Some(function) = self.named.get_mut(OUTCOME.name) else {
            return match Face::lone_outcome(rolled)? {
                NO_OUTCOME => Err(bad_outcomes(&format!(
                    "the face {} needs an `outcome`, since its value is not {}",
                    quoted(&rolled[0].name),
                    points_range()
                ))
                .into()),
                outcome => Ok(outcome),
            };
        };
        let faces = rolled.iter().map(|face| RolledFace { name: face.name.as_str().into(), value: face.value });
        let case = || outcome_case(rolled.iter().copied());
        Ok(function.call([faces.map(Dynamic::from).collect::<Array>()], read_outcome, case)?)
    }
}

pub fn outcome_case<'a>(faces: impl Iterator<Item = &'a Face>) -> String {
    format!("`outcome` with faces = {}", spelled(faces.map(|face| &face.name)))
}

/// The doubt about a face whose value has changed, while it scores as before.
fn stale_outcome(face: Face) -> Option<Doubt<Settings>> {
    let Face { name, value, outcome: outcome @ Outcome::Points(points), .. } = face else { return None };
    (i64::from(points) != value).then(|| Doubt {
        message: format!("the face {} has the `value` {value}, but still scores {points}", quoted(&name)),
        help: "a face scores its `outcome`, so set that too".to_owned(),
        remains: Box::new(move |settings: &Settings, functions| {
            !functions.named.contains_key(OUTCOME.name)
                && settings.faces.iter().any(|face| face.value == value && face.outcome == outcome)
        }),
    })
}

/// Reads each item with its place in the list, from 1.
fn read_list<T>(
    name: &str,
    value: &Dynamic,
    read: impl Fn(&Dynamic, i64) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items = value.as_array_ref().map_err(|_| format!("`{name}` must be an array, not {}", describe(value)))?;
    items.iter().zip(1..).map(|(item, place)| read(item, place)).collect()
}

fn read_text(what: &str, value: &Dynamic) -> Result<String, String> {
    let text =
        value.as_immutable_string_ref().map_err(|_| format!("{what} must be a string, not {}", describe(value)))?;
    Ok(text.to_string())
}

/// The error is what an outcome must be.
fn read_outcome(value: &Dynamic) -> Result<Outcome, String> {
    let ending = || {
        let word = value.as_immutable_string_ref().ok()?;
        ENDINGS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|(_, ending)| ending)
    };
    let outcome = as_points(value).map(Outcome::Points).or_else(ending);
    outcome.ok_or_else(|| format!("{}, \"pass\", \"bust\" or \"wipeout\"", points_range()))
}

fn read_face(item: &Dynamic, place: i64) -> Result<Face, String> {
    let map = item
        .as_map_ref()
        .map_err(|_| format!("it must be a map like `#{{ name: \"Side\" }}`, not {}", describe(item)))?;
    if let Some(key) = map.keys().find(|key| !FACE_KEYS.contains(&key.as_str())) {
        let hint = nearest(key, FACE_KEYS)
            .map_or_else(|| format!("the keys are {}", and_list(FACE_KEYS)), |near| format!("did you mean `{near}`?"));
        return Err(format!("a face has no {}; {hint}", quoted(key)));
    }
    let unfit = |key: &str, wanted: &str| format!("`{key}` must be {wanted}, not {}", describe(&map[key]));
    let number = |key: &str, default: i64| map.get(key).map_or(Ok(default), Dynamic::as_int).ok();
    let weight = number("weight", 1).and_then(|weight| u32::try_from(weight).ok()).filter(|&weight| weight > 0);
    let value = number("value", place).ok_or_else(|| unfit("value", "a whole number"))?;
    Ok(Face {
        name: read_text("`name`", map.get("name").ok_or("it needs a `name`")?)?,
        weight: weight.ok_or_else(|| unfit("weight", "a whole number from 1 to 1,000,000"))?,
        value,
        outcome: match map.get("outcome") {
            Some(outcome) => read_outcome(outcome).map_err(|wanted| unfit("outcome", &wanted))?,
            None => read_outcome(&value.into()).unwrap_or(NO_OUTCOME),
        },
        text: map.get("text").map(|text| read_text("`text`", text)).transpose()?,
    })
}

fn face_map(face: &Face) -> Dynamic {
    let outcome = match face.outcome {
        NO_OUTCOME => None,
        Outcome::Points(points) => {
            let mut outcome = Dynamic::from_int(points.into());
            if i64::from(points) == face.value {
                outcome.set_tag(READ_TAG);
            }
            Some(outcome)
        }
        ending => ENDINGS.into_iter().find(|(_, known)| *known == ending).map(|(name, _)| name.into()),
    };
    let (name, weight) = (face.name.as_str().into(), i64::from(face.weight).into());
    let values = [Some(name), Some(weight), Some(face.value.into()), outcome, face.text.as_deref().map(Into::into)];
    let entries = FACE_KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key.into(), value?)));
    entries.collect::<Map>().into()
}

fn register_face(engine: &mut Engine) {
    engine.register_type_with_name::<RolledFace>("face");
    Properties::<RolledFace>::of("a face")
        .with("name", |face| face.name.clone().into())
        .with("value", |face| face.value.into())
        .register(engine);
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |face: RolledFace| face.name);
    }
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        engine.register_fn(operator, move |a: RolledFace, b: RolledFace| (a.name == b.name) == when_equal);
        engine.register_fn(operator, move |face: RolledFace, name: &str| (face.name == name) == when_equal);
        engine.register_fn(operator, move |name: &str, face: RolledFace| (face.name == name) == when_equal);
    }
    // Rhai would answer `false` to each of these.
    let refuse = || -> Native<bool> { Err("a face equals its name; to compare its number, use `.value`".into()) };
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine.register_fn(operator, move |_: RolledFace, _: i64| refuse());
        engine.register_fn(operator, move |_: i64, _: RolledFace| refuse());
    }
}
